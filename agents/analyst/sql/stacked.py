"""Parts the tables that stand one under another on a sheet, with empty rows between them."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from .grids import Grid, Row
from .layout import figure_columns, filled, header_at, is_words

SAMPLED = 20  # rows on each side of a gap
LONGEST_TITLE = 2  # rows
SURELY_A_TABLE = 5  # rows under a header. Fewer may be details, such as "Exported, 5 May"


def tables_in(grid: Grid) -> list[Grid]:
    """The first has the sheet's notes."""
    rows, starts = grid.rows, [0]
    for at, (above, row) in enumerate(pairwise(rows), 1):
        if row.number > above.number + 1 and not grid.has_header:
            earlier = rows[starts[-1] : min(at, starts[-1] + SAMPLED)]
            if _begins_table(rows[at : at + SAMPLED], earlier):
                starts.append(at)
    return [
        grid._replace(rows=rows[start:end], notes=() if start else grid.notes)
        for start, end in pairwise([*starts, len(rows)])
    ]


def title_of(grid: Grid) -> str:
    return max(grid.rows[0].cells) if _is_title(grid.rows[0]) else ""


def _is_title(row: Row) -> bool:
    return len(set(row.cells) - {""}) == 1 and is_words(row)


def _begins_table(rows: Sequence[Row], earlier: Sequence[Row]) -> bool:
    """`earlier` is the top of the table above. "Bo, absent" is no header, and nor is a new page."""
    titles = list(takewhile(_is_title, rows[:LONGEST_TITLE]))
    header, *body = _up_to_a_gap(rows[len(titles) :]) or rows[:1]
    if not body or filled(header) < 2 or not is_words(header):
        return False
    start = header_at(earlier)
    old_header, old_body = earlier[start], earlier[start + 1 :]
    if not _is_table(old_header, old_body):
        return False
    if header.cells == old_header.cells:
        return bool({row.cells for row in titles} - {row.cells for row in earlier})
    if min(len(header.cells), len(body[0].cells)) > max(len(row.cells) for row in earlier):
        return True
    figures, old_figures = figure_columns(body), figure_columns(old_body)
    names = {cell for at, cell in enumerate(header.cells) if at in figures | old_figures}
    names -= {"", *(cell for row in [*old_body, *body] for cell in row.cells)}
    shares_a_name = bool(set(header.cells) & set(old_header.cells) - {""})
    return len(names) > (0 if titles or shares_a_name or figures != old_figures else 1)


def _up_to_a_gap(rows: Sequence[Row]) -> list[Row]:
    return [row for at, row in enumerate(rows) if row.number == rows[0].number + at]


def _is_table(header: Row, body: Sequence[Row]) -> bool:
    least = SURELY_A_TABLE if not is_words(header) else 1 if filled(header) > 2 else 2
    return filled(header) > 1 and len(body) >= least
