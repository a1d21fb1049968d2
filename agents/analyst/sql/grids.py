"""A file's cells, as rows of text."""

import csv
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from io import StringIO
from itertools import islice, pairwise
from typing import Any, NamedTuple

from parley.documents.document import Unreadable, decoded

from .numbers import Stored
from .records import MOST_CELLS, MOST_COLUMNS

SEPARATORS = "\t;,|"  # of two that fit equally, the first is taken, since 1,5 may be a number
ONE_COLUMN = re.compile(r"[^,;|\n]*+(?>\n++-?[\d.]++(?:,\d++)?)++\n*+")  # with decimal commas
SNIFFED = 200  # lines
LONGEST_CELL = 1_000_000

csv.field_size_limit(LONGEST_CELL)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # up to the last that has something in it


class Grid(NamedTuple):
    sheet: str
    rows: list[Row]  # without the empty ones
    point: str = ""  # the decimal sign that such a file nearly always has
    has_header: bool = False  # whether the first row is known to be that
    notes: tuple[str, ...] = ()


def csv_grid(data: bytes) -> Grid:
    separator = separator_of(decoded(data))
    return Grid("", csv_rows(data, separator), "." if separator == "," else "")


def csv_rows(data: bytes, separator: str, start: int = 1) -> list[Row]:
    lines = StringIO(decoded(data))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _rows(enumerate(reader, start), cache(_tidy))  # equal cells then share their memory
    except csv.Error as error:
        if "field limit" in str(error):
            raise Unreadable(f"a cell has over {LONGEST_CELL:,} characters") from None
        raise Unreadable(
            f"a quotation mark is not closed, or is out of place, at or before line "
            f"{reader.line_num}. Within a quoted cell, write it twice"
        ) from None


def separator_of(text: str) -> str:
    """The one that Excel's first line names, or that gives the most lines the same width."""
    if named := re.match(r"sep=(.)\n", text):
        return named[1]
    head = text[: LONGEST_CELL // 2]

    def agreement(separator: str) -> float:
        lines = csv.reader(StringIO(head), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(line) for line in islice(lines, SNIFFED) if line)
        total, ones = widths.total(), widths.pop(1, 0)
        return max(widths.values(), default=0) / total if total > ones * 1.5 else 0

    best = max(SEPARATORS, key=agreement)
    return "\t" if ONE_COLUMN.fullmatch(head) else best


def workbook_grids(data: bytes) -> list[Grid]:
    from parley.documents.office.workbook import exact_sheets

    grids = []
    for name, cells, gaps in exact_sheets(data, Stored):
        rows = _rows((n, [row.get(at, "") for at in range(max(row) + 1)]) for n, row in cells)
        notes = [*(f"I did not read {gap}." for gap in gaps), *_merged_numbers(rows)]
        grids.append(Grid(name, rows, ".", notes=tuple(notes)))
    return grids


def _merged_numbers(rows: list[Row]) -> list[str]:
    """Each cell that a merged one covers holds the very same object. A sum would count each."""
    for above, row in pairwise(rows):
        if any(type(a) is Stored and a is b for a, b in zip(above.cells, row.cells, strict=False)):
            return [f"A merged number counts in each of its rows, as in row {row.number}."]
    return []


def json_grids(data: bytes) -> list[Grid]:
    """A list of records, one record a line, or an object with such lists in it."""
    text = decoded(data)
    options: dict[str, Any] = dict.fromkeys(["parse_float", "parse_int"], Stored)
    try:
        try:
            found = json.loads(text, **options)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            found = [json.loads(line, **options) for line in text.split("\n") if line.strip()]
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON: {error}") from None
    if not isinstance(found, dict):
        return [_records("", found if isinstance(found, list) else [found])]
    fields = dict(_fields(found))
    lists = {key: value for key, value in fields.items() if isinstance(value, list) and value}
    if tables := {key: value for key, value in lists.items() if isinstance(value[0], dict | list)}:
        return [_records(key, value) for key, value in tables.items()]
    if lists == fields and len({len(each) for each in lists.values()}) == 1:  # a list a column
        return [_records("", [list(lists), *map(list, zip(*lists.values(), strict=True))])]
    return [_records("", [found])]


def _records(name: str, records: list[Any]) -> Grid:
    if all(isinstance(each, list) for each in records):
        return Grid(name, _rows(enumerate((list(map(_text, each)) for each in records), 1)), ".")
    flat = [dict(_fields(each)) if isinstance(each, dict) else {"value": each} for each in records]
    keys = list(dict.fromkeys(key for record in flat for key in record))
    lines = ([_text(record.get(key)) for key in keys] for record in flat)
    return Grid(name, _rows([(0, keys)]) + _rows(enumerate(lines, 1)), ".", has_header=True)


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _tidy(cell: str) -> str:
    return cell if type(cell) is Stored else unicodedata.normalize("NFC", cell.strip())


def _rows(lines: Iterable[tuple[int, list[str]]], tidy: Callable[[str], str] = _tidy) -> list[Row]:
    rows, count = [], 0
    for number, line in lines:
        cells = list(map(tidy, line))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Unreadable(f"it has over {MOST_COLUMNS:,} columns")
        if (count := count + len(cells)) > MOST_CELLS:
            raise Unreadable(f"it has over {MOST_CELLS:,} cells")
        if cells:
            rows.append(Row(number, tuple(cells)))
    return rows
