"""What every subcommand starts from."""

import tomllib
from importlib import metadata
from typing import Annotated

import typer

from agents.roster import entry_named, load_roster
from parley.errors import SetupError
from parley.processes import INSTALLED_IN
from parley.roster import Entry, select, well_formed

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # its tracebacks can show a key
)

Only = Annotated[str | None, typer.Option(metavar="A,B", help="Start only these bots.")]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"parley {_version()}")
        raise typer.Exit


def _version() -> str:
    """A clone's own file comes first, since `git pull` does not renew what pip recorded."""
    if (file := INSTALLED_IN / "pyproject.toml").is_file():
        project = tomllib.loads(file.read_text("utf-8")).get("project", {})
        if project.get("name") == "parley":
            return str(project["version"])
    return metadata.version("parley")


@app.callback()
def options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """A team of AI agents for a Discord server."""


def bot_named(name: str) -> Entry:
    entry = entry_named(name)
    if entry.is_external:
        raise SetupError(f"{entry.name} is someone else's bot, which only the controller can ask")
    return entry


def entries_for(only: str | None) -> list[Entry]:
    return well_formed(chosen_from(load_roster(), only))


def chosen_from(roster: list[Entry], only: str | None) -> list[Entry]:
    return select(roster, only.replace(",", " ").split()) if only else roster
