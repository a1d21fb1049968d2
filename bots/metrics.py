"""/healthz and /metrics, for a bot that has a METRICS_PORT."""

import asyncio
import itertools
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import prometheus_client as prometheus
from aiohttp import web

from bots.client import Bot
from bots.job import Job
from parley.agent import Reply
from parley.errors import SetupError
from parley.settings import Settings

log = logging.getLogger(__name__)

RETRY, QUIET_ATTEMPTS = 0.5, 60  # seconds between attempts, and how many pass before a warning
SECONDS = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


@asynccontextmanager
async def serving_metrics(bot: Bot, settings: Settings, may_wait: bool) -> AsyncIterator[None]:
    """With `may_wait`, a port that is in use is tried again: a predecessor may still hold it."""
    registry = _instruments(bot)

    async def health(request: web.Request) -> web.Response:
        problem = bot.health_problem()
        return web.Response(text=problem or "ok", status=503 if problem else 200)

    async def metrics(request: web.Request) -> web.Response:
        headers = {"Content-Type": prometheus.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus.generate_latest(registry), headers=headers)

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()

    async def listen() -> None:
        site = web.TCPSite(runner, settings.metrics_host, settings.metrics_port)
        try:
            await site.start()
        except OSError as error:
            await site.stop()
            raise SetupError(f"METRICS_PORT: {error.strerror}") from None

    async def listen_once_free() -> None:
        for attempt in itertools.count(1):
            try:
                await listen()
                break
            except SetupError as problem:
                if attempt == QUIET_ATTEMPTS:
                    log.warning("%s. It is tried again until it is free.", problem)
            await asyncio.sleep(RETRY)

    async with AsyncExitStack() as stack:
        stack.push_async_callback(runner.cleanup)
        if may_wait:
            stack.callback(asyncio.create_task(listen_once_free()).cancel)
        else:
            await listen()
        yield


def _instruments(bot: Bot) -> prometheus.CollectorRegistry:
    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    runs = prometheus.Counter("parley_runs", "Finished runs", ["status"], registry=registry)
    tokens = prometheus.Counter("parley_tokens", "Model tokens of finished runs", registry=registry)
    times = prometheus.Histogram(
        "parley_run_seconds", "From claim to reply", buckets=SECONDS, registry=registry
    )
    queue = bot.runner.responder.queue
    for name, about, value in [
        ("parley_up", "Whether the bot is healthy", lambda: not bot.health_problem()),
        ("parley_running", "Requests at work", lambda: queue.running),
        ("parley_queued", "Requests waiting for their turn", lambda: queue.waiting),
    ]:
        prometheus.Gauge(name, about, registry=registry).set_function(value)

    def observe(job: Job, reply: Reply, seconds: float) -> None:
        runs.labels(reply.status).inc()
        tokens.inc(job.budget.tokens)
        times.observe(seconds)

    bot.runner.observers.append(observe)
    return registry
