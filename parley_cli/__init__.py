"""The `parley` command."""

import importlib
import pkgutil
import sys

from typer.main import get_group

from agents.kinds import all_kinds
from parley.errors import Outage, SetupError
from parley.processes import BAD_SETUP
from parley_cli import commands
from parley_cli.app import app


def main(arguments: list[str] | None = None) -> None:
    # A Windows console or pipe may lack the signs of maths.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    arguments = sys.argv[1:] if arguments is None else arguments
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")
    try:
        # The agents' verbs are slow to import, and would stay in the memory of `parley run`.
        if not arguments or arguments[0] not in get_group(app).commands:
            _add_agents_verbs()
        app(arguments, prog_name="parley")
    except (SetupError, Outage) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_SETUP if isinstance(error, SetupError) else 1)


def _add_agents_verbs() -> None:
    for kind in all_kinds().values():
        if verbs := getattr(kind.module("cli"), "app", None):
            app.add_typer(verbs)
