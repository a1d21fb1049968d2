"""Gives a column its type, and each of its cells the spelling that DuckDB reads."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import time
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from .dates import DAY_FIRST, EITHER, MONTH_FIRST, read_date
from .layout import quoted
from .numbers import CURRENCY, Number, point_shown, read_number

TEXT = "VARCHAR"
TRIED = 100  # different cells. If none of them is a number or a date, the column is text
FEW_VALUES = 200
# Amounts are exact decimals. Beyond these sizes, DuckDB's product of two would overflow.
MOST_DECIMALS, LARGEST_DECIMAL = 3, 10**12
MOST_QUOTED = 3
DASHES = ("-", "--", "–", "—", "−")  # among numbers or dates, each means an empty cell
DAY_NUMBERS = range(20_000, 60_000)  # as which a spreadsheet keeps the dates of 1954 to 2064

T = TypeVar("T")


@dataclass
class Column:
    name: str
    type: str = TEXT
    spellings: Mapping[str, str] | None = None  # by cell. Any other cell is NULL
    unit: str = ""
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # about its decimal sign, which is told once for the table
    keeps_text: bool = False  # whether its cells are also needed as they were written


def typed(name: str, cells: Sequence[str], rows: Sequence[int], point: str) -> Column:
    """`point` is the table's decimal sign, if that is known."""
    counts = Counter(filter(None, cells))
    for dash in DASHES:
        counts.pop(dash, None)
    column = _as_dates(name, counts) or _as_numbers(name, counts, point)
    if not column:
        return Column(name, notes=near_twins(name, counts))
    if column.spellings and (strays := counts.keys() - column.spellings.keys()):
        found = [(row, cell) for row, cell in zip(rows, cells, strict=True) if cell in strays]
        examples = ", ".join(f"{quoted(cell)} in row {row}" for row, cell in found[:MOST_QUOTED])
        kind = "date" if column.type in ("DATE", "TIMESTAMP") else "number"
        what = f"{len(found):,} cells are" if len(found) > 1 else "1 cell is"
        column.notes.append(f"In {quoted(name)}, {what} not a {kind}, and so empty: {examples}.")
        column.keeps_text = True
    return column


def near_twins(name: str, values: Collection[str]) -> list[str]:
    """A note if two of a few labels look like one, which a grouping would count apart."""
    seen: dict[str, str] = {}
    for value in values if len(values) <= FEW_VALUES else ():
        key = unicodedata.normalize("NFKC", value).casefold().replace("’", "'").rstrip(".")
        if (twin := seen.setdefault(key, value)) != value:
            return [f"{quoted(name)} has both {quoted(twin)} and {quoted(value)}, which differ."]
    return []


def point_of(cells: Iterable[str]) -> str:
    return point_shown([number for cell in cells if (number := read_number(cell))])


def _read_all(counts: Counter[str], read: Callable[[str], T | None]) -> dict[str, T]:
    """Empty unless most cells can be read, or the others are all one mark, such as "n/a"."""
    if not any(map(read, islice(counts, TRIED))):
        return {}
    found = {cell: value for cell in counts if (value := read(cell))}
    is_most = sum(counts[cell] for cell in found) * 2 > counts.total()
    return found if is_most or len(counts) - len(found) == 1 < len(found) else {}


