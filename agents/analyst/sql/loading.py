"""Puts a request's files into DuckDB, and describes each table."""

import csv
from pathlib import Path, PurePath

import duckdb

from parley.documents.document import Unreadable

from .bulk import load_in_bulk
from .columns import TEXT, Column
from .grids import Grid, csv_grid, json_grids, workbook_grids
from .names import identifier, literal, table_name
from .records import MOST_TABLES, Answer, Table
from .results import as_markdown, shown
from .stacked import tables_in, title_of
from .tidying import tidied

FIRST_ROWS = 3
MOST_LISTED = 8  # different values of a column, which a query must spell exactly
LONGEST_LISTED = 30
SAMPLED = 20_000  # rows that are searched for those


class TooManyTables(Exception):
    """Its argument is the source of the first that was left out."""


class Loader:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.loaded = Answer()
        self.need_quotes: set[str] = set()  # names of columns
        self._connection = connection
        keywords = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category != ?"
        self._keywords = {
            word for (word,) in connection.execute(keywords, ["unreserved"]).fetchall()
        }
        self._taken = set(self._keywords)

    def load(self, file: str, format: str, path: Path) -> None:
        try:
            self._load(file, format, path)
            return
        except TooManyTables as first:
            file, refusal = (
                f"{first}, or the rest of that file",
                f"I read up to {MOST_TABLES} tables",
            )
        except Unreadable as why:
            refusal = str(why)
        except (MemoryError, duckdb.OutOfMemoryException):
            refusal = "it needs too much memory"
        except Exception:  # the parsers share no narrower class
            refusal = "it is damaged, or is not what its name says"
        self.loaded.notes.append(f"I did not read {file}: {refusal}.")

    def _load(self, file: str, format: str, path: Path) -> None:
        if not path.stat().st_size:
            raise Unreadable("it is empty")
        name = self._name(PurePath(file).stem)
        if format == "parquet":
            self._connection.execute(f"CREATE TABLE {name} AS FROM read_parquet(?)", [str(path)])
            return self._describe(name, file, [], [])
        if format == "csv" and (bulk := load_in_bulk(self._connection, name, path)):
            return self._describe(name, file, *bulk)
        read = {"workbook": workbook_grids, "json": json_grids}.get(format, lambda d: [csv_grid(d)])
        if not (grids := [grid for grid in read(path.read_bytes()) if grid.rows]):
            raise Unreadable("it is empty")
        if len(grids) == 1:
            return self._load_sheet(name, file, grids[0], path)
        for grid in grids:
            self._load_sheet(self._name(grid.sheet), f'{file}, sheet "{grid.sheet}"', grid, path)
        return None

    def _load_sheet(self, name: str, source: str, sheet: Grid, scratch: Path) -> None:
        """The longest of its tables gets the name."""
        grids = tables_in(sheet)
        longest = max(grids, key=lambda grid: len(grid.rows))
        self._taken.add(name)
        for grid in grids:
            where = source + f", from row {grid.rows[0].number}" * (len(grids) > 1)
            if len(self.loaded.tables) >= MOST_TABLES:
                raise TooManyTables(where)
            own = name if grid is longest else self._name(title_of(grid) or name)
            self._create(own, where, grid, scratch)

    def _name(self, title: str) -> str:
        return table_name(title, self._taken)

    def _create(self, name: str, source: str, grid: Grid, scratch: Path) -> None:
        """By way of a clean CSV, which DuckDB reads far faster than Python's own values."""
        table = tidied(grid)
        spelled = [
            cells if column.spellings is None else map(column.spellings.get, cells)
            for column, cells in zip(table.columns, table.cells, strict=True)
        ]
        with scratch.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
            writer.writerows(zip(*spelled, strict=True))
        types = ", ".join(f"{literal(each.name)}: '{each.type}'" for each in table.columns)
        self._connection.execute(
            f"CREATE TABLE {name} AS FROM read_csv({literal(str(scratch))}, columns={{{types}}}, "
            "header=false, auto_detect=false, delim=',', quote='\"', escape='\"', new_line='\\n', "
            "strict_mode=false)"
        )
        self._describe(name, source, table.columns, table.notes)

    def _describe(self, name: str, source: str, read: list[Column], notes: list[str]) -> None:
        units = {column.name: column.unit for column in read}
        self._taken.add(name)
        run = self._connection.execute
        [(count,)] = run(f"SELECT count(*) FROM {name}").fetchall()
        result = run(f"FROM {name} LIMIT {FIRST_ROWS}")
        types = {column: str(type) for column, type, *_ in result.description}
        first_rows = as_markdown(list(types), result.fetchall())
        self.need_quotes |= set(filter(self._needs_quotes, types))
        columns = [  # with quotes only where they are needed, since a model must escape each one
            f"{identifier(column) if column in self.need_quotes else column} {type}"
            + f" in {units.get(column)}" * bool(units.get(column))
            + (self._few_values(name, column, count) if type == TEXT else "")
            for column, type in types.items()
        ]
        self.loaded.tables.append(Table(name, source, count, columns, first_rows, notes))

    def _needs_quotes(self, column: str) -> bool:
        return not column.isidentifier() or column.lower() in self._keywords

    def _few_values(self, table: str, column: str, rows: int) -> str:
        name = identifier(column)
        found = self._connection.execute(
            f"SELECT DISTINCT {name} FROM (SELECT {name} FROM {table} LIMIT {SAMPLED}) "
            f"WHERE {name} IS NOT NULL ORDER BY 1 LIMIT {MOST_LISTED + 1}"
        ).fetchall()
        values = [shown(value) for (value,) in found]
        if not 0 < len(values) <= min(MOST_LISTED, rows - 1):
            return ""
        is_short = max(map(len, values)) <= LONGEST_LISTED
        return f" (such as {', '.join(map(literal, values))})" * is_short
