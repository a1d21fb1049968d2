"""A report as sentences, and as tables for a fixed-width font."""

import unicodedata

import wcwidth

from parley.reports.report import Dimension, Report, Row
from parley.store.activity import Figures, Tally
from parley.store.usage import MILLION

NARROWEST_NAME = 12  # columns
LEFT_TO_RIGHT = "\u200e"
NOTHING = "Nothing was asked or spent."
KEY = "Median and 95% are the times within which half and 95% of the answers came."


def summary(report: Report) -> list[str]:
    total = report.total
    cost = f", costing {money(total.cost)}" if total.cost else ""
    lines = [
        _sentence(total.requests, "request"),
        _sentence(total.model_calls, "model call"),
        f"{_counted(total.tokens, 'token')}{cost}.",
    ]
    if total.unsettled:
        calls = _counted(total.unsettled, "model call")
        lines.append(f"That includes the full reservation for {calls} with no final count.")
    return lines


def table(report: Report, by: Dimension, width: int, most_rows: int | None = None) -> str:
    """Names are shortened to fit `width`."""
    lines = [[by.capitalize(), "Calls" if by == "model" else "Asked", "Failed", "Median", "95%"]]
    lines[0] += ["Tokens", "Cost"]
    for row in rows_of(report, by, most_rows):
        tally = tally_of(row.figures, by)
        counts = [f"{tally.count:,}", f"{tally.failed:,}"]
        waits = [duration(tally.wait(50)), duration(tally.wait(95))]
        spent = [f"{row.figures.tokens:,}", money(row.figures.cost)]
        lines.append([row.name, *counts, *waits, *spent])
    if not report.total.cost:
        lines = [line[:-1] for line in lines]
    widest_name, *widths = (max(map(wcwidth.width, column)) for column in zip(*lines, strict=True))
    gap = "  " if widest_name + sum(widths) + 2 * len(widths) <= width else " "
    room = min(widest_name, max(width - sum(widths) - len(gap) * len(widths), NARROWEST_NAME))
    return "\n".join(
        gap.join([_fitted(name, room), *map(str.rjust, cells, widths)]) for name, *cells in lines
    )


def money(millionths: int) -> str:
    return f"{millionths / MILLION:,.4f}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if seconds >= 600:
        return f"{seconds / 60:.0f}m"
    return f"{seconds:.1f}s" if seconds < 9.95 else f"{seconds:.0f}s"


def rows_of(report: Report, by: Dimension, most: int | None) -> list[Row]:
    """Those beyond `most` are added up in one."""
    rows = report.rows(by)
    return _folded(rows, most, by) if most and len(rows) > most else rows


def tally_of(figures: Figures, by: Dimension) -> Tally:
    if by == "model":
        return figures.model_calls
    asked = Tally()
    asked.add(figures.requests)
    if by == "agent":
        asked.add(figures.teammate_calls)
    return asked


def _folded(rows: list[Row], most: int, by: Dimension) -> list[Row]:
    def added_up(rest: list[Row], noun: str) -> Row:
        return Row(None, f"{len(rest):,} {noun}", Figures.sum(row.figures for row in rest))

    if by == "day":
        return [added_up(rows[: 1 - most], "earlier"), *rows[1 - most :]]
    known = [row for row in rows if row.value is not None]
    if len(known) > most:
        known[most - 1 :] = [added_up(known[most - 1 :], "others")]
    return [*known, *(row for row in rows if row.value is None)]


def _fitted(name: str, room: int) -> str:
    """The middle is cut out, since names of models and of namesakes differ at their ends."""
    if wcwidth.width(name) > room:
        start, end = name[:room], name[-(room // 2) :]
        while wcwidth.width(end) > room // 2:
            end = end[1:]
        while wcwidth.width(f"{start}…{end}") > room:
            start = start[:-1]
        name = f"{start}…{end}"
    # After a name in Arabic or Hebrew, the figures would run from right to left too.
    is_reversed = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return name + LEFT_TO_RIGHT * is_reversed + " " * (room - wcwidth.width(name))


def _sentence(tally: Tally, noun: str) -> str:
    failed = f", of which {tally.failed:,} failed" if tally.failed else ""
    waits = f" Median wait {duration(tally.wait(50))}, and 95% within {duration(tally.wait(95))}."
    return f"{_counted(tally.count, noun)}{failed}.{waits if tally.waits else ''}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
