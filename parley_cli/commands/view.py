"""`parley view`."""

import asyncio
from typing import Annotated

import typer

from parley.processes import run_until_stopped
from parley.settings import DISCORD_API, Settings
from parley.startup import start
from parley_cli.app import app


@app.command()
def view(
    server: Annotated[
        int | None,
        typer.Option(min=1, max=2**63 - 1, metavar="ID", help="A Discord server's, by its id."),
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="To listen on.")] = None,
) -> None:
    """Serve a live view of the playground's world, or of a Discord server's."""
    settings = start("parley")
    if port is not None:
        settings = settings.model_copy(update={"world_view_port": port})
    run_until_stopped(_serve(settings, server))


async def _serve(settings: Settings, server_id: int | None) -> None:
    from parley.store import Store
    from parley_cli.stand_ins import SOME_PLAYGROUND
    from parley_cli.world_view import serving_world_view
    from playground.guild import Guild

    if not server_id and settings.discord_api_base == DISCORD_API:
        settings = settings.model_copy(update={"discord_api_base": SOME_PLAYGROUND})
    async with (
        Store(settings) as store,
        serving_world_view(settings, store, server_id or Guild.id) as url,
    ):
        print(f"Open {url} to watch the world. Ctrl-C stops it.", flush=True)
        await asyncio.Event().wait()
