"""What every subcommand starts from."""

from typing import Annotated

import typer

from agents.roster import load_roster
from parley.errors import SetupError
from parley.roster import Entry, select

app = typer.Typer(
    help="A team of AI agents for a Discord server.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # its tracebacks can show a key
)

Only = Annotated[str | None, typer.Option(metavar="A,B", help="Start only these bots.")]


def bot_named(name: str) -> Entry:
    [entry] = select(load_roster(), [name])
    if entry.is_external:
        raise SetupError(f"{entry.name} is someone else's bot, which only the controller can ask")
    return entry


def entries_for(only: str | None) -> list[Entry]:
    roster = load_roster()
    return select(roster, only.replace(",", " ").split()) if only else roster
