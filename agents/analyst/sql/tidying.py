"""From a grid of text to typed columns, with a note on all that was set aside or assumed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from .columns import Column, point_of, typed
from .extra_rows import without_extras
from .grids import Grid, Row
from .layout import LOOKED_AT, lay_out, quoted


@dataclass(frozen=True)
class Tidied:
    columns: list[Column]
    cells: list[tuple[str, ...]]  # of each column, as the file has them
    notes: list[str]


def tidied(grid: Grid) -> Tidied:
    layout = lay_out(grid)
    point = point_of(cell for row in layout.body[:LOOKED_AT] for cell in row.cells) or grid.point
    rows, left_out = without_extras(layout, point)
    numbers, blank = [row.number for row in rows], ("",) * len(rows)
    by_column = zip_longest(*(row.cells for row in rows), fillvalue="")
    table = Tidied([], [], [*grid.notes, *layout.notes, *left_out])
    taken = {name.lower() for name in layout.names}
    for at, (name, unit) in enumerate(zip(layout.names, layout.units, strict=True)):
        cells = next(by_column, blank)
        if not any(cells) and name == f"column_{at + 1}":
            if len(table.columns) > 1 and _is_second_table(rows, at + 1):
                table.notes.append(
                    f"{quoted(layout.names[at + 1])} and the columns after it may be a second "
                    "table. I read both as one, so leave out each one's empty rows."
                )
            continue
        column = typed(name, cells, numbers, point)
        column.unit = column.unit or unit
        table.columns.append(column)
        table.cells.append(cells)
        table.notes.extend(column.notes)
        if column.keeps_text and f"{name}_as_written".lower() not in taken:
            table.columns.append(Column(f"{name}_as_written"))
            table.cells.append(cells)
    table.notes.extend([column.doubt for column in table.columns if column.doubt][:1])
    return table


def _is_second_table(rows: Sequence[Row], at: int) -> bool:
    """Whether the columns from `at` on are several, and have other rows than those before them."""
    is_wide = any(all(row.cells[at : at + 2]) and len(row.cells) > at + 1 for row in rows)
    return is_wide and any(len(row.cells) <= at or not any(row.cells[:at]) for row in rows)
