"""`parley runs`."""

import asyncio
from typing import Annotated

import typer

from parley.startup import start
from parley_cli.app import app


@app.command()
def runs(
    id: Annotated[int | None, typer.Argument(min=1, max=2**63 - 1, help="A run's id.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many to list.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line each.")] = False,
) -> None:
    """List the latest requests, or show one with every run that it set off."""
    from parley_cli.runs import show_runs

    if not asyncio.run(show_runs(start("parley"), id, limit, as_json)) and id:
        raise typer.BadParameter(f"there is no run {id}. It may have expired", param_hint="ID")
