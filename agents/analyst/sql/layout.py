"""Finds a table's header, among a title above it, a row of groups and a row of units."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .dates import read_date
from .grids import Grid, Row
from .numbers import read_number

LOOKED_AT = 200  # rows
LONGEST_PREAMBLE = 20
YEARS = range(1800, 2200)
LONGEST_QUOTED = 30


class Layout(NamedTuple):
    head: set[tuple[str, ...]]  # the header's cells and the title's, which each page may repeat
    names: list[str]
    units: list[str]
    body: list[Row]
    notes: list[str]


def lay_out(grid: Grid) -> Layout:
    start = 0 if grid.has_header else header_at(grid.rows[:LOOKED_AT])
    above, first, body = grid.rows[:start], grid.rows[start], grid.rows[start + 1 :]
    width = max(len(row.cells) for row in grid.rows[start:])
    header, units = padded(first, width), [""] * width
    notes = [f"The header is row {first.number}."] * bool(above)
    if sum(filled(row) > 1 for row in above) > 1:
        notes.append(f"I left out {rows_named(above)}, above it.")
    figures = figure_columns(body[:LOOKED_AT])
    if grid.has_header:
        pass
    elif _is_data(header, figures):
        header, body = [""] * width, [first, *body]
        notes = [f"Row {first.number} looks like data, so I took the table to have no header."]
    elif len(body) > 1 and _is_units(padded(body[0], width), figure_columns(body[1:LOOKED_AT])):
        units = [cell.strip("()[]") for cell in padded(body[0], width)]
        notes.append(f"Row {body.pop(0).number} has units, and is not data.")
    if above and above[-1].number == first.number - 1:
        header = _with_groups(header, padded(above[-1], width))
    longer = [row for row in body if len(row.cells) > len(first.cells)]
    if longer and any(header) and len(longer) < len(body) / 2:
        notes.append(
            f"There are more cells than the header has in {rows_named(longer)}. "
            "A separator within a cell may have moved them."
        )
    head = {row.cells for row in [*above, first] if any(header)}
    return Layout(head, _unique(header), units, body, notes)


def padded(row: Row, width: int) -> list[str]:
    return [*row.cells[:width], *[""] * (width - len(row.cells))]


def is_figure(cell: str) -> bool:
    return bool(cell and (read_number(cell) or read_date(cell)))


def figure_columns(rows: Sequence[Row]) -> set[int]:
    """The columns in which most cells are numbers or dates."""
    votes: Counter[int] = Counter()
    for row in rows:
        for at, cell in enumerate(row.cells):
            votes[at] += 1 if is_figure(cell) else -bool(cell)
    return {at for at, count in votes.items() if count > 0}


def rows_named(rows: Sequence[Row], most: int = 5) -> str:
    numbers = ", ".join(str(row.number) for row in rows[:most])
    more = f" and {len(rows) - most:,} more" * (len(rows) > most)
    return f"row{'s' * (len(rows) > 1)} {numbers}{more}"


def quoted(cell: str) -> str:
    """As code, so that a file's text can pose as nothing else."""
    text = " ".join(cell.replace("`", "'").split())
    return f"`{text[:LONGEST_QUOTED]}{'…' * (len(text) > LONGEST_QUOTED)}`"


def filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def is_words(row: Row) -> bool:
    return not any(map(is_figure, row.cells))


def header_at(rows: Sequence[Row]) -> int:
    """The first row that is about as wide as the table, and is not followed by a better header."""
    width = sorted(map(filled, rows))[len(rows) * 3 // 4]
    figures = figure_columns(rows[len(rows) // 2 :])
    for at, (row, below) in enumerate(pairwise(rows[:LONGEST_PREAMBLE])):
        is_header_below = is_words(below) and filled(below) >= width and at + 2 < len(rows)
        is_apart = below.number > row.number + 1
        names = len(set(row.cells) - {""})  # a merged cell is repeated
        is_corner_empty = names == width - 1 and not row.cells[0]
        if names > width / 2 and not _is_detail(rows[at:], width, figures):
            has_gaps = names < width and not is_corner_empty
            if not (is_header_below and figures and (has_gaps or is_apart)):
                return at
    return 0


def _is_detail(rows: Sequence[Row], width: int, figures: set[int]) -> bool:
    """Whether the first row is one of a few, such as "Exported, 5 May", that stand apart."""
    for at, (row, below) in enumerate(pairwise(rows[:LONGEST_PREAMBLE])):
        if filled(row) > 2:
            return False
        if below.number > row.number + 1 or filled(below) > 2:
            is_header = is_words(below) and filled(below) >= width and at + 2 < len(rows)
            is_table = at > 1 and is_words(rows[0]) and not any(map(is_words, rows[1 : at + 1]))
            return is_header and (filled(below) > 2 or (bool(figures) and not is_table))
    return False


def _is_data(first: Sequence[str], figures: set[int]) -> bool:
    """A header may have years, dates or 1, 2, 3 over its figures, but no other numbers."""
    cells = [first[at] for at in sorted(figures) if first[at]]
    if not cells or not all(map(is_figure, cells)):
        return False
    is_years = all(cell.isdecimal() and len(cell) == 4 and int(cell) in YEARS for cell in cells)
    is_count = len(cells) > 2 and cells == [str(n) for n in range(1, len(cells) + 1)]
    return not (is_years or is_count or (len(cells) > 1 and all(map(read_date, cells))))


def _is_units(cells: Sequence[str], figures: set[int]) -> bool:
    filled = {at: cell for at, cell in enumerate(cells) if cell}
    if any(map(is_figure, cells)) or not figures & filled.keys():
        return False
    is_bracketed = all(cell[0] + cell[-1] in ("()", "[]") for cell in filled.values())
    return is_bracketed or (filled.keys() <= figures and not cells[0])


def _with_groups(header: Sequence[str], groups: Sequence[str]) -> list[str]:
    """A name that is missing or repeated is told apart by the group above it."""
    names, group, counts = [], "", Counter(header)
    for name, above in zip(header, groups, strict=True):
        group = above or group
        needs_group = counts[name] > 1 if name else bool(above)
        names.append(f"{group} {name}".strip() if needs_group else name)
    return names if len(set(groups) - {""}) > 1 else list(header)


def _unique(header: Sequence[str]) -> list[str]:
    """DuckDB ignores the case of names."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column_{number}"
        while name.lower() in names:
            name += f"_{number}"
        names[name.lower()] = name
    return list(names.values())
