"""The process that holds one request's tables. Once they are loaded, it can reach nothing else."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from parley.errors import CallFailed
from parley.replies import LARGEST_FILE
from parley.worker_loop import serve

from .loading import Loader
from .names import identifier
from .records import MOST_MEMORY, Answer
from .results import Rows, as_csv, as_markdown, as_workbook, fits_a_message, on_one_line

MOST_CELLS_SAVED = 250_000
LONGEST_ERROR = 600
OUT_OF_MEMORY = f"The query needs more than my {MOST_MEMORY >> 30} GiB of memory."
CLOSED = "SQL cannot reach files, the network, extensions or settings here. Use the tables' names."
SETTINGS: dict[str, Any] = {
    "memory_limit": f"{MOST_MEMORY}B",
    "threads": 2,
    "temp_directory": "",  # or it would spill to the disk
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
}
LOCKS = """
    SET python_enable_replacements = false;
    SET TimeZone = 'UTC';
    SET enable_external_access = false;
    SET disabled_filesystems = 'LocalFileSystem';
    SET lock_configuration = true;
"""


class Tables:
    def __init__(self, files: list[tuple[str, str, str]]) -> None:
        """Each file is a name, a format and a path."""
        self._connection = duckdb.connect(config=SETTINGS)
        loader = Loader(self._connection)
        for name, format, path in files:
            loader.load(name, format, Path(path))
        self._connection.execute(LOCKS)
        self._loaded, self._need_quotes = loader.loaded, sorted(loader.need_quotes)

    def describe(self) -> Answer:
        return self._loaded

    def query(self, sql: str, attach: str | None) -> Answer:
        names, rows = self._fetch(sql, lambda width: MOST_CELLS_SAVED // width + 1)
        answer = Answer(rows=len(rows), text=as_markdown(names, rows))
        if len(rows) * len(names) > MOST_CELLS_SAVED:
            rows = rows[:-1]
            answer.rows -= 1
            answer.notes.append(f"The result is too long, so I took its first {len(rows):,} rows.")
        if attach or not fits_a_message(names, rows):
            answer.ending = attach or "xlsx"
            answer.file = (as_csv if attach == "csv" else as_workbook)(names, rows)
            if len(answer.file) > LARGEST_FILE:
                raise CallFailed("The result is larger than 10 MiB. Select less of it.")
        answer.line = on_one_line(rows)
        answer.is_one_value = len(rows) == len(names) == 1 and answer.line is not None
        return answer

    def chart(self, sql: str, kind: str, title: str) -> Answer:
        from parley.charts.drawing import draw, has_letters  # slow to import

        from .plots import MOST_ROWS, chart_of

        names, rows = self._fetch(sql, lambda _: MOST_ROWS[kind] + 1)
        chart, table, left_out = chart_of(kind, title, names, rows)
        notes = [f"The chart leaves out {left_out:,} with no value."] * bool(left_out)
        labels = [title, *names, *(each.label for each in chart.panels[0].series), *chart.x]
        if not all(has_letters(each) for each in labels if isinstance(each, str)):
            notes.append("My font lacks some letters, so their labels are numbered or left out.")
        return Answer([], notes, len(rows) - left_out, table, file=draw(chart), ending="png")

    def quoting_in(self, sql: str) -> str:
        """Goes with a syntax error, since DuckDB's own words do not name its usual cause."""
        names = [identifier(name) for name in self._need_quotes if name.lower() in sql.lower()]
        return f"\nThese names always need their double quotes: {', '.join(names)}" * bool(names)

    def _fetch(self, sql: str, most_rows: Callable[[int], int]) -> tuple[list[str], Rows]:
        """Of the last statement. Changes are undone, so that each receipt stands on its own."""
        statements = self._connection.extract_statements(sql)
        if any(each.type == duckdb.StatementType.TRANSACTION for each in statements):
            raise CallFailed("Changes last for one query, so leave out BEGIN and COMMIT.")
        try:
            self._connection.begin()
            result = self._connection.execute(sql)
            if not (result and result.description):
                raise CallFailed("There is no query in that.")
            names = [name for name, *_ in result.description]
            return names, result.fetchmany(most_rows(len(names)))
        finally:
            with suppress(duckdb.Error):
                self._connection.rollback()


def set_up(files: list[tuple[str, str, str]]) -> Callable[..., Answer]:
    if sys.platform == "linux":  # DuckDB does not count all that it allocates
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (2 * MOST_MEMORY, 2 * MOST_MEMORY))
    gc.disable()  # it would search millions of rows for cycles, again and again
    tables = Tables(files)

    def answer(method: str, *arguments: Any) -> Answer:
        try:
            found: Answer = getattr(tables, method)(*arguments)
            return found
        except (MemoryError, duckdb.OutOfMemoryException):
            refusal = OUT_OF_MEMORY
        except duckdb.PermissionException:
            refusal = CLOSED
        except duckdb.ParserException as error:
            refusal = f"{str(error)[:LONGEST_ERROR]}{tables.quoting_in(arguments[0])}"
        except duckdb.CatalogException as error:
            names = ", ".join(table.name for table in tables.describe().tables) or "none"
            refusal = f"{str(error)[:LONGEST_ERROR]}\nThe tables here: {names}"
        except (duckdb.Error, ArithmeticError, ValueError) as error:
            refusal = str(error)[:LONGEST_ERROR]
        raise CallFailed(refusal)

    return answer


if __name__ == "__main__":
    serve(set_up)
