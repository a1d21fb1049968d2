"""The usage report of `parley usage`, as charts, a table and CSV."""

import math
from dataclasses import dataclass, replace
from typing import Any, get_args

from aiohttp import web

from parley.charts import Chart, Panel
from parley.reports import text
from parley.reports.chart import chart_of
from parley.reports.period import BadPeriod
from parley.reports.report import Dimension, Report, read_report
from parley.reports.spreadsheet import as_csv
from parley.store.activity import Scope
from parley_cli.console.pages import STORE, period_of, render
from parley_cli.console.servers import server_names

routes = web.RouteTableDef()

MOST_ROWS = 31
MOST_DATES = 4  # under a chart


@dataclass(frozen=True)
class Bar:
    """A part of a stacked bar. Its place is in percent of the chart, from the top left."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    title: str


@dataclass(frozen=True)
class Drawing:
    panel: Panel
    top: float  # of the scale
    bars: list[Bar]
    dates: list[tuple[float, str]]  # each with its x


@routes.get("/usage")
async def page(request: web.Request) -> web.Response:
    period, by = _choice(request)
    choice: dict[str, Any] = {"period": period, "by": by, "dimensions": get_args(Dimension)}
    try:
        report = await _report(request, in_full=False)
    except BadPeriod as mistake:
        return render(request, "usage", 400, problem=str(mistake), report=None, **choice)
    if by == "server":
        report = replace(report, server_names=await server_names(request.app[STORE]))
    chart = chart_of(report, "agent" if by == "day" else by)
    return render(
        request,
        "usage",
        report=report,
        drawings=[_drawing(chart, panel) for panel in chart.panels],
        rows=[(row, text.tally_of(row.figures, by)) for row in text.rows_of(report, by, MOST_ROWS)],
        key=text.KEY,
        **choice,
    )


@routes.get("/usage.csv")
async def spreadsheet(request: web.Request) -> web.StreamResponse:
    try:
        report = await _report(request, in_full=True)
    except BadPeriod:
        return await page(request)
    name = f"usage-{report.period.first}-{report.period.last}.csv"
    return web.Response(
        text=as_csv(report, list(dict.fromkeys(["day", _choice(request)[1]]))),
        content_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _choice(request: web.Request) -> tuple[str, Dimension]:
    by: Dimension = next((d for d in get_args(Dimension) if d == request.query.get("by")), "agent")
    return request.query.get("period", "").strip() or "7 days", by


async def _report(request: web.Request, in_full: bool) -> Report:
    """Raises BadPeriod."""
    store, (period, by) = request.app[STORE], _choice(request)
    parts: list[Dimension] = ["agent" if by == "day" else by]
    return await read_report(store, Scope(store.backend), period_of(period), parts, in_full)


def _drawing(chart: Chart, panel: Panel) -> Drawing:
    stacks = [[series.values[n] or 0 for series in panel.series] for n in range(len(chart.x))]
    top, slot, bars = _round_up(max(map(sum, stacks))), 100 / len(stacks), []
    width = min(slot * 0.7, 12)
    for index, (day, stack) in enumerate(zip(chart.x, stacks, strict=True)):
        x, y = (index + 0.5) * slot - width / 2, 100.0
        for series, value in zip(panel.series, stack, strict=True):
            y -= (height := 100 * value / top)
            title = f"{day}, {series.label}: {round(value, 1):,}"
            bars += [Bar(x, y, width, height, series.colour, title)] if value else []
    every = math.ceil(len(stacks) / MOST_DATES)
    shown = range(len(stacks))[every // 2 if every > 2 else 0 :: every]
    return Drawing(panel, top, bars, [((n + 0.5) * slot, str(chart.x[n])) for n in shown])


def _round_up(most: float) -> float:
    """To a number whose half is whole too."""
    power = 10 ** math.floor(math.log10(max(most, 1)))
    steps = (2, 4, 6, 8, 10) if power == 1 else (1, 2, 3, 4, 6, 8, 10)
    return float(next(step * power for step in steps if step * power >= most))
