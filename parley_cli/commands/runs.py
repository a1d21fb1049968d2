"""`parley runs`."""

import asyncio
from datetime import date
from typing import Annotated

import typer

from parley.startup import start
from parley.store.run_filter import RunFilter, RunStatus, Verdict
from parley_cli.app import app


@app.command()
def runs(
    id: Annotated[int | None, typer.Argument(min=1, max=2**63 - 1, help="A run's id.")] = None,
    search: Annotated[
        str, typer.Option(metavar="WORDS", help="In the question or answer, or a message's link.")
    ] = "",
    status: Annotated[RunStatus | None, typer.Option(help="Only those that ended so.")] = None,
    agent: Annotated[str, typer.Option(metavar="NAME", help="Only those that it worked on.")] = "",
    person: Annotated[str, typer.Option(metavar="NAME_OR_ID", help="Only theirs.")] = "",
    vote: Annotated[Verdict | None, typer.Option(help="Only those voted so.")] = None,
    period: Annotated[str, typer.Option(help="Such as today, 7 days or 2026-03-14.")] = "",
    limit: Annotated[int, typer.Option(min=1, max=10**6, help="How many to list.")] = 20,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line each.")] = False,
) -> None:
    """List the latest requests, or show one with every run that it set off."""
    from parley.reports.period import BadPeriod, read_period
    from parley.store.usage import today
    from parley_cli.runs import show_runs

    try:
        times = read_period(period, date.fromisoformat(today())).times if period else (None, None)
    except BadPeriod as mistake:
        raise typer.BadParameter(str(mistake), param_hint="--period") from None
    wanted = RunFilter(None, search, status, agent, person, vote, *times)
    if id and wanted != RunFilter():
        raise typer.BadParameter("give either an id or filters")
    if not asyncio.run(show_runs(start("parley"), id, wanted, limit, as_json)) and id:
        raise typer.BadParameter(f"there is no run {id}. It may have expired", param_hint="ID")
