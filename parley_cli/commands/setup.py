"""`parley init`, `invite` and `doctor`."""

from typing import Annotated

import typer

from parley.processes import run_until_stopped
from parley.startup import INTERRUPTED, start
from parley_cli.app import app, entries_for

Only = Annotated[str | None, typer.Option(metavar="A,B", help="Only these bots.")]


@app.command()
def init(
    only: Annotated[
        str | None, typer.Option(metavar="A,B", help="Give these agents bots of their own.")
    ] = None,
) -> None:
    """Walk through the Developer Portal, check each key, and write .env."""
    from parley_cli.init import init

    start("parley")
    init(entries_for(only), own_tokens=bool(only))


@app.command()
def invite(only: Only = None) -> None:
    """Print the links that add the bots to a server, with the least permissions."""
    from parley_cli.invite import invite

    all_well = run_until_stopped(invite(entries_for(only), start("parley")))
    raise typer.Exit(INTERRUPTED if all_well is None else 0 if all_well else 1)


@app.command()
def doctor(
    only: Only = None,
    live: Annotated[
        bool, typer.Option("--live", help="Then follow one real question through your server.")
    ] = False,
) -> None:
    """Check every key and permission, and say how to fix what is wrong."""
    from parley_cli.doctor import doctor

    all_well = run_until_stopped(doctor(entries_for(only), start("parley"), live))
    raise typer.Exit(INTERRUPTED if all_well is None else 0 if all_well else 1)
