"""What the worker tells the bot, and its limits."""

from dataclasses import dataclass, field

MOST_CELLS = 10_000_000  # of one file
MOST_COLUMNS = 1000
MOST_TABLES = 30
MOST_MEMORY = 2**30  # bytes, for DuckDB


@dataclass(frozen=True)
class Table:
    name: str
    source: str  # the file, and the sheet if there are several
    rows: int
    columns: list[str]  # each with its name, its type, and any unit or few values that it has
    first_rows: str
    notes: list[str]  # whatever was set aside or assumed in reading it


@dataclass
class Answer:
    """Each call fills in the parts that it has."""

    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rows: int = 0
    text: str = ""  # the first rows, as a Markdown table
    is_one_value: bool = False
    line: str | None = None  # all of a short result, on one line
    file: bytes = b""
    ending: str = ""  # of that file's name
