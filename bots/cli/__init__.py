"""The `parley` command. Each subcommand imports what it needs, which keeps start-up quick."""

import sys
from typing import Annotated

import typer

from parley.errors import SetupError
from parley.logs import start_logging
from parley.processes import BAD_SETUP, run_until_stopped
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


@app.command()
def up(
    only: Only = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="For the playground.")] = None,
) -> None:
    """Start the bots, with the playground and the local model where keys are missing."""
    from bots.cli.up import up

    settings = _settings("parley")
    if port is not None:
        settings = settings.model_copy(update={"playground_port": port})
    run_until_stopped(up(_entries(only), settings))


@app.command()
def run(name: Annotated[str, typer.Argument(help="The bot's name in the roster.")]) -> None:
    """Run one bot in the foreground."""
    from bots.cli.run import run

    [entry] = select(load_roster(), [name])
    run_until_stopped(run(entry, _settings(entry.name)))


# So that a question such as "-3^2" is not taken for an option.
@app.command(context_settings={"ignore_unknown_options": True})
def ask(
    text: Annotated[
        str, typer.Argument(help='The question, or "-" for one on each line of stdin.')
    ],
    to: Annotated[str, typer.Option(metavar="NAME", help="The bot to ask.")] = "admin",
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line each.")] = False,
    only: Only = None,
    parallel: Annotated[int, typer.Option(min=1, help="Questions to ask at once.")] = 1,
    conversation: Annotated[
        bool, typer.Option("--conversation", help="Ask in turn, as one person in one channel.")
    ] = False,
) -> None:
    """Ask a question through a private playground, print the answer, and exit."""
    from bots.cli.ask import Asking, ask

    if conversation and parallel > 1:
        raise typer.BadParameter("a conversation goes in turn", param_hint="--parallel")
    [asked] = select(load_roster(), [to])
    entries = _entries(only and f"{only},{asked.name}")
    asking = Asking(asked.name, as_json, parallel, conversation)
    all_well = run_until_stopped(ask(entries, _settings("parley"), text, asking))
    raise typer.Exit(INTERRUPTED if all_well is None else 0 if all_well else 1)


def main(arguments: list[str] | None = None) -> None:
    # A Windows console or pipe may lack the signs of maths.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(arguments, prog_name="parley")
    except SetupError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_SETUP)


def _settings(process_name: str) -> Settings:
    settings = load_settings()
    start_logging(process_name, settings)
    return settings


def _entries(only: str | None) -> list[Entry]:
    roster = load_roster()
    return select(roster, only.replace(",", " ").split()) if only else roster
