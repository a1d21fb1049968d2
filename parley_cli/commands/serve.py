"""`parley playground` and `model`."""

from typing import Annotated

import typer

from agents.roster import load_roster
from parley.local import AT_ONCE
from parley.processes import run_until_stopped
from parley.startup import start
from parley_cli.app import app


@app.command()
def playground(
    url: Annotated[
        str | None,
        typer.Option(help="The address by which bots reach it, such as http://playground:8765."),
    ] = None,
) -> None:
    """Serve the playground alone, with a fixed token for each bot."""
    from parley_cli.serve import serve_playground

    entries = [entry for entry in load_roster() if not entry.mistake]  # the bots report the rest
    run_until_stopped(serve_playground(entries, start("playground"), url))


@app.command()
def model(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8080,
    parallel: Annotated[
        int, typer.Option(min=1, max=16, help="Requests to work on at once. Each takes 0.6 GB.")
    ] = AT_ONCE,
) -> None:
    """Serve the local model alone, for several bots to share."""
    from parley_cli.serve import serve_model

    run_until_stopped(serve_model(start("model"), host, port, parallel))
