"""SQL that reads a column's cells, as long as they are written just like its first ones.

DuckDB's own casts would round 1.5 to 2, and read 007, 0x10 and nan as numbers.
"""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from .columns import LARGEST_DECIMAL, Column, point_of
from .names import identifier, literal
from .numbers import PLAIN

DATE_FORMATS = [f"%{a}{gap}%{b}{gap}%Y" for a, b in ("dm", "md") for gap in "./-"]
AROUND_DIGITS = re.compile(r"-?([^-\d(.,\\]*)\d[\d.,]*([^-\d).,\\]*)")


class Reading(NamedTuple):
    condition: str
    value: str


def conversion(column: Column, point: str) -> str | None:
    """None if its cells follow no one pattern. The SQL raises an error at a cell that differs."""
    name = identifier(column.name)
    if column.spellings is None:
        return name
    if column.type in ("DATE", "TIMESTAMP"):
        reading = _of_dates(name, column.type, column.spellings)
    else:
        reading = _of_numbers(name, column.type, column.spellings, point)
    if not reading:
        return None
    value = f"{reading.value}::{column.type}"
    return f"CASE WHEN NOT {reading.condition} THEN error('untidy') ELSE {value} END AS {name}"


def _of_dates(name: str, type: str, spellings: Mapping[str, str]) -> Reading | None:
    if all(cell == spelling for cell, spelling in spellings.items()):
        return Reading(f"strlen({name}) = {10 if type == 'DATE' else 19}", name)
    formats = [each for each in DATE_FORMATS if _explains(each, spellings)]
    if len(formats) != 1:
        return None
    value = f"strptime({name}, '{formats[0]}')"
    return Reading(_matches(name, r"\d\d?\D\d\d?\D[1-9]\d{3}"), value)


def _explains(format: str, spellings: Mapping[str, str]) -> bool:
    try:
        return all(str(datetime.strptime(c, format).date()) == day for c, day in spellings.items())
    except ValueError:
        return False


def _of_numbers(name: str, type: str, spellings: Mapping[str, str], point: str) -> Reading | None:
    is_unambiguous = point == "." or type in ("BIGINT", "DECIMAL(18,1)", "DECIMAL(18,2)")
    is_plain = is_unambiguous and all(map(PLAIN.fullmatch, spellings))
    if type == "DOUBLE":
        return Reading(f"isfinite({name}::DOUBLE)", name) if is_plain else None
    decimals = 0 if type == "BIGINT" else int(type[-2])
    whole = rf"0|[1-9]\d{{0,{len(str(LARGEST_DECIMAL)) - 2 if decimals else 17}}}"
    fraction = rf"\d{{1,{decimals}}}" if decimals else "0{1,2}"
    if is_plain:
        return Reading(_matches(name, rf"-?({whole})(\.{fraction})?"), name)
    found = AROUND_DIGITS.fullmatch(next(iter(spellings)))
    if not (found and (point := point_of(spellings))):
        return None
    (before, after), group = found.groups(), "," if point == "." else "."
    digits = rf"({whole}|[1-9]\d{{0,2}}([{group}]\d{{3}}){{1,3}})([{point}]{fraction})?"
    pattern = rf"-?\Q{before}\E{digits}\Q{after}\E"
    value = name
    for old, new in [(before, ""), (after, ""), (group, ""), (point, ".")]:
        value = f"replace({value}, {literal(old)}, '{new}')" if old else value
    return Reading(_matches(name, pattern), value)


def _matches(name: str, pattern: str) -> str:
    return f"regexp_full_match({name}, {literal(pattern)})"