def _as_dates(name: str, counts: Counter[str]) -> Column | None:
    if not (dates := _read_all(counts, read_date)):
        return None
    proofs = {order: cell for cell, each in dates.items() if len(each) == 1 for order in each}
    proofs.pop(EITHER, None)
    if len(proofs) > 1:
        both = f"{quoted(proofs[DAY_FIRST])} and {quoted(proofs[MONTH_FIRST])}"
        return Column(name, notes=[f"{quoted(name)} has dates as both {both}, so it stays text."])
    order = next(iter(proofs), DAY_FIRST)
    moments = {cell: each.get(order) or each[EITHER] for cell, each in dates.items()}
    has_times = any(moment.time() != time() for moment in moments.values())
    spellings = {cell: str(each if has_times else each.date()) for cell, each in moments.items()}
    column = Column(name, "TIMESTAMP" if has_times else "DATE", spellings)
    doubtful = (cell for cell, each in dates.items() if len(set(each.values())) > 1)
    if not proofs and (cell := next(doubtful, None)):
        column.keeps_text = True
        column.notes.append(
            f"In {quoted(name)}, day and month cannot be told apart. I read {quoted(cell)} as "
            f"{moments[cell].day} {moments[cell]:%B}. Tell me if the month comes first."
        )
    return column


def _as_numbers(name: str, counts: Counter[str], point: str) -> Column | None:
    numbers = _read_all(counts, read_number)
    if not numbers or any(each.is_code for each in numbers.values()):
        return None
    units: Counter[str] = Counter()
    for cell, number in numbers.items():
        units[number.unit] += counts[cell]
    if units.pop("", 0) > units.total():  # among bare numbers, "5 k" is not 5
        units = Counter({unit: n for unit, n in units.items() if CURRENCY.fullmatch(unit)})
    if len(units) > 1:
        is_money = any(map(CURRENCY.fullmatch, units))
        mixed = " and ".join(map(quoted, list(units)[:2]))
        return Column(name, notes=[f"{quoted(name)} mixes {mixed}, so it stays text."] * is_money)
    unit = next(iter(units), "")
    numbers = {cell: number for cell, number in numbers.items() if number.unit in ("", unit)}
    (values, doubt), notes = _values(name, numbers, point), []
    if "date" in name.lower() and all(int(each) in DAY_NUMBERS for each in values.values()):
        notes.append(f"{quoted(name)} has numbers, not dates. They may be days since 1899-12-30.")
    bare = (cell for cell, number in numbers.items() if not number.unit and values[cell])
    # Among percentages, 85 is clear and 0.85 is not.
    doubtful = (cell for cell in bare if unit != "%" or abs(values[cell]) <= 1)
    if unit and not CURRENCY.fullmatch(unit) and (odd := next(doubtful, None)):
        notes.append(f"In {quoted(name)}, I read {quoted(odd)} as {quoted(f'{odd} {unit}')}.")
    spellings = {cell: f"{value:f}" for cell, value in values.items()}
    column = Column(name, _number_type(values.values()), spellings, unit, notes, doubt)
    # Sections and versions count on from 1.9 to 1.10.
    twins = (cell for cell in values if cell.endswith(".1") and f"{cell}0" in values)
    if twin := next(twins, None):
        column.keeps_text = True
        notes.append(f"In {quoted(name)}, I read {quoted(twin)} and {quoted(f'{twin}0')} as equal.")
    return column


def _values(
    name: str, numbers: Mapping[str, Number], tables_point: str
) -> tuple[dict[str, Decimal], str]:
    own_point = point_shown(list(numbers.values()))
    point = own_point or tables_point or "."
    values = {cell: number.value(point) for cell, number in numbers.items()}
    doubtful = (cell for cell, number in numbers.items() if number.is_ambiguous)
    cell = None if own_point else next(doubtful, None)
    if not cell or (tables_point == "." and "," not in cell):
        return values, ""
    reading = f"I read {quoted(cell)} in {quoted(name)} as {values[cell].normalize():f}"
    return values, f"The decimal sign is not certain. {reading}, and others like it alike."


def _number_type(values: Collection[Decimal]) -> str:
    decimals = max(-int(value.normalize().as_tuple().exponent) for value in values)
    largest = max(map(abs, values))
    if decimals <= 0 and largest < 2**63:
        return "BIGINT"
    is_small = decimals <= MOST_DECIMALS and largest < LARGEST_DECIMAL
    return f"DECIMAL(18,{decimals})" if is_small else "DOUBLE"
