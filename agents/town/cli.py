"""`parley simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from agents.town import terminal
from parley.processes import run_until_stopped
from parley.startup import INTERRUPTED, start

app = typer.Typer()


@app.command(context_settings={"help_option_names": ["--help", "-help", "-h"]})
def simulate(
    town: Annotated[
        str | None, typer.Argument(metavar="NAME_OR_FILE", help="A town's name, or a YAML file.")
    ] = None,
    ticks: Annotated[
        int | None,
        typer.Option(min=0, max=10_000, help="One day by default. 0 only checks the file."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**31, help="For the map and all chance. 0 by default.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run as JSON.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the towns.")] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the model's answers to a file.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Repeat a recorded run, with no model.")
    ] = None,
) -> None:
    """Let a town live in a private world, and print what happens."""
    if listing:
        terminal.list_towns(as_json)
    elif not town and not replay:
        raise typer.BadParameter("name a town, or see them with --list", param_hint="NAME_OR_FILE")
    else:
        run = terminal.prepare(town, ticks, seed, replay)
        is_complete = run_until_stopped(terminal.simulate(run, start("parley"), record, as_json))
        raise typer.Exit(INTERRUPTED if is_complete is None else 0 if is_complete else 1)
