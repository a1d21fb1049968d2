"""`parley console`."""

import asyncio
import os
from typing import Annotated

import typer

from parley.errors import SetupError
from parley.processes import run_until_stopped
from parley.settings import DISCORD_API, Settings
from parley.startup import start
from parley_cli.app import app
from parley_cli.placement import WITH_TOKENS
from parley_cli.stand_ins import SOME_PLAYGROUND


@app.command()
def console(
    link: Annotated[
        bool, typer.Option("--link", help="Only print a new link, for a console that is running.")
    ] = False,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="To listen on.")] = None,
) -> None:
    """Serve the owner's console, on the store that the bots use."""
    settings = start("console")
    if port is not None:
        settings = settings.model_copy(update={"console_port": port})
    if settings.console_port is None:
        raise SetupError("CONSOLE_PORT is off. Set it, or give --port.")
    if link:
        print(asyncio.run(_new_link(settings)))
        return
    from parley_cli.console.process import run_console

    has_tokens = settings.has_tokens or os.environ.get(WITH_TOKENS, "").strip()
    if not has_tokens and settings.discord_api_base == DISCORD_API:
        settings = settings.model_copy(update={"discord_api_base": SOME_PLAYGROUND})
    run_until_stopped(run_console(settings))


async def _new_link(settings: Settings) -> str:
    from parley.store import Store
    from parley_cli.console.keys import Keys

    if not settings.console_port:
        raise SetupError("CONSOLE_PORT is 0, so any port. Give the console's port with --port.")
    async with Store(settings) as store:
        return await Keys(store).new_link(settings.console_host, settings.console_port)
