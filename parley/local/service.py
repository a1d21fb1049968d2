"""The local model's address. It starts the engine at the first request, and again if it dies."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Self

import aiohttp
from aiohttp import web
from pydantic import SecretStr
from yarl import URL

from parley.errors import ModelError
from parley.local import LOCAL_ERROR, MOST_RUNNING, SLOTS, login_to
from parley.processes import read_line, spawn, stop
from parley.settings import Settings


class LocalModel:
    def __init__(
        self,
        name: str,
        report: Callable[[str], None],
        host: str = "127.0.0.1",
        port: int = 0,
        key: str | None = None,
        parallel: int = SLOTS,
    ) -> None:
        """`report` is called with each stage of start-up, and with "" when the model is ready."""
        self._name = name
        self._parallel = parallel
        self._report = report
        self._address = host, port
        self._key = key or secrets.token_urlsafe()
        self._engine: asyncio.subprocess.Process | None = None
        self._startup: asyncio.Task[dict[str, str]] | None = None
        self._cleanup = AsyncExitStack()

    async def __aenter__(self) -> Self:
        self._http = await self._cleanup.enter_async_context(
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout())
        )
        app = web.Application()
        app.router.add_route("*", "/v1/{route:models|chat/completions}", self._forward)
        app.router.add_get("/healthz", _health)
        # handler_cancellation frees the engine when a bot gives up on its request.
        runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        self._cleanup.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, *self._address).start()
        except OSError:
            await self._cleanup.aclose()
            raise
        self.url = str(URL.build(scheme="http", host=self._address[0], port=runner.addresses[0][1]))
        self.env = login_to(self.url, self._key)
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._startup:
            self._startup.cancel()
        await self._cleanup.aclose()
        if self._engine:
            await stop(self._engine)

    def behind(self, settings: Settings) -> Settings:
        """A copy of the settings that uses this model."""
        changes: dict[str, object] = {key.lower(): value for key, value in self.env.items()}
        if "max_running" not in settings.model_fields_set:
            changes["max_running"] = max(MOST_RUNNING, self._parallel)
        return settings.model_copy(update=changes | {"openai_api_key": SecretStr(self._key)})

    async def _forward(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Authorization") != f"Bearer {self._key}":
            raise web.HTTPUnauthorized
        body = await request.read()
        try:
            engine = await self._running_engine()
            async with self._http.request(
                request.method,
                engine["url"] + request.path,
                data=body,
                headers={
                    "Authorization": f"Bearer {engine['key']}",
                    "Connection": "close",
                    "Content-Type": "application/json",
                },
            ) as reply:
                if reply.content_type != "text/event-stream":
                    return web.json_response(body=await reply.read(), status=reply.status)
                return await _relay(reply, request)
        except ModelError as error:
            failure = {"code": LOCAL_ERROR, "message": str(error)}
            return web.json_response({"error": failure}, status=503)
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None

    async def _running_engine(self) -> dict[str, str]:
        alive = self._engine and self._engine.returncode is None
        if not self._startup or (self._startup.done() and not alive):
            self._startup = asyncio.create_task(self._start())
        return await asyncio.shield(self._startup)

    async def _start(self) -> dict[str, str]:
        self._engine = await spawn("parley.local.engine", self._name, str(self._parallel))
        problem = "Its process ended. Is there enough free memory?"
        while line := await read_line(self._engine):
            message: dict[str, str] = json.loads(line) if line.startswith("{") else {}
            if "url" in message:
                self._report("")
                return message
            if "news" in message:
                self._report(message["news"])
            problem = message.get("error", problem)
        await stop(self._engine)
        self._report(f"The local model could not be started. {problem}")
        raise ModelError(problem)


async def _relay(reply: aiohttp.ClientResponse, request: web.Request) -> web.StreamResponse:
    """If the engine dies, the stream just ends early, which the client sees for what it is."""
    relayed = web.StreamResponse(headers={"Content-Type": reply.content_type})
    await relayed.prepare(request)
    with suppress(aiohttp.ClientError, ConnectionError):
        async for chunk in reply.content.iter_any():
            await relayed.write(chunk)
    return relayed


async def _health(request: web.Request) -> web.Response:
    return web.Response(text="ok")
