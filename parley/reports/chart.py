"""A report as a chart: tokens, requests and waiting times, day by day."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from parley.charts import BLUE, COLOURS, GREY, RED, SKY, Chart, Panel, Series
from parley.reports.report import Dimension, Report, Row
from parley.store.activity import Tally

MOST_BARS = 62
LONGEST_LABEL = 32


def chart_of(report: Report, by: Dimension) -> Chart:
    """The tokens are coloured by that dimension."""
    period = report.period
    days_a_bar = math.ceil(period.days / MOST_BARS)
    starts = [period.first + timedelta(n) for n in range(0, period.days, days_a_bar)]

    by_bar: defaultdict[object, list[int]] = defaultdict(lambda: [0] * len(starts))  # tokens
    asked = [Tally() for _ in starts]
    for key, figures in report.figures.items():
        bar = (key.day - period.first).days // days_a_bar
        by_bar[getattr(key, by)][bar] += figures.tokens
        asked[bar].add(figures.requests)

    def spent(rows: Sequence[Row]) -> list[int]:
        """The tokens of these rows of the table, in each bar."""
        return list(map(sum, zip(*(by_bar[row.value] for row in rows), strict=True)))

    spenders = [row for row in report.rows(by) if row.figures.tokens]
    named = [row for row in spenders if row.value is not None][: len(COLOURS)]
    tokens = [
        Series(_label(row), colour, spent([row]), _pointer(place))
        for place, (row, colour) in enumerate(zip(named, COLOURS, strict=False), 1)
    ]
    if rest := [row for row in spenders if all(row is not each for each in named)]:
        label = _label(rest[0]) if len(rest) == 1 else "others"
        tokens.append(Series(label, GREY, spent(rest), _pointer(len(named) + 1)))

    requests = [
        Series("did not fail", BLUE, [each.count - each.failed for each in asked]),
        Series("failed", RED, [each.failed for each in asked]),
    ]
    waits = [
        Series("median", BLUE, [each.wait(50) or 0 for each in asked]),
        Series(
            "95th percentile", SKY, [(each.wait(95) or 0) - (each.wait(50) or 0) for each in asked]
        ),
    ]

    panels = [
        Panel("bars", tokens, f"Tokens by {by}", height=0.4),
        Panel("bars", requests, "Requests", height=0.26),
        Panel("bars", waits, "Seconds waited", height=0.26),
    ]
    span = "a day" if days_a_bar == 1 else f"{days_a_bar} days"
    dates = [f"{day:%b} {day.day}" for day in starts]
    return Chart(dates, panels, f"{period} (UTC)\nEach bar is {span}.")


def _label(row: Row) -> str:
    """The middle is cut out, since names of models and of namesakes differ at their ends."""
    return row.name if len(row.name) <= LONGEST_LABEL else f"{row.name[:17]}…{row.name[-14:]}"


def _pointer(place: int) -> str:
    return f"row {place} of the table"
