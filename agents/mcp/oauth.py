"""Sends the saved token with each request, and has the SDK renew one that the server refuses."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

import httpx2
from mcp.client.auth import OAuthClientProvider, OAuthFlowError
from mcp.shared.auth import OAuthClientInformationFull, OAuthClientMetadata, OAuthToken

from agents.mcp.logins import Login, SavedLogin
from agents.mcp.options import Address
from parley.errors import CallFailed, NeedsOwner

Flow = AsyncGenerator[httpx2.Request, httpx2.Response]

# It would log a traceback for a sign-in that has merely expired, and may quote a reply with tokens.
logging.getLogger("mcp.client.auth").setLevel(logging.CRITICAL)

UNUSED_CALLBACK = "http://127.0.0.1/callback"  # the SDK wants one even for a refresh
EXPIRED = "My sign-in to my MCP server has expired"
CANNOT_RENEW = "My MCP server's sign-in service is not answering. Try again later."


class Storage:
    """The SDK's TokenStorage. It saves only when there are tokens, so a failure spoils nothing."""

    def __init__(
        self, save: Callable[[Login], Awaitable[None]], client: Any = None, tokens: Any = None
    ) -> None:
        self.has_saved = False
        self._save = save
        self._client = client and OAuthClientInformationFull.model_validate(client)
        self._tokens = tokens and OAuthToken.model_validate(tokens)

    async def get_client_info(self) -> OAuthClientInformationFull | None:
        return self._client or None

    async def set_client_info(self, client_info: OAuthClientInformationFull) -> None:
        self._client = client_info

    async def get_tokens(self) -> OAuthToken | None:
        return self._tokens or None

    async def set_tokens(self, tokens: OAuthToken) -> None:
        self._tokens = tokens
        records = (each.model_dump(mode="json") for each in (self._client, tokens))
        await self._save(Login(*records))
        self.has_saved = True


def client_metadata(callback: str) -> OAuthClientMetadata:
    fields = {"client_name": "Parley", "redirect_uris": [callback]}
    return OAuthClientMetadata.model_validate(fields)


class SignedIn(httpx2.Auth):
    """The store is read for each request, since `parley login` or another process may change it."""

    def __init__(
        self, address: Address, saved: SavedLogin, on_trouble: Callable[[CallFailed], None]
    ) -> None:
        """`on_trouble` is told too, since the SDK makes a closed connection of what is raised."""
        self._address = address
        self._saved = saved
        self._on_trouble = on_trouble

    async def async_auth_flow(self, request: httpx2.Request) -> Flow:
        is_renewed = False
        while not is_renewed:
            if login := await self._saved.read():
                request.headers["Authorization"] = f"Bearer {login.tokens['access_token']}"
            response = yield request
            if response.status_code != 401:
                break
            if not login:
                fix = 'Check its "headers", or run' if self._address.headers else "Run"
                raise self._needs_owner("I am not signed in to my MCP server", fix)
            async with self._saved.turn_to_renew(login) as is_ours:
                if not is_ours:
                    continue  # with the tokens that another request got
                async with aclosing(self._renewal(request, login)) as renewal:
                    step, is_outage = await anext(renewal), False
                    try:
                        while True:
                            response = yield step
                            is_outage |= response.status_code >= 500 or response.status_code == 429
                            step = await renewal.asend(response)
                    except StopAsyncIteration:
                        is_renewed = True
                    except OAuthFlowError:
                        if is_outage:
                            raise self._told(CallFailed(CANNOT_RENEW)) from None
                        raise self._needs_owner(EXPIRED) from None
        challenge = response.headers.get("WWW-Authenticate", "")
        if response.status_code == 403 and "insufficient_scope" in challenge:
            raise self._needs_owner("My sign-in does not allow that", 'Add "scopes", and run')

    def _renewal(self, request: httpx2.Request, login: Login) -> Flow:
        """With no handler for a browser, the SDK raises where it would begin a new sign-in."""
        url, metadata = str(self._address.url), client_metadata(UNUSED_CALLBACK)
        storage = Storage(self._saved.save_renewed, login.client, login.tokens)
        return OAuthClientProvider(url, metadata, storage).async_auth_flow(request)

    def _needs_owner(self, problem: str, fix: str = "Run") -> CallFailed:
        name = self._saved.agent
        advice = f'{name} says: "{problem}." {fix}: parley login {name}'
        return self._told(NeedsOwner(f"{problem}. My owner has to sign me in.", advice))

    def _told(self, trouble: CallFailed) -> CallFailed:
        self._on_trouble(trouble)
        return trouble
