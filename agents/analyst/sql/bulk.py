"""Has DuckDB itself read a large CSV, if its rows are all alike between its head and its foot.

The first rows are tidied as usual, to learn the types, and the last are searched for totals. A cell
that is written in another way ends the attempt, as does any sign of totals further up.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from parley.documents.document import Unreadable, decoded

from .columns import FEW_VALUES, TEXT, Column, near_twins, point_of
from .conversions import conversion
from .extra_rows import LABEL, LONGEST_FOOTER, without_extras
from .grids import Row, csv_grid, csv_rows, separator_of
from .layout import LOOKED_AT, lay_out, padded
from .names import identifier, literal
from .numbers import Stored
from .stacked import tables_in
from .tidying import tidied

HEAD = 2**16  # bytes
UNTIDY = literal(rf"(?i)^[\s\pZ]|[\s\pZ]$|[\r\x00]|{LABEL}")


class Irregular(Exception):
    """The file must be read cell by cell."""


def load_in_bulk(
    connection: duckdb.DuckDBPyConnection, name: str, path: Path
) -> tuple[list[Column], list[str]] | None:
    """The table's columns and notes, or None if no table was made."""
    if path.stat().st_size < 2 * HEAD:
        return None
    with path.open("rb") as file:
        head = file.read(HEAD)
    with suppress(Irregular, Unreadable, duckdb.InvalidInputException, duckdb.ConversionException):
        return _Bulk(connection, name, head.rpartition(b"\n")[0]).load(path)
    connection.execute(f"DROP TABLE IF EXISTS {name}")
    return None


@contextmanager
def _without_foot(path: Path) -> Iterator[bytes]:
    """Gives the file's last lines, which it lacks for the time being."""
    with path.open("r+b", buffering=0) as file:
        file.seek(-HEAD, os.SEEK_END)
        lines = file.readall().splitlines(keepends=True)[1:]
        feet = (b"".join(lines[-count:]) for count in range(2 * LONGEST_FOOTER, len(lines)))
        if not (foot := next((each for each in feet if each.count(b'"') % 2 == 0), b"")):
            raise Irregular
        file.truncate(file.seek(-len(foot), os.SEEK_END))
        try:
            yield foot
        finally:
            file.write(foot)


class _Bulk:
    def __init__(self, connection: duckdb.DuckDBPyConnection, table: str, head: bytes) -> None:
        self._run, self._table = connection.execute, table
        self._separator = separator_of(decoded(head))
        self._grid = grid = csv_grid(head)
        if len(grid.rows) < 2 or len(tables_in(grid)) > 1:
            raise Irregular
        self._layout, first = lay_out(grid), tidied(grid)
        conversions = [conversion(each, grid.point) for each in first.columns]
        is_whole = len(first.columns) == len(self._layout.names) and all(map(any, first.cells))
        if not (is_whole and all(conversions) and first.notes == self._layout.notes):
            raise Irregular
        self._columns, self._conversions = first.columns, ", ".join(map(str, conversions))
        self._names = [identifier(each.name) for each in first.columns]
        self._skipped = self._layout.body[0].number - 1
        if any(line.count(b'"') % 2 for line in head.splitlines()[: self._skipped]):
            raise Irregular

    def load(self, path: Path) -> tuple[list[Column], list[str]]:
        texts = ", ".join(f"{literal(each.name)}: 'VARCHAR'" for each in self._columns)
        source = (
            f"read_csv({literal(str(path))}, columns={{{texts}}}, skip={self._skipped}, "
            f"header=false, auto_detect=false, delim={literal(self._separator)}, "
            "quote='\"', escape='\"')"
        )
        with _without_foot(path) as foot:
            self._run(f"CREATE TABLE {self._table} AS SELECT {self._conversions} FROM {source}")
            [(count,)] = self._run(f"SELECT count(*) FROM {self._table}").fetchall()
            last = self._skipped + count
            kept, left_out = self._sort_out(csv_rows(foot, self._separator, last + 1), last)
            # DuckDB does not count empty lines, so a note would name the wrong row.
            if left_out and path.read_bytes().count(b"\n") != last:
                raise Irregular
        self._append(kept)
        return self._columns, [*self._layout.notes, *left_out, *self._check()]

    def _sort_out(self, foot: list[Row], last: int) -> tuple[list[Row], list[str]]:
        """The foot's rows of data, and notes on the others. `last` is the row above it."""
        first = [row for row in self._layout.body[:LOOKED_AT] if row.number < last]
        body = [*first, Row(last, self._sums_below(first)), *foot]
        title = [row for row in self._grid.rows if row.number <= self._skipped]
        if len(tables_in(self._grid._replace(rows=[*title, *body]))) > 1:
            raise Irregular
        point = point_of(cell for row in first for cell in row.cells) or self._grid.point
        rows, notes = without_extras(self._layout._replace(body=body), point)
        return [row for row in rows if row.number > last], notes

    def _sums_below(self, first: list[Row]) -> tuple[str, ...]:
        """The cells of one row that stands for all that DuckDB has read, apart from the first."""
        cells = padded(first[0], len(self._columns))
        for at, (column, name) in enumerate(zip(self._columns, self._names, strict=True)):
            if column.type not in (TEXT, "DATE", "TIMESTAMP"):
                query = f"SELECT sum({name}) FROM {self._table} WHERE rowid >= {len(first)}"
                [(total,)] = self._run(query).fetchall()
                cells[at] = Stored(total or 0)
        return tuple(cells)

    def _append(self, rows: list[Row]) -> None:
        width = len(self._columns)
        if not rows or any(len(row.cells) > width for row in rows):
            raise Irregular
        values = ", ".join(
            f"({', '.join(literal(c) if c else 'NULL::VARCHAR' for c in padded(row, width))})"
            for row in rows
        )
        source = f"(VALUES {values}) AS foot({', '.join(self._names)})"
        self._run(f"INSERT INTO {self._table} SELECT {self._conversions} FROM {source}")

    def _check(self) -> list[str]:
        """Notes on the texts. There must be no empty row, and no text to tidy."""
        is_empty = " AND ".join(f"{name} IS NULL" for name in self._names)
        if self._run(f"SELECT 1 FROM {self._table} WHERE {is_empty} LIMIT 1").fetchall():
            raise Irregular
        notes = []
        for column, name in zip(self._columns, self._names, strict=True):
            if column.type == TEXT:
                is_untidy = f"regexp_matches(v, {UNTIDY}) OR v != nfc_normalize(v)"
                values = self._run(
                    f"SELECT v, {is_untidy} OR v = {literal(column.name)} AS is_untidy "
                    f"FROM (SELECT DISTINCT {name} AS v FROM {self._table}) WHERE v IS NOT NULL "
                    f"ORDER BY is_untidy DESC, v LIMIT {FEW_VALUES + 1}"
                ).fetchall()
                if values[0][1]:
                    raise Irregular
                notes += near_twins(column.name, [value for value, _ in values])
        return notes
