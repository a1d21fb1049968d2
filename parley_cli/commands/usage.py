"""`parley usage`."""

import asyncio
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from parley.roster import nearest
from parley.startup import start
from parley_cli.app import app


def _id(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and 0 < int(text) < 2**63):
        raise typer.BadParameter("give an id in digits. --csv lists them")
    return int(text)


Id = Annotated[
    int | None, typer.Option(metavar="ID", parser=_id, help="Only the one with this id.")
]


@app.command()
def usage(
    period: Annotated[
        list[str] | None,
        typer.Argument(help="Such as today, last month or 2026-03-01..2026-03-14. Else 7 days."),
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="member, agent, model, day or server.")
    ] = None,
    server: Id = None,
    member: Id = None,
    chat: Annotated[
        Literal["discord", "playground"] | None, typer.Option(help="Only this chat.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV in place of tables.")] = False,
    chart: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Save a chart.")] = None,
) -> None:
    """Show requests, failures, waiting times, tokens and cost, by member, agent and model."""
    from parley.reports.period import BadPeriod, read_period
    from parley.reports.report import Dimension
    from parley.store.activity import Scope
    from parley.store.usage import today
    from parley_cli.usage import load_report, print_csv, print_tables, save_chart

    try:
        days = read_period(" ".join(period or ["7 days"]), date.fromisoformat(today()))
    except BadPeriod as mistake:
        raise typer.BadParameter(str(mistake), param_hint="PERIOD") from None
    words = " ".join(by or []).lower().replace(",", " ").split()
    dimensions: list[Any] = list(dict.fromkeys(word.removesuffix("s") for word in words))
    for word in dimensions:
        if word not in get_args(Dimension):
            raise typer.BadParameter(nearest(word, get_args(Dimension)), param_hint="--by")
    if server and member:
        raise typer.BadParameter("give --server or --member. Try: --member ID --by server")
    if chart and chart.suffix.lower() != ".png":
        raise typer.BadParameter("the file's name must end in .png", param_hint="--chart")

    report = asyncio.run(load_report(start("parley"), Scope(chat, server, member), days))
    if chart:
        try:
            save_chart(report, dimensions, chart)
        except OSError as error:
            raise typer.BadParameter(f"{chart}: {error.strerror}", param_hint="--chart") from None
    (print_csv if as_csv else print_tables)(report, dimensions)
