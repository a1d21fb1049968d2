"""Has DuckDB itself read a large CSV, if nothing in the file needs tidying.

The first rows are tidied as usual, to learn the types. A later cell that does not fit its type
exactly ends the attempt, as does any sign of an empty row or of totals.
"""

from pathlib import Path

import duckdb

from parley.documents.document import Unreadable, decoded

from .columns import FEW_VALUES, LARGEST_DECIMAL, TEXT, Column, near_twins
from .extra_rows import FOOTER_LABEL, LABEL
from .grids import csv_grid, separator_of
from .names import identifier, literal
from .numbers import PLAIN
from .stacked import tables_in
from .tidying import tidied

HEAD = 2**16  # bytes
UNTIDY = literal(rf"(?i)^[\s\pZ]|[\s\pZ]$|[\r\x00]|{LABEL}")


def load_in_bulk(connection: duckdb.DuckDBPyConnection, name: str, path: Path) -> list[str] | None:
    """The table's notes, or None if no table was made."""
    with path.open("rb") as file:
        head = file.read(HEAD)
    if len(head) < HEAD or not (columns := _clean_columns(head := head.rpartition(b"\n")[0])):
        return None
    texts = ", ".join(f"{literal(each.name)}: 'VARCHAR'" for each in columns)
    source = (
        f"read_csv({literal(str(path))}, columns={{{texts}}}, header=true, auto_detect=false, "
        f"delim={literal(separator_of(decoded(head)))}, quote='\"', escape='\"')"
    )
    try:
        connection.execute(
            f"CREATE TABLE {name} AS SELECT {', '.join(map(_converted, columns))} FROM {source}"
        )
    except (duckdb.InvalidInputException, duckdb.ConversionException):
        return None
    if (notes := _checked(connection, name, columns)) is None:
        connection.execute(f"DROP TABLE {name}")
    return notes


def _clean_columns(head: bytes) -> list[Column]:
    try:
        grid = csv_grid(head)
    except Unreadable:
        return []
    if not grid.rows or len(tables_in(grid)) > 1 or (table := tidied(grid)).notes:
        return []
    is_clean = len(table.columns) == len(grid.rows[0].cells) and all(
        any(cells) if each.spellings is None else _is_plain(each, grid.point)
        for each, cells in zip(table.columns, table.cells, strict=True)
    )
    return table.columns if is_clean and grid.rows[0].number == 1 else []


def _is_plain(column: Column, point: str) -> bool:
    assert column.spellings
    if column.type in ("DATE", "TIMESTAMP"):
        return all(cell == spelling for cell, spelling in column.spellings.items())
    is_unambiguous = point == "." or column.type in ("BIGINT", "DECIMAL(18,1)", "DECIMAL(18,2)")
    return is_unambiguous and all(map(PLAIN.fullmatch, column.spellings))


def _converted(column: Column) -> str:
    """DuckDB's own casts would round 1.5 to 2, and read 007, 0x10 and nan as numbers."""
    name = identifier(column.name)
    if column.type == TEXT:
        return name
    if column.type in ("DATE", "TIMESTAMP"):
        is_fit = f"strlen({name}) = {10 if column.type == 'DATE' else 19}"
    elif column.type == "DOUBLE":
        is_fit = f"isfinite({name}::DOUBLE)"
    else:
        decimals = 0 if column.type == "BIGINT" else int(column.type[-2])
        digits = len(str(LARGEST_DECIMAL)) - 2 if decimals else 17
        fraction = rf"(\.\d{{1,{decimals}}})?" * bool(decimals)
        is_fit = rf"regexp_full_match({name}, '-?(0|[1-9]\d{{0,{digits}}}){fraction}')"
    return f"CASE WHEN NOT {is_fit} THEN error('untidy') ELSE {name}::{column.type} END AS {name}"


def _is_summary(table: str, column: Column) -> str:
    """The condition that a cell is a label such as "Max", or the sum of all the others."""
    name = identifier(column.name)
    if column.type == TEXT:
        return f"regexp_full_match({name}, {literal(FOOTER_LABEL.pattern)}, 'i')"
    if column.type in ("DATE", "TIMESTAMP"):
        return "false"
    return f"({name} != 0 AND abs({name} * 2.0::DOUBLE - (SELECT sum({name}) FROM {table})) < 1)"


def _checked(
    connection: duckdb.DuckDBPyConnection, table: str, columns: list[Column]
) -> list[str] | None:
    """None if there is an empty row, a text to tidy, or what may be a row of totals."""
    names = [identifier(each.name) for each in columns]
    empty = [f"{name} IS NULL" for name in names]
    is_last = f"rowid = (SELECT count(*) - 1 FROM {table})"
    is_odd = " OR ".join([*empty, *(_is_summary(table, each) for each in columns)])
    for doubt in (" AND ".join(empty), f"{is_last} AND ({is_odd})"):
        if connection.execute(f"SELECT 1 FROM {table} WHERE {doubt} LIMIT 1").fetchall():
            return None
    notes = []
    for column, name in zip(columns, names, strict=True):
        if column.type == TEXT:
            is_untidy = f"regexp_matches(v, {UNTIDY}) OR v != nfc_normalize(v)"
            values = connection.execute(
                f"SELECT v, {is_untidy} OR v = {literal(column.name)} AS is_untidy "
                f"FROM (SELECT DISTINCT {name} AS v FROM {table}) WHERE v IS NOT NULL "
                f"ORDER BY is_untidy DESC, v LIMIT {FEW_VALUES + 1}"
            ).fetchall()
            if values[0][1]:
                return None
            notes += near_twins(column.name, [value for value, _ in values])
    return notes
