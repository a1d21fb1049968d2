"""The local model's address. It starts the engine when it is first needed, and again if it dies."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import aiohttp
import psutil
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import SecretStr
from yarl import URL

from parley.errors import ModelError
from parley.local import AT_ONCE, AUTO, LOCAL_ERROR, MOST_RUNNING, SPARE_SLOTS, WHEEL, login_to
from parley.local.background_build import BackgroundBuild
from parley.local.engine_client import EngineClient, Speed
from parley.local.fixed_prompts import ROUTE, FixedPrompts
from parley.local.saved_prompts import SavedPrompts
from parley.local.scheduler import Scheduler
from parley.local.slots import Slots
from parley.processes import read_line, spawn, stop
from parley.settings import Settings

log = logging.getLogger(__name__)


class LocalModel:
    def __init__(
        self,
        name: str,
        report: Callable[[str], None],
        host: str = "127.0.0.1",
        port: int = 0,
        key: str | None = None,
        parallel: int = AT_ONCE,
        engine: str = AUTO,
        show: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`report` gets each stage of start-up. `show` gets what people wait for now, or ""."""
        self._name = name
        self._parallel = parallel
        self._engine = engine
        self._build = BackgroundBuild(report)
        self._report = report
        self._show = show
        self._address = host, port
        self._key = key or secrets.token_urlsafe()
        self._declared: dict[str, FixedPrompts] = {}  # by agent
        self._process: asyncio.subprocess.Process | None = None
        self._servers: list[psutil.Process] = []  # that the process started
        self._startup: asyncio.Task[Scheduler] | None = None
        self._reading_ahead: asyncio.Task[None] | None = None
        self._building: asyncio.Task[None] | None = None
        self._cleanup = AsyncExitStack()

    async def __aenter__(self) -> Self:
        self._http = await self._cleanup.enter_async_context(
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout())
        )
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/v1/models", self._models)
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_post(f"/v1{ROUTE}", self._declare)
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
        for task in filter(None, [self._reading_ahead, self._building, self._startup]):
            task.cancel()
        if self._building:
            await asyncio.wait([self._building])
        await self._cleanup.aclose()
        await self._stop()

    def behind(self, settings: Settings) -> Settings:
        """A copy of the settings that uses this model."""
        changes: dict[str, object] = {key.lower(): value for key, value in self.env.items()}
        if "max_running" not in settings.model_fields_set:
            changes["max_running"] = max(MOST_RUNNING, self._parallel)
        return settings.model_copy(update=changes | {"openai_api_key": SecretStr(self._key)})

    async def speed(self, prompt_tokens: int, output_tokens: int) -> Speed:
        """Only while nobody is asking. Raises ModelError and aiohttp.ClientError."""
        return await (await self._running()).engine.speed(prompt_tokens, output_tokens)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        has_key = request.headers.get("Authorization") == f"Bearer {self._key}"
        if not (has_key or request.path == "/healthz"):
            raise web.HTTPUnauthorized
        try:
            return await handler(request)
        except ModelError as error:
            failure = {"code": LOCAL_ERROR, "message": str(error)}
            return web.json_response({"error": failure}, status=503)
        except aiohttp.ClientResponseError as error:  # the engine can make no prompt of it
            return web.json_response({"error": {"message": error.message}}, status=error.status)
        except aiohttp.ClientError:
            raise web.HTTPBadGateway from None
        except ValueError:
            raise web.HTTPBadRequest(text="That is not the JSON that this route takes.") from None

    async def _models(self, request: web.Request) -> web.StreamResponse:
        async with (await self._running()).engine.request("GET", request.path) as reply:
            return await _relay(reply, request)

    async def _complete(self, request: web.Request) -> web.StreamResponse:
        with self._build.paused():
            chat, scheduler = await request.json(), await self._running()
            async with (
                scheduler.slot_for(chat) as slot,
                scheduler.engine.request("POST", request.path, chat | {"id_slot": slot}) as reply,
            ):
                return await _relay(reply, request)

    async def _declare(self, request: web.Request) -> web.Response:
        declared = FixedPrompts.model_validate_json(await request.read())
        self._declared[declared.agent] = declared
        if declared.read_ahead and (not self._reading_ahead or self._reading_ahead.done()):
            self._reading_ahead = asyncio.create_task(self._read_ahead())
        return web.Response()

    async def _read_ahead(self) -> None:
        try:
            with self._build.paused():
                await (await self._running()).read_ahead()
        except (ModelError, aiohttp.ClientError) as failure:
            log.info("The prompts are not read ahead: %s", failure)
        else:
            if self._engine == AUTO and not self._building:
                self._building = asyncio.create_task(self._build_and_switch())

    async def _build_and_switch(self) -> None:
        if await self._build.run():
            await self._build.until_nobody_asks()
            self._startup = asyncio.create_task(self._start())
            with suppress(ModelError):  # it has been reported
                await asyncio.shield(self._startup)

    async def _running(self) -> Scheduler:
        alive = self._process and self._process.returncode is None
        if not self._startup or (self._startup.done() and not alive):
            has_died = self._startup and not self._startup.exception()
            if has_died and self._engine == AUTO and find_spec("xllamacpp"):
                self._engine = WHEEL
            self._startup = asyncio.create_task(self._start())
        return await asyncio.shield(self._startup)

    async def _start(self) -> Scheduler:
        await self._stop()
        slots = self._parallel + SPARE_SLOTS
        arguments = self._name, self._engine, str(slots)
        self._process = await spawn("parley.local.engine_process", *arguments)
        problem = "Its process ended. Is there enough free memory?"
        while line := await read_line(self._process):
            message: dict[str, str] = json.loads(line) if line.startswith("{") else {}
            if "url" in message:
                with suppress(psutil.NoSuchProcess):
                    self._servers = psutil.Process(self._process.pid).children()
                self._report(f"The local model is loaded. Its engine is {message['engine']}.")
                self._show("")
                return await self._scheduler_for(message, Slots(slots, self._parallel))
            if "news" in message:
                self._report(message["news"])
            if waiting_for := message.get("news") or message.get("progress"):
                self._show(waiting_for)
            problem = message.get("error", problem)
        await stop(self._process)
        for tell in (self._report, self._show):
            tell(f"The local model could not be started. {problem}")
        raise ModelError(problem)

    async def _stop(self) -> None:
        """A process that was killed, as for lack of memory, could not end its llama-server."""
        if self._process:
            await stop(self._process)
        for server in self._servers:
            with suppress(psutil.NoSuchProcess):
                server.kill()

    async def _scheduler_for(self, ready: dict[str, Any], slots: Slots) -> Scheduler:
        engine = EngineClient(self._http, ready["url"], ready["key"])
        saved = await asyncio.to_thread(SavedPrompts, Path(ready["folder"]), ready["identity"])
        return Scheduler(engine, slots, saved, self._declared, self._show)


async def _relay(reply: aiohttp.ClientResponse, request: web.Request) -> web.StreamResponse:
    """If the engine dies, a stream just ends early, which the client sees for what it is."""
    if reply.content_type != "text/event-stream":
        return web.json_response(body=await reply.read(), status=reply.status)
    relayed = web.StreamResponse(headers={"Content-Type": reply.content_type})
    await relayed.prepare(request)
    with suppress(aiohttp.ClientError, ConnectionError):
        async for chunk in reply.content.iter_any():
            await relayed.write(chunk)
    return relayed


async def _health(request: web.Request) -> web.Response:
    return web.Response(text="ok")
