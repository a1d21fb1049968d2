"""`parley eval`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from parley.errors import ModelError
from parley.processes import run_until_stopped
from parley.startup import INTERRUPTED, start
from parley_cli.app import Only, app, bot_named, entries_for


@app.command("eval")
def evaluate(
    file: Annotated[Path, typer.Argument(help='JSON lines of {"question", "answer"}.')],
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
