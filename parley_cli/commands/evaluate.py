"""`parley eval`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from parley.errors import CallFailed, LimitReached, ModelError, SetupError
from parley.processes import run_until_stopped
from parley.roster import Entry
from parley.startup import INTERRUPTED, start
from parley_cli.app import Only, app, bot_named, entries_for
from parley_cli.commands.help_desk import Server


@app.command("eval")
def evaluate(
    file: Annotated[
        Path | None, typer.Argument(help='JSON lines of {"question", "answer"}.')
    ] = None,
    saved: Annotated[
        bool, typer.Option("--saved", help="Ask the saved questions, and show what changed.")
    ] = False,
    server: Server = None,
    library: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", exists=True, file_okay=False, help="With --saved: these documents."
        ),
    ] = None,
    to: Annotated[str, typer.Option(metavar="NAME", help="The bot to ask.")] = "admin",
    alone: Annotated[bool, typer.Option("--alone", help="Ask the model, with no team.")] = False,
    only: Only = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first so many.")] = None,
    parallel: Annotated[int, typer.Option(min=1, help="Problems to ask at once.")] = 1,
    fresh: Annotated[bool, typer.Option("--fresh", help="Discard earlier replies.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Report accuracy, tokens and time on a file of problems. Run it again to resume."""
    from parley_cli.evaluate import evaluate, results_path
    from parley_cli.scoring import read_problems

    if saved == bool(file):
        raise typer.BadParameter("give either a file of problems or --saved")
    if not file:
        if alone or only or parallel > 1:
            raise typer.BadParameter("--alone, --only and --parallel are for a file of problems")
        _evaluate_saved(_librarian(to, library), server, limit, fresh, as_json)
        return
    if server or library:
        raise typer.BadParameter("--server and --library go with --saved")
    settings, problems = start("parley"), read_problems(file)[:limit]
    name = None if alone else bot_named(to).name
    results = results_path(settings, file, name or "alone")
    if fresh:
        results.unlink(missing_ok=True)
    entries = entries_for(only and f"{only},{to}")
    try:
        figures = run_until_stopped(evaluate(problems, entries, name, settings, results, parallel))
    except ModelError as failure:
        typer.echo(
            f"A question failed, so it is not counted. Run this again to resume. {failure}",
            err=True,
        )
        raise typer.Exit(1) from None
    if figures is None:
        raise typer.Exit(INTERRUPTED)
    report = (
        "{right} of {problems} right: {accuracy:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        "{mean_tokens} tokens a problem on average, and {median_seconds} s at the median"
    )
    print(json.dumps(figures) if as_json else report.format(**figures))


def _librarian(name: str, folder: Path | None) -> Entry:
    """The one of that name, or else the first."""
    if not (entries := [entry for entry in entries_for(None) if entry.kind == "librarian"]):
        raise SetupError("The roster has no librarian, and so no saved answers.")
    entry = next((entry for entry in entries if entry.name == name.lower()), entries[0])
    return (
        entry.model_copy(update={"options": {**entry.options, "folder": folder}})
        if folder
        else entry
    )


def _evaluate_saved(
    entry: Entry, server: int | None, limit: int | None, fresh: bool, as_json: bool
) -> None:
    from parley_cli.evaluate_saved import evaluate_saved, report

    try:
        outcomes = run_until_stopped(evaluate_saved(entry, start("parley"), server, limit, fresh))
    except (ModelError, CallFailed, LimitReached) as failure:
        typer.echo(
            f"A question failed, so nothing is compared. Run this again to resume. {failure}",
            err=True,
        )
        raise typer.Exit(1) from None
    if outcomes is None:
        raise typer.Exit(INTERRUPTED)
    print(report(outcomes, as_json))
