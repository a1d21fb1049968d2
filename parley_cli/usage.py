"""`parley usage`: what was asked and spent in a period."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from parley.reports import spreadsheet, text
from parley.reports.chart import chart_of
from parley.reports.period import Period
from parley.reports.report import Dimension, Report, read_report
from parley.settings import Settings
from parley.store import Store
from parley.store.activity import Scope

USUAL_TABLES: tuple[Dimension, ...] = ("member", "agent", "model")


async def load_report(settings: Settings, scope: Scope, period: Period) -> Report:
    async with Store(settings) as store:
        return await read_report(store, scope, period)


def print_tables(report: Report, by: Sequence[Dimension]) -> None:
    print(f"{report.period} (UTC)")
    if not report.figures:
        print(text.NOTHING)
        return
    print(*text.summary(report), sep="\n")
    width = shutil.get_terminal_size((120, 24)).columns
    for dimension in by or USUAL_TABLES:
        print(f"\n{text.table(report, dimension, width)}")
    print(f"\n{text.KEY}")


def print_csv(report: Report, by: Sequence[Dimension]) -> None:
    """As bytes, so that neither the console's encoding nor its line ends change the file."""
    sys.stdout.buffer.write(spreadsheet.as_csv(report, by or spreadsheet.IN_FULL).encode())


def save_chart(report: Report, by: Sequence[Dimension], path: Path) -> None:
    from parley.charts.drawing import draw  # slow to import

    coloured_by: Dimension = next((dimension for dimension in by if dimension != "day"), "agent")
    path.write_bytes(draw(chart_of(report, coloured_by)))
