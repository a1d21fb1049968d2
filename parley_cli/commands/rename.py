"""`parley rename`."""

import asyncio
from typing import Annotated

import typer

from parley.startup import start
from parley_cli.app import app, entries_for


@app.command()
def rename(
    old: Annotated[str, typer.Argument(help="The name that the agent had.")],
    new: Annotated[str, typer.Argument(help="Its name in the roster now.")],
) -> None:
    """Move a renamed agent's reminders, library, memories and other data to its new name."""
    from parley_cli.rename import rename

    asyncio.run(rename(old, new, entries_for(None), start("parley")))
