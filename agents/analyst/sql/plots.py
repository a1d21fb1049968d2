"""A query's result as a chart: its first column is x, and each column of numbers is a series."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from parley.charts import COLOURS, Chart, Panel, Series
from parley.errors import CallFailed

from .results import Rows, as_markdown, shown

MOST_ROWS = {"bar": 200, "line": 20_000, "scatter": 20_000, "histogram": 2_000_000}
MOST_BARS = 40
MOST_BINS = 20
BAR_HEIGHT = 0.055  # as a share of the chart's width

Values = dict[str, list[float | None]]  # by the name of their series


def chart_of(kind: str, title: str, names: Sequence[str], rows: Rows) -> tuple[Chart, str, int]:
    """The chart, its figures as a table, and how many rows it leaves out for lack of a value."""
    if len(rows) > MOST_ROWS[kind]:
        raise CallFailed(f"A {kind} chart takes up to {MOST_ROWS[kind]:,} rows. Group or sample.")
    if kind == "histogram":
        return _histogram(title, names, rows)
    if len(names) < 2:
        raise CallFailed(f"A {kind} chart needs a column for x, and then a column of numbers.")
    kept = [row for row in rows if kind == "bar" or _is_given(row[0])]
    x, values = _series(names, kept, may_repeat=kind == "scatter")
    if len(values) > len(COLOURS):
        raise CallFailed(f"A chart takes up to {len(COLOURS)} series, and this has {len(values)}.")
    series = [
        Series(label, colour, each, f"series {number}")
        for number, (colour, (label, each)) in enumerate(zip(COLOURS, values.items()), 1)  # noqa: B905
    ]
    table = as_markdown(names, kept)
    if kind == "bar":
        if (bars := len(x) * len(series)) > MOST_BARS:
            raise CallFailed(f"That is {bars} bars, and {MOST_BARS} can be read. Use LIMIT.")
        panel = Panel("rows", series, height=0.15 + BAR_HEIGHT * max(bars, 1.5 * len(x)))
        return Chart([shown(each) or "(empty)" for each in x], [panel], title), table, 0
    is_time = all(isinstance(each, date) for each in x)
    places: list[Any] = [each.isoformat() if is_time else shown(each) for each in x]
    if all(map(_is_number, x)):
        places = list(map(float, x))
    panel = Panel("trend" if kind == "line" else "points", series)
    return Chart(places, [panel], title, names[0], is_time), table, len(rows) - len(kept)


def _series(names: Sequence[str], rows: Rows, may_repeat: bool) -> tuple[list[Any], Values]:
    """Of three columns, one of text after the first names each row's series."""
    texts = [at for at in range(1, len(names)) if not _has_numbers(rows, at)]
    if not rows or len(texts) == len(names) - 1 or (texts and len(names) != 3):
        raise CallFailed("There is nothing to draw. After the first column, select numbers.")
    if not texts:
        values = {names[at]: [_height(row[at]) for row in rows] for at in range(1, len(names))}
        return [row[0] for row in rows], values
    [group] = texts
    keys = [(shown(row[0]), number * may_repeat) for number, row in enumerate(rows)]
    x = {key: row[0] for key, row in zip(keys, rows, strict=True)}
    groups: dict[str, dict[object, float | None]] = {}
    for key, row in zip(keys, rows, strict=True):
        if key in (heights := groups.setdefault(shown(row[group]) or "(empty)", {})):
            raise CallFailed("Two rows have the same x and series. Use GROUP BY.")
        heights[key] = _height(row[3 - group])
        if len(groups) > len(COLOURS):
            raise CallFailed(f"A chart takes up to {len(COLOURS)} series.")
    return list(x.values()), {name: list(map(each.get, x)) for name, each in groups.items()}


def _histogram(title: str, names: Sequence[str], rows: Rows) -> tuple[Chart, str, int]:
    if len(names) != 1 or not _has_numbers(rows, 0):
        raise CallFailed("For a histogram, select just one column of numbers, with no GROUP BY.")
    values = Counter(Decimal(shown(value)) for (value,) in rows if _is_given(value))
    low, high = min(values), max(values)
    is_whole = all(value == value.to_integral_value() for value in values)
    width = _bin_width(high - low, values.total(), is_whole)
    first, last = math.floor(low / width), math.floor(high / width)
    # Full marks belong with the nineties, and not in a bin of their own.
    if is_closed := last > first and last * width == high and not (is_whole and width == 1):
        last -= 1
    counts = [0] * (last - first + 1)
    for value, count in values.items():
        counts[min(math.floor(value / width), last) - first] += count
    edges = [(at * width).normalize() for at in range(first, last + 2)]
    spans = [f"{edges[at]:f} to under {edges[at + 1]:f}" for at in range(len(counts))]
    spans[-1] = spans[-1].replace("under ", "") if is_closed else spans[-1]
    panel = Panel("histogram", [Series("count", COLOURS[0], counts)])
    table = as_markdown([names[0], "count"], list(zip(spans, counts, strict=True)))
    return Chart(list(map(float, edges)), [panel], title, names[0]), table, len(rows) - sum(counts)


def _bin_width(span: Decimal, count: int, is_whole: bool) -> Decimal:
    """1, 2 or 5 times a power of ten."""
    least = span / min(MOST_BINS - 2, max(5, math.isqrt(count)))
    if not least or (is_whole and least < 1):
        return Decimal(1)
    widths = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    return next(width for width in widths if width >= least)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _is_given(value: Any) -> bool:
    return value is not None and (not isinstance(value, float) or math.isfinite(value))


def _has_numbers(rows: Rows, at: int) -> bool:
    return _is_number(next((row[at] for row in rows if _is_given(row[at])), None))


def _height(value: Any) -> float | None:
    return float(value) if _is_given(value) else None
