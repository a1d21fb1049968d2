"""Sets aside the rows under a header that are not data: totals, footnotes, the header again."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import chain, pairwise

from .grids import Row
from .layout import LOOKED_AT, Layout, figure_columns, is_figure, quoted, rows_named
from .numbers import read_number

# In RE2's syntax too. A label alone never removes a row: Total is also a firm, and Sum a surname.
_TOTAL = (
    "totals?|totale|totaal|totaux|totales|sum|suma|soma|somme|summe|summa|gesamt"
    "|gesamtsumme|insgesamt|zwischensumme|razem|итого|всего|合计|合計|总计|합계"
)
_STATISTIC = "(class )?average|avg|mean|median|durchschnitt|mittelwert|moyenne|promedio|média"
_LABELS = f"(grand |sub-? ?)?({_TOTAL})|{_STATISTIC}"
LABEL = rf"(^|\s)({_LABELS})(\s|:|$)"
ANY_LABEL = re.compile(LABEL, re.IGNORECASE)
BARE_LABEL = re.compile(rf"({_LABELS}) ?:?", re.IGNORECASE)
MAY_BE_A_NAME = re.compile(_TOTAL, re.IGNORECASE)
# These count only at the foot of a table.
FOOTER_LABEL = re.compile(
    r"(max|min|maximum|minimum|highest|lowest|count|mode|range|variance|sd"
    r"|(std?\.?|standard) ?dev(iation)?|std)\.? ?:?",
    re.IGNORECASE,
)
LONGEST_FOOTER = 10  # rows
NEARLY = Decimal("0.98")  # of a sum, which a total of rounded figures may be


def without_extras(layout: Layout, point: str) -> tuple[list[Row], list[str]]:
    """The rows of data, and a note on each kind of row that was left out or is in doubt."""
    headers = [row for row in layout.body if row.cells in layout.head]
    rows = [row for row in layout.body if row.cells not in layout.head]
    figures = figure_columns(rows[:LOOKED_AT])
    footnotes = _footnotes(rows, figures)
    rows = rows[: len(rows) - len(footnotes)]
    totals, doubtful = _totals(rows, figures, point)
    notes = [
        sentence.format(f"{rows_named(found)} ({quoted(_label(found[0]))})")
        for found, sentence in [
            (headers, "I left out {}, as the header again."),
            (totals, "I left out {}, as totals."),
            (footnotes, "I left out {}, as notes."),
            (doubtful, "I kept {} as data, but there may be totals there."),
            (_headings(rows, figures), "I kept {} as data, but there may be headings there."),
        ]
        if found
    ]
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


def _headings(rows: Sequence[Row], figures: set[int]) -> list[Row]:
    """Single texts after an empty row, such as "Group B", in a table of figures."""
    return [
        row
        for above, row in pairwise(rows if figures - {0} else [])
        if len(row.cells) == 1 and row.number > above.number + 1 and not is_figure(row.cells[0])
    ]


def _totals(rows: Sequence[Row], figures: set[int], point: str) -> tuple[list[Row], list[Row]]:
    """The rows that surely are totals, and those that may be."""
    counts = Counter(chain.from_iterable(row.cells for row in rows))
    labels = set(filter(ANY_LABEL.search, counts))
    usual = _always_filled([row for row in rows[:-1][:LOOKED_AT] if labels.isdisjoint(row.cells)])
    footer, last = _footer(rows, labels), len(rows) - 1
    totals: list[Row] = []
    doubtful: list[Row] = []
    sums = _Sums(rows, figures, point)
    for at, row in enumerate(rows):
        is_labelled = not labels.isdisjoint(row.cells)
        if not (is_labelled or at >= footer or at == last):
            continue
        label, gaps, matches = _label(row), usual - _always_filled([row]), sums.matches(at)
        is_apart = at > 0 and row.number > rows[at - 1].number + 1
        if is_labelled:
            is_bare = bool(BARE_LABEL.fullmatch(label))
            is_unusual = bool(gaps) or counts[label] == 1  # "Average" may be a grade
            stands_out = at >= footer and is_unusual
            is_like_data = not (is_apart or gaps - figures) and sums.are_far_above(at)
            is_name = is_like_data and bool(MAY_BE_A_NAME.fullmatch(label))
            adds_up = any(matches) and (bool(gaps) or stands_out or all(matches))
            is_sure = adds_up or (stands_out and is_bare and not is_name)
            is_possible = (
                any(matches) or (is_bare and is_unusual) or (stands_out and label in labels)
            )
        elif at >= footer:
            is_sure = totals[-1:] == [rows[at - 1]] or (is_apart and at < last)
            is_possible = is_apart or footer < last
        else:
            is_possible = bool(matches) and all(matches) and at > 2
            is_sure = is_possible and bool(gaps)
        if is_sure:
            totals.append(row)
            sums.skip(at)
        elif is_possible:
            doubtful.append(row)
    return totals, doubtful


def _footer(rows: Sequence[Row], labels: set[str]) -> int:
    """Where the labelled rows at the end begin."""
    start = len(rows)
    while start > max(len(rows) - LONGEST_FOOTER, 1):
        row = rows[start - 1]
        if labels.isdisjoint(row.cells) and not FOOTER_LABEL.fullmatch(_label(row)):
            break
        start -= 1
    return start


def _always_filled(rows: Sequence[Row]) -> set[int]:
    width = min((len(row.cells) for row in rows), default=0)
    return {at for at in range(width) if all(row.cells[at] for row in rows)}


class _Sums:
    """Each column's sum down to a row: from the top, and from the last row of totals."""

    def __init__(self, rows: Sequence[Row], figures: set[int], point: str) -> None:
        self._rows, self._figures = rows, figures
        self._next = self._count = 0
        self._whole: dict[int, Decimal] = defaultdict(Decimal)
        self._part: dict[int, Decimal] = defaultdict(Decimal)

        @cache
        def value(cell: str) -> Decimal:
            return number.value(point or ".") if (number := read_number(cell)) else Decimal(0)

        self._value = value

    def matches(self, at: int) -> list[bool]:
        """For each number of that row, whether it is such a sum, as far as its digits go."""
        passed, self._next = self._rows[self._next : at], at
        self._count += len(passed)
        for column in self._figures:
            cells = [row.cells[column] for row in passed if column < len(row.cells)]
            added = sum(map(self._value, cells))
            self._whole[column] += added
            self._part[column] += added
        return [
            self._count > 1
            and any(
                abs(sums[column] - value) * 2 <= Decimal(1).scaleb(max(exponent, -6))
                for sums in (self._whole, self._part)
            )
            for column, value in self._numbers(at).items()
            for exponent in [int(value.as_tuple().exponent)]
        ]

    def are_far_above(self, at: int) -> bool:
        """Whether the row that was last matched has numbers, all too small to be totals."""
        numbers = self._numbers(at)
        return bool(numbers) and all(
            abs(value) < abs(self._part[column] or self._whole[column]) * NEARLY
            for column, value in numbers.items()
        )

    def skip(self, at: int) -> None:
        self._next = at + 1
        self._part.clear()

    def _numbers(self, at: int) -> dict[int, Decimal]:
        """By column, apart from zeros."""
        cells = enumerate(self._rows[at].cells)
        values = {column: self._value(cell) for column, cell in cells if column in self._figures}
        return {column: value for column, value in values.items() if value}
