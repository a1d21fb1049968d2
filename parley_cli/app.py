"""What every subcommand starts from."""

from typing import Annotated

import typer

from parley.errors import SetupError
from parley.logs import start_logging
from parley.roster import Entry, load_roster, select
from parley.settings import Settings, load_settings

INTERRUPTED = 130

app = typer.Typer(
    help="A team of AI agents for a Discord server.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # its tracebacks can show a key
)

Only = Annotated[str | None, typer.Option(metavar="A,B", help="Start only these bots.")]


def start(process_name: str) -> Settings:
    settings = load_settings()
    start_logging(process_name, settings)
    return settings


def bot_named(name: str) -> Entry:
    [entry] = select(load_roster(), [name])
    if entry.is_external:
        raise SetupError(f"{entry.name} is someone else's bot, which only the controller can ask")
    return entry


def entries_for(only: str | None) -> list[Entry]:
    roster = load_roster()
    return select(roster, only.replace(",", " ").split()) if only else roster
