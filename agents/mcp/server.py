"""The connection to an MCP server. One that has hung or died is replaced by a new one."""

import asyncio
import importlib
import logging
import sys
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from agents.mcp.logins import SavedLogin
from agents.mcp.options import Address
from parley.errors import CallFailed
from parley.variables import without_secrets
from react.tools import Tool

if TYPE_CHECKING:
    from httpx2 import Auth
    from mcp import Client
    from mcp.types import CallToolResult

log = logging.getLogger(__name__)

START_TIMEOUT = 60  # seconds; uvx and npx download the server at its first start
HEALTH_CHECK_TIMEOUT, IDLE_CHECK_TIMEOUT = 3, 20
MOST_SESSIONS = 4  # at this many, the server is taken to be slow and is not checked
MOST_PAGES = 50
MISSHAPEN = "The tool ran, but its result does not fit the schema that its server declares."


class ConnectionLost(CallFailed):
    """The server went away in the middle of a call."""


class Session:
    """One connection to the server.

    It runs in its own task, since the SDK needs the same task to open and close a client.
    """

    def __init__(self, address: Address, login: SavedLogin) -> None:
        self.login_trouble: CallFailed | None = None  # which ends the connection
        self.users = 0
        self.is_retired = False
        self.tools: list[Tool] = []
        self.listing_seconds = 0.0
        self.client: asyncio.Future[Client | None] = asyncio.get_running_loop().create_future()
        self.should_close = asyncio.Event()
        self.task = asyncio.create_task(self._run(address, login))

    async def _run(self, address: Address, login: SavedLogin) -> None:
        try:
            async with AsyncExitStack() as stack, asyncio.timeout(START_TIMEOUT) as deadline:
                # Slow: a second, and 30 MiB.
                oauth = await asyncio.to_thread(importlib.import_module, "agents.mcp.oauth")
                auth = oauth.SignedIn(address, login, partial(setattr, self, "login_trouble"))
                client = await connect(stack, address, auth if address.may_sign_in else None)
                began = time.monotonic()
                self.tools = await list_tools(client)
                self.listing_seconds = time.monotonic() - began
                deadline.reschedule(None)
                self.client.set_result(client)
                await self.should_close.wait()
        except Exception as error:
            if not self.login_trouble:
                _log_failure(error, address)
        finally:
            self.is_retired = True
            if not self.client.done():
                self.client.set_result(None)


class Server:
    def __init__(self, address: Address, login: SavedLogin, call_timeout: float) -> None:
        self._login = login
        self._address = address
        self._call_timeout = call_timeout
        self._sessions: list[Session] = []  # the last is the current one

    async def tools(self) -> list[Tool]:
        """Lists the tools. This is also a health check, which replaces a server that has hung."""
        running = [session for session in self._sessions if not session.task.done()]
        if 0 < len(running) < MOST_SESSIONS and not running[-1].is_retired:
            # Only a call under way gives cause to suspect a slow server of hanging.
            patience = HEALTH_CHECK_TIMEOUT if running[-1].users else IDLE_CHECK_TIMEOUT
            with suppress(CallFailed):
                async with self._session(patience + 2 * running[-1].listing_seconds) as (
                    session,
                    client,
                ):
                    session.tools = await list_tools(client)
        async with self._session(HEALTH_CHECK_TIMEOUT) as (session, _):
            return session.tools

    async def call(self, name: str, arguments: Mapping[str, Any]) -> "CallToolResult":
        async with self._session(self._call_timeout) as (_, client):
            return await client.call_tool(name, dict(arguments))

    async def close(self) -> None:
        for session in self._sessions:
            session.should_close.set()
            if not session.client.done():
                session.task.cancel()
        await asyncio.gather(*(session.task for session in self._sessions), return_exceptions=True)

    @asynccontextmanager
    async def _session(self, seconds: float) -> AsyncIterator[tuple[Session, "Client"]]:
        """Yields the current session, and starts one if needed.

        A retired session takes no new calls, and closes when its last call ends.
        """
        self._sessions = [session for session in self._sessions if not session.task.done()]
        if not self._sessions or self._sessions[-1].is_retired:
            self._sessions.append(Session(self._address, self._login))
        session = self._sessions[-1]
        session.users += 1
        try:
            if not (client := await asyncio.shield(session.client)):
                verb = "reached" if self._address.url else "started"
                failure = CallFailed(f"My MCP server could not be {verb}. My log says why.")
                raise session.login_trouble or failure
            async with self._handling_failures(session, seconds):
                yield session, client
        finally:
            session.users -= 1
            if session.is_retired and not session.users:
                session.should_close.set()

    @asynccontextmanager
    async def _handling_failures(self, session: Session, seconds: float) -> AsyncIterator[None]:
        from mcp.shared import exceptions as mcp

        try:
            async with asyncio.timeout(seconds):
                yield
        except asyncio.CancelledError:  # the request's time is up, and the server may be stuck
            session.is_retired = True
            raise
        except TimeoutError:
            session.is_retired = True
            late = f"My MCP server did not reply within {seconds:g} seconds, so I restart it."
            raise CallFailed(late) from None
        except Exception as error:
            gone = mcp.ConnectionClosedError, mcp.SessionNotFoundError
            if isinstance(error, mcp.MCPError) and not isinstance(error, gone):
                raise CallFailed(f"My MCP server refused: {error.message[:1000]}") from None
            if session.login_trouble:
                session.is_retired = True
                raise session.login_trouble from None
            _log_failure(error, self._address)
            if type(error) is RuntimeError:  # how the SDK refuses a result
                raise CallFailed(MISSHAPEN) from None
            session.is_retired = True
            raise ConnectionLost(
                "My MCP server stopped before it replied, so I restart it."
            ) from None


def first_cause(error: BaseException) -> BaseException:
    """The SDK's tasks wrap their errors in groups."""
    return first_cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _log_failure(error: Exception, address: Address) -> None:
    cause = without_secrets(repr(first_cause(error)), address.secrets)
    log.warning("The MCP server failed: %s", cause)


async def connect(stack: AsyncExitStack, address: Address, auth: "Auth | None") -> "Client":
    import httpx2
    from mcp import Client, StdioServerParameters, stdio_client
    from mcp.client.streamable_http import streamable_http_client

    if address.url:
        http = httpx2.AsyncClient(headers=address.headers, auth=auth, timeout=None)
        await stack.enter_async_context(http)
        transport = streamable_http_client(address.url, http_client=http)
    else:
        program, *args = address.command
        parameters = StdioServerParameters(command=program, args=args, env=address.env)
        transport = stdio_client(parameters, sys.__stderr__ or sys.stderr)
    return await stack.enter_async_context(Client(transport))


async def list_tools(client: "Client") -> list[Tool]:
    tools, cursor = [], None
    for _ in range(MOST_PAGES):
        page = await client.list_tools(cursor=cursor, cache_mode="refresh")
        for tool in page.tools:
            hints = tool.annotations.model_dump() if tool.annotations else {}
            is_repeatable = bool(hints.get("read_only_hint") or hints.get("idempotent_hint"))
            makes_changes = not hints.get("read_only_hint")  # the protocol's default
            about = tool.description or ""
            tools.append(Tool(tool.name, about, tool.input_schema, is_repeatable, makes_changes))
        if not (cursor := page.next_cursor):
            break
    return tools
