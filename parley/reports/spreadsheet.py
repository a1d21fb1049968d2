"""A report as CSV. Each call is in one row, so the counts, tokens and costs can be added up."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from parley.reports.report import Dimension, Report
from parley.store.activity import Figures
from parley.store.usage import MILLION

IN_FULL: tuple[Dimension, ...] = ("day", "server", "member", "agent", "model")

# A spreadsheet reads a cell as a formula, a number or a date, unless it starts with a letter.
# One that is set to another separator also starts a new cell in the middle of a name.
_CELL_START = re.compile(r"^(?=[\W\d_])|(?<=[;,])(?=[\s\"]*[-=+@－＝＋＠])")


def as_csv(report: Report, by: Sequence[Dimension] = IN_FULL) -> str:
    headings = [heading for dimension in by for heading in _labels(report, dimension, None)]
    writer = csv.DictWriter(text := io.StringIO(), [*headings, *_numbers(Figures())])
    writer.writeheader()
    for values, figures in sorted(report.grouped(by).items(), key=lambda g: list(map(str, g[0]))):
        row = _numbers(figures)
        for dimension, value in zip(by, values, strict=True):
            row |= _labels(report, dimension, value)
        writer.writerow(row)
    return text.getvalue()


def as_text(name: str) -> str:
    return _CELL_START.sub("'", name)


def _labels(report: Report, by: Dimension, value: Any) -> dict[str, object]:
    name = report.name(by, value)
    if by == "member":
        return {"member_id": value, "member": as_text(name)}
    return {by: name if by in ("day", "server") else as_text(name)}


def _numbers(figures: Figures) -> dict[str, object]:
    row: dict[str, object] = {"tokens": figures.tokens, "cost": f"{figures.cost / MILLION:.6f}"}
    tallies = {
        "requests": figures.requests,
        "teammate_calls": figures.teammate_calls,
        "model_calls": figures.model_calls,
    }
    for name, tally in tallies.items():
        row |= {name: tally.count, f"{name}_failed": tally.failed}
        for percent in (50, 95):
            wait = tally.wait(percent)
            row[f"{name}_p{percent}_seconds"] = None if wait is None else f"{wait:.2f}"
    return row
