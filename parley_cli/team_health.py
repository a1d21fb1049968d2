"""/healthz for the whole of `parley up`, where there is a HEALTH_PORT."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from parley.errors import SetupError, StoreError
from parley_cli.team import Team

STORE_PATIENCE = 5  # seconds


@asynccontextmanager
async def serving_health(team: Team, host: str, port: int) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        problems = await _problems(team)
        return web.Response(text="\n".join(problems) or "ok", status=503 if problems else 200)

    app = web.Application()
    app.router.add_get("/healthz", health)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(f"HEALTH_PORT: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()


async def _problems(team: Team) -> list[str]:
    """A line for each agent that cannot answer."""
    try:
        listings = await asyncio.wait_for(team.store.directory.listings(), STORE_PATIENCE)
    except (StoreError, TimeoutError):
        return ["cannot reach the store"]
    online, problems = {bot.name for bot in listings if bot.online}, []
    for name in team.entries:
        if team.supervisor.gave_up_on(name):
            problems.append(f"{name}: could not start")
        elif not team.supervisor.is_ready(name):
            problems.append(f"{name}: starting")
        elif name not in online:
            problems.append(f"{name}: cut off from the chat or the store")
    return problems + [
        f"{entry.name or entry.where()}: could not start" for entry in team.malformed
    ]
