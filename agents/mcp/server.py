"""The connection to an MCP server. One that has hung or died is replaced by a new one."""

import asyncio
import importlib
import logging
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from agents.mcp.options import Address
from parley.errors import CallFailed
from react.tools import Tool

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import CallToolResult

log = logging.getLogger(__name__)

START_LIMIT = 60  # seconds; uvx and npx download the server at its first start
PULSE_LIMIT = 3
MOST_SESSIONS = 4  # past which a server is taken to be slow, and not stuck
MOST_PAGES = 50


class Lost(CallFailed):
    """The server went away in the middle of a call."""


class Session:
    """The SDK wants one task to both open and close a client, so each has a task of its own."""

    def __init__(self, address: Address) -> None:
        self.users = 0
        self.is_retired = False
        self.tools: list[Tool] = []
        self.client: asyncio.Future[Client | None] = asyncio.get_running_loop().create_future()
        self.over = asyncio.Event()
        self.life = asyncio.create_task(self._live(address))

    async def _live(self, address: Address) -> None:
        try:
            async with AsyncExitStack() as stack, asyncio.timeout(START_LIMIT) as alarm:
                client = await _connect(stack, address)
                self.tools = await _list_tools(client)
                alarm.reschedule(None)
                self.client.set_result(client)
                await self.over.wait()
        except Exception as error:
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            log.warning("The MCP server failed: %s", without_secrets(repr(error), address))
        finally:
            self.is_retired = True
            if not self.client.done():
                self.client.set_result(None)


class Server:
    def __init__(self, address: Address, call_limit: float) -> None:
        self._address = address
        self._call_limit = call_limit
        self._sessions: list[Session] = []  # the last is the current one

    async def tools(self) -> list[Tool]:
        """Also takes the server's pulse, so that no request waits behind one that has hung."""
        living = [session for session in self._sessions if not session.life.done()]
        if 0 < len(living) < MOST_SESSIONS and not living[-1].is_retired:
            with suppress(CallFailed):
                async with self._using(PULSE_LIMIT) as (session, client):
                    session.tools = await _list_tools(client)
        async with self._using(PULSE_LIMIT) as (session, _):
            return session.tools

    async def call(self, name: str, arguments: Mapping[str, Any]) -> "CallToolResult":
        async with self._using(self._call_limit) as (_, client):
            return await client.call_tool(name, dict(arguments))

    async def close(self) -> None:
        for session in self._sessions:
            session.over.set()
            if not session.client.done():
                session.life.cancel()
        await asyncio.gather(*(session.life for session in self._sessions), return_exceptions=True)

    @asynccontextmanager
    async def _using(self, seconds: float) -> AsyncIterator[tuple[Session, "Client"]]:
        """A retired session takes no new calls, and ends when its last one does."""
        self._sessions = [session for session in self._sessions if not session.life.done()]
        if not self._sessions or self._sessions[-1].is_retired:
            self._sessions.append(Session(self._address))
        session = self._sessions[-1]
        session.users += 1
        try:
            if not (client := await asyncio.shield(session.client)):
                verb = "reached" if self._address.url else "started"
                raise CallFailed(f"My MCP server could not be {verb}. My log says why.")
            async with self._watching(session, seconds):
                yield session, client
        finally:
            session.users -= 1
            if session.is_retired and not session.users:
                session.over.set()

    @asynccontextmanager
    async def _watching(self, session: Session, seconds: float) -> AsyncIterator[None]:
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
            session.is_retired = True
            log.warning("The MCP server failed: %s", without_secrets(repr(error), self._address))
            raise Lost("My MCP server stopped before it replied, so I restart it.") from None


def without_secrets(text: str, address: Address) -> str:
    """A value too short to be a key, such as "true", is left alone."""
    for secret in address.secrets:
        text = text.replace(secret, "[key]") if len(secret) >= 16 else text
    return text


async def _connect(stack: AsyncExitStack, address: Address) -> "Client":
    await asyncio.to_thread(importlib.import_module, "mcp")  # a second, and 30 MiB
    import httpx2
    from mcp import Client, StdioServerParameters, stdio_client
    from mcp.client.streamable_http import streamable_http_client

    if address.url:
        http = httpx2.AsyncClient(headers=address.headers, timeout=None)
        await stack.enter_async_context(http)
        transport = streamable_http_client(address.url, http_client=http)
    else:
        program, *args = address.command
        parameters = StdioServerParameters(command=program, args=args, env=address.env)
        transport = stdio_client(parameters, sys.__stderr__ or sys.stderr)
    return await stack.enter_async_context(Client(transport))


async def _list_tools(client: "Client") -> list[Tool]:
    tools, cursor = [], None
    for _ in range(MOST_PAGES):
        page = await client.list_tools(cursor=cursor, cache_mode="refresh")
        for tool in page.tools:
            hints = tool.annotations.model_dump() if tool.annotations else {}
            is_repeatable = bool(hints.get("read_only_hint") or hints.get("idempotent_hint"))
            makes_changes = bool(
                hints.get("read_only_hint") is False or hints.get("destructive_hint")
            )
            about = tool.description or ""
            tools.append(Tool(tool.name, about, tool.input_schema, is_repeatable, makes_changes))
        if not (cursor := page.next_cursor):
            break
    return tools
