"""Sets aside the rows under a header that are not data: totals, footnotes, the header again."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from .grids import Row
from .layout import LOOKED_AT, Layout, figure_columns, is_figure, padded, quoted, rows_named
from .numbers import read_number

# In RE2's syntax too. A label alone never removes a row from among the data: Total is also a firm.
_TOTAL = (
    "(grand |sub-? ?)?(totals?|totale|totaal|totaux|totales)|sum|suma|soma|somme|summe|summa|gesamt"
    "|gesamtsumme|insgesamt|zwischensumme|razem|итого|всего|合计|合計|总计|합계"
)
_STATISTIC = "(class )?average|avg|mean|median|durchschnitt|mittelwert|moyenne|promedio|média"
LABEL = rf"(^|\s)({_TOTAL}|{_STATISTIC})(\s|:|$)"
ANY_LABEL = re.compile(LABEL, re.IGNORECASE)
BARE_LABEL = re.compile(rf"({_TOTAL}|{_STATISTIC}) ?:?", re.IGNORECASE)
LONGEST_FOOTER = 10  # rows


def without_extras(layout: Layout, point: str) -> tuple[list[Row], list[str]]:
    """The rows of data, and a note on each kind of row that was left out or is in doubt."""
    headers = [row for row in layout.body if row.cells == layout.header]
    rows = [row for row in layout.body if row.cells != layout.header]
    figures = figure_columns(rows[:LOOKED_AT])
    footnotes = _footnotes(rows, figures)
    rows = rows[: len(rows) - len(footnotes)]
    totals, doubtful = _totals(rows, figures, point)
    notes = [
        f"I left out {rows_named(found)} ({quoted(_label(found[0]))}), as {what}."
        for found, what in [(headers, "the header again"), (totals, "totals"), (footnotes, "notes")]
        if found
    ]
    if doubtful:
        notes.append(f"I kept {rows_named(doubtful)} as data, but there may be totals there.")
    left_out = {row.number for row in totals}
    return [row for row in rows if row.number not in left_out], notes


def _label(row: Row) -> str:
    filled = [cell for cell in row.cells if cell]
    return next((cell for cell in filled if not is_figure(cell)), filled[0])


def _footnotes(rows: Sequence[Row], figures: set[int]) -> list[Row]:
    """Single texts at the end, which stand apart from the table or where its figures belong."""
    start = len(rows)
    if max((len(row.cells) for row in rows[:LOOKED_AT]), default=0) > 1:
        for at in range(len(rows) - 1, max(len(rows) - LONGEST_FOOTER, 0), -1):
            cells = rows[at].cells
            if any(cells[:-1]) or is_figure(cells[-1]):
                break
            if rows[at].number > rows[at - 1].number + 1 or len(cells) - 1 in figures:
                start = at
    return list(rows[start:])


def _totals(rows: Sequence[Row], figures: set[int], point: str) -> tuple[list[Row], list[Row]]:
    """The rows that surely are totals, and those that may be."""
    labels = {cell for cell in {c for row in rows for c in row.cells} if ANY_LABEL.search(cell)}
    usual = _always_filled([row for row in rows[:-1][:LOOKED_AT] if labels.isdisjoint(row.cells)])
    footer = len(rows)
    while footer > 1 and not labels.isdisjoint(rows[footer - 1].cells):
        footer -= 1
    totals, doubtful = [], []
    sums = _Sums(rows, figures, point)
    for at, row in enumerate(rows):
        is_labelled = not labels.isdisjoint(row.cells)
        if not (is_labelled or at == len(rows) - 1):
            continue
        has_gaps = not usual <= _always_filled([row])
        is_bare = bool(BARE_LABEL.fullmatch(_label(row)))
        matches = sums.matches(at)
        if is_labelled:
            is_at_end = at >= max(footer, len(rows) - LONGEST_FOOTER)
            stands_out = is_at_end and (has_gaps or _is_only(row, rows))
            adds_up = any(matches) and (has_gaps or stands_out or all(matches))
            is_sure = adds_up or (stands_out and is_bare)
            is_possible = (is_bare and has_gaps) or (stands_out and _label(row) in labels)
        else:
            is_possible = bool(matches) and all(matches) and at > 2
            is_sure = is_possible and has_gaps
        if is_sure:
            totals.append(row)
            sums.skip(at)
        elif is_possible:
            doubtful.append(row)
    return totals, doubtful


def _is_only(row: Row, rows: Sequence[Row]) -> bool:
    """Whether no other row has its label, as others would if "Average" were a grade."""
    label = _label(row)
    return sum(label in each.cells for each in rows) == 1


def _always_filled(rows: Sequence[Row]) -> set[int]:
    width = min((len(row.cells) for row in rows), default=0)
    return {at for at in range(width) if all(padded(row, width)[at] for row in rows)}


class _Sums:
    """Each column's sum down to a row: from the top, and from the last row of totals."""

    def __init__(self, rows: Sequence[Row], figures: set[int], point: str) -> None:
        self._rows, self._figures, self._point = rows, figures, point or "."
        self._next = self._count = 0
        self._whole: dict[int, Decimal] = defaultdict(Decimal)
        self._part: dict[int, Decimal] = defaultdict(Decimal)

    def matches(self, at: int) -> list[bool]:
        """For each number of that row, whether it is such a sum, as far as its digits go."""
        for row in self._rows[self._next : at]:
            self._count += 1
            for column, value in self._numbers(row).items():
                self._whole[column] += value
                self._part[column] += value
        self._next = at
        return [
            self._count > 1
            and any(
                abs(sums[column] - value) * 2 <= Decimal(1).scaleb(max(exponent, -6))
                for sums in (self._whole, self._part)
            )
            for column, value in self._numbers(self._rows[at]).items()
            if value
            for exponent in [int(value.as_tuple().exponent)]
        ]

    def skip(self, at: int) -> None:
        self._next = at + 1
        self._part.clear()

    def _numbers(self, row: Row) -> dict[int, Decimal]:
        return {
            at: number.value(self._point)
            for at in self._figures
            if at < len(row.cells) and (number := read_number(row.cells[at]))
        }
