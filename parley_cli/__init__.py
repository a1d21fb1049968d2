"""The `parley` command."""

import importlib
import pkgutil
import sys

from parley.errors import Outage, SetupError
from parley.processes import BAD_SETUP
from parley_cli import commands
from parley_cli.app import app


def main(arguments: list[str] | None = None) -> None:
    # A Windows console or pipe may lack the signs of maths.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")
    try:
        app(arguments, prog_name="parley")
    except (SetupError, Outage) as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_SETUP if isinstance(error, SetupError) else 1)
