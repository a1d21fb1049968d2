"""`parley gaps` and `parley answers`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from parley.errors import SetupError
from parley.settings import read_text
from parley.startup import start
from parley_cli.app import app

LARGEST_FILE = 50 * 10**6  # bytes

Server = Annotated[
    int | None,
    typer.Option(metavar="ID", min=1, max=2**63 - 1, help="If the store knows several servers."),
]

answers = typer.Typer(no_args_is_help=True, help="Import or export a server's saved answers.")
app.add_typer(answers, name="answers")


@app.command()
def gaps(
    server: Server = None,
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many to list.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line each.")] = False,
) -> None:
    """List what was not answered or was voted down, the most asked first."""
    from parley_cli.help_desk import show_gaps

    asyncio.run(show_gaps(start("parley"), server, limit, as_json))


@answers.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="CSV with the columns question and answer.")],
    server: Server = None,
) -> None:
    """Save every answer of a file, or none. Rows with the same answer are one question."""
    from agents.librarian.answers_csv import read_csv
    from agents.librarian.saved_answers import Refused
    from parley_cli.help_desk import import_answers

    if file.is_file() and file.stat().st_size > LARGEST_FILE:
        raise SetupError(f"{file} is over {LARGEST_FILE // 10**6} MB.")
    try:
        asyncio.run(import_answers(start("parley"), server, read_csv(read_text(file))))
    except Refused as why:
        raise SetupError(f"Nothing of {file} was saved. {why}") from None


@answers.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="By default, it is printed.")] = None,
    server: Server = None,
) -> None:
    """Write the saved answers as CSV."""
    from parley_cli.help_desk import exported_answers

    text = asyncio.run(exported_answers(start("parley"), server))
    if not file or str(file) == "-":
        sys.stdout.buffer.write(text.encode())
        return
    try:  # Excel needs the mark to read anything but ASCII
        file.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))
    except OSError as error:
        raise SetupError(f"{file} cannot be written: {error.strerror}") from None
