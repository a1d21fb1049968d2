"""`parley login`: the owner agrees in a browser, which may be on another machine."""

import asyncio
import threading
from contextlib import AsyncExitStack, suppress
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web
from mcp.client.auth import OAuthClientProvider, OAuthRegistrationError
from mcp.shared.auth import AuthorizationCodeResult

from agents.mcp.logins import SavedLogin
from agents.mcp.oauth import Storage, client_metadata
from agents.mcp.options import Address
from agents.mcp.server import connect, first_cause, list_tools
from parley.errors import Outage, SetupError
from parley.logs import tell
from parley.processes import stdin_lines
from parley.variables import without_secrets

PATIENCE = 600  # seconds
INSTRUCTIONS = """\
Open this link in a browser, on any machine, and agree:

{link}

On another machine, the browser ends on a page that cannot be loaded. Copy that page's address,
paste it here, and press Enter."""
NOT_THE_ADDRESS = "That is not the page that this link leads to. Its address begins {callback}?"


class Browser:
    """Waits for the address to which the browser is sent back: as a visit, or pasted in."""

    def __init__(self) -> None:
        self.callback = ""
        self._state: str | None = None
        self._loop = asyncio.get_running_loop()
        self._answer: asyncio.Future[dict[str, str]] = self._loop.create_future()

    async def listen(self, stack: AsyncExitStack, port: int) -> None:
        app = web.Application()
        app.router.add_get("/callback", self._visited)
        await (runner := web.AppRunner(app, access_log=None)).setup()  # the log would have the code
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except OSError as error:
            raise SetupError(f"--port {port} cannot be used: {error.strerror}") from None
        self.callback = f"http://127.0.0.1:{runner.addresses[0][1]}/callback"

    async def show(self, link: str) -> None:
        self._state = dict(parse_qsl(link.rpartition("?")[2])).get("state")
        print(INSTRUCTIONS.format(link=link), flush=True)
        threading.Thread(target=self._read_pasted, daemon=True).start()

    async def answer(self) -> AuthorizationCodeResult:
        answer = await self._answer
        if "error" in answer:
            why = answer.get("error_description") or answer["error"]
            raise SetupError(f"The sign-in was refused: {why[:300]!r}")
        return AuthorizationCodeResult.model_validate(answer)

    async def _visited(self, request: web.Request) -> web.Response:
        if self._take(request.rel_url.raw_query_string):
            return web.Response(text="Parley has your answer. You can close this page.")
        return web.Response(status=400, text="This is not the sign-in that Parley is waiting for.")

    def _read_pasted(self) -> None:
        with suppress(OSError, RuntimeError):  # there is no terminal, or the sign-in is over
            for line in filter(bytes.strip, stdin_lines()):
                self._loop.call_soon_threadsafe(self._pasted, line.decode(errors="replace"))

    def _pasted(self, line: str) -> None:
        if not self._take(line.strip("<>\"' \t\r").partition("?")[2]):
            tell(NOT_THE_ADDRESS.format(callback=self.callback))

    def _take(self, query: str) -> bool:
        """A page of an earlier attempt, or a slip in copying, does not end the wait."""
        answer = dict(parse_qsl(query.partition("#")[0]))
        if answer.get("state") != self._state or not answer.keys() & {"code", "error"}:
            return False
        if not self._answer.done():
            self._answer.set_result(answer)
        return True


async def sign_in(address: Address, saved: SavedLogin, port: int) -> str:
    """Gives what to tell the owner. An earlier sign-in stays until this one has succeeded."""

    async def choose_scopes(named: list[str]) -> list[str]:
        return list(address.scopes) or named

    try:
        async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
            await (browser := Browser()).listen(stack, port)
            storage = Storage(saved.save, _registered_client(address, browser.callback))
            provider = OAuthClientProvider(
                *(str(address.url), client_metadata(browser.callback), storage),
                redirect_handler=browser.show,
                callback_handler=browser.answer,
                select_scopes=choose_scopes,
            )
            tools = await list_tools(await connect(stack, address, provider))
    except Exception as error:
        raise _explained(first_cause(error), address) from None
    if not storage.has_saved:
        return f"{saved.agent}'s server asked for no sign-in. It offers {len(tools)} tools."
    return f"{saved.agent} is signed in, and its server offers {len(tools)} tools."


def _registered_client(address: Address, callback: str) -> dict[str, Any] | None:
    """The one that the owner made by hand. Without it, the SDK registers one."""
    if not address.client_id:
        return None
    return {
        "client_id": address.client_id,
        "client_secret": address.client_secret,
        "redirect_uris": [callback],
        "token_endpoint_auth_method": "client_secret_post" if address.client_secret else "none",
    }


def _explained(error: BaseException, address: Address) -> Exception:
    if isinstance(error, SetupError):
        return error
    if isinstance(error, TimeoutError):
        return Outage(f"The sign-in was not finished within {PATIENCE:g} seconds.")
    cause = without_secrets(str(error) or repr(error), address.secrets)[:500]
    if isinstance(error, OAuthRegistrationError):
        return SetupError(
            f"The server did not register Parley as a client. {cause}\n"
            'Register one yourself, and add "client_id" and "client_secret" to the entry.'
        )
    return Outage(f"The sign-in failed: {cause}")
