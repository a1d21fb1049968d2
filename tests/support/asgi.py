"""Serves a Starlette application on loopback, in this process."""

import asyncio
import socket
from contextlib import asynccontextmanager, nullcontext

import uvicorn

from tests.support.waiting import until


class QuietServer(uvicorn.Server):
    capture_signals = staticmethod(nullcontext)


@asynccontextmanager
async def serving(make_app, port=0):
    """`make_app` is given the server's address, which this yields too."""
    with socket.create_server(("127.0.0.1", port)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(make_app(url), log_config=None, timeout_graceful_shutdown=0.1)
        running = asyncio.create_task((server := QuietServer(config)).serve([listener]))
        await until(lambda: server.started or (running.done() and running.result()))
        try:
            yield url
        finally:
            server.should_exit = True
            await running
