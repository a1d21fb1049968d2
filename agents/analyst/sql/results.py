"""A query's result: as text for a message, and as a file."""

import csv
import io
import math
import re
from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

Rows = Sequence[Sequence[Any]]

MOST_SHOWN, MOST_COLUMNS_SHOWN = 20, 12  # rows and columns in a message
LONGEST_SHOWN = 200  # characters of a cell
LONGEST_LINE = 100
MARKDOWN = re.compile(r"[|*]|(?<![^\W_])_|_(?![^\W_])")  # an underscore within a word is safe
EXCELS_DIGITS = 15
EXCELS_FIRST_YEAR = 1900


def shown(value: Any) -> str:
    """A float has a spreadsheet's 15 digits, which hides the noise in its last ones."""
    if isinstance(value, float):
        return f"{value:.{EXCELS_DIGITS}g}"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return str(value.date())
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return "" if value is None else str(value)


def fits_a_message(names: Sequence[str], rows: Rows) -> bool:
    is_small = len(rows) <= MOST_SHOWN and len(names) <= MOST_COLUMNS_SHOWN
    return is_small and all(len(shown(value)) <= LONGEST_SHOWN for row in rows for value in row)


def as_markdown(names: Sequence[str], rows: Rows) -> str:
    def line(values: Sequence[Any]) -> str:
        cells = [*map(_in_a_cell, values[:MOST_COLUMNS_SHOWN])]
        return f"| {' | '.join(cells + ['…'] * (len(values) > len(cells)))} |"

    return "\n".join([line(names), line(["---"] * len(names)), *map(line, rows[:MOST_SHOWN])])


def on_one_line(rows: Rows) -> str | None:
    """None if that would be long."""
    if not 0 < len(rows) <= MOST_SHOWN:
        return None
    line = "; ".join(", ".join("NULL" if v is None else shown(v) for v in row) for row in rows)
    return line if len(line) <= LONGEST_LINE else None


def _in_a_cell(value: Any) -> str:
    text = shown(value)
    text = " ".join(text[:LONGEST_SHOWN].split()) + "…" * (len(text) > LONGEST_SHOWN)
    return MARKDOWN.sub(r"\\\g<0>", text.replace("`", "'").replace("](", "]\u200b("))


def as_csv(names: Sequence[str], rows: Rows) -> bytes:
    from parley.reports.spreadsheet import as_text

    writer = csv.writer(text := io.StringIO())
    for row in [names, *rows]:
        writer.writerow(as_text(v) if v and isinstance(v, str) else shown(v) for v in row)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes another encoding


def as_workbook(names: Sequence[str], rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    with Workbook(file := io.BytesIO(), {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet("Result")
        bold = book.add_format({"bold": True})
        day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{t}"}) for t in ("", " hh:mm:ss"))
        for at, name in enumerate(names):
            sheet.write_string(0, at, name, bold)
            widest = max((len(shown(row[at])) for row in rows[:MOST_SHOWN]), default=0)
            sheet.set_column(at, at, min(max(widest, len(name), 8) + 2, 50))
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows, 1):
            for at, value in enumerate(row):
                if isinstance(value, bool):
                    sheet.write_boolean(number, at, value)
                elif _is_excels_number(value):
                    sheet.write_number(number, at, value)
                elif isinstance(value, date) and value.year >= EXCELS_FIRST_YEAR:
                    style = moment if isinstance(value, datetime) else day
                    sheet.write_datetime(number, at, value, style)
                elif value is not None:  # never as a formula or a link
                    sheet.write_string(number, at, shown(value))
    return file.getvalue()


def _is_excels_number(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Decimal) and abs(value) < 10**EXCELS_DIGITS
