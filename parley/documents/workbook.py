"""An Excel workbook's values by sheet. Each row is a line of CSV, even an empty row."""

import csv
from datetime import datetime, time
from io import BytesIO, StringIO
from typing import Any

from openpyxl import load_workbook

from parley.documents.document import Document, Section, check_length

NO_RESULT = "the results of its formulas, since none were saved. Open and save it in Excel"


def read_workbook(data: bytes) -> Document:
    values, formulas = (
        load_workbook(BytesIO(data), read_only=True, data_only=data_only)
        for data_only in (True, False)
    )
    document, lacks_results = Document(), False
    sheet: Any
    written: Any
    for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
        for each in (sheet, written):
            each.reset_dimensions()  # some programs save a size that leaves cells out
        text = StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for row, sources in zip(sheet.iter_rows(), written.iter_rows(), strict=True):
            cells = []
            for cell, source in zip(row, sources, strict=True):
                # A formula whose result is an empty text has the type "str".
                is_unsaved = source.data_type == "f" and (cell.value, cell.data_type) == (None, "n")
                lacks_results |= is_unsaved
                cells.append(_shown(source if is_unsaved else cell))
            while cells and not cells[-1]:
                cells.pop()
            writer.writerow(cells)
            check_length(text.tell())
        hidden = "" if sheet.sheet_state == "visible" else "hidden "
        document.add(Section(f'{hidden}sheet "{sheet.title}"', text.getvalue().rstrip(), True))
    document.gaps += [NO_RESULT] * lacks_results
    return document


def _shown(cell: Any) -> str:
    """Numbers have Excel's 15 digits, and dates are in ISO form, whatever the cell's format."""
    match value := getattr(cell.value, "text", cell.value):  # an array formula has its own class
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float() if cell.number_format.partition(";")[0].endswith("%"):
            return f"{value * 100:.15g}%"
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return str(value.date())
    return " ".join(str(value).split())
