"""The grammar of units."""

import re

from agents.wolfram.engine.notation.cursor import Cursor
from agents.wolfram.engine.notation.tokens import tokenize
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.unit_names import Units, unit_named


def parse_units(text: str) -> Units | None:
    try:
        cursor = Cursor(tokenize(text, None, has_units=True))
        units = read_units(cursor) if cursor.sees("unit") else None
        cursor.finish()
    except Refusal:
        return None
    return units


def read_units(cursor: Cursor) -> Units:
    """Parses a compound unit such as km/h, kg m/s^2 or J/(mol K)."""
    units: Units = {}
    direction, is_bracketed = 1, False
    while True:
        named = unit_named(cursor.take().text) or {}
        power = direction * _power(cursor)
        for unit, count in named.items():
            units[unit] = units.get(unit, 0) + count * power
        if is_bracketed and cursor.accept(")"):
            is_bracketed = False
        if cursor.sees("/", "(", "unit") and not is_bracketed:
            cursor.at += 2
            direction, is_bracketed = -1, True
        elif cursor.sees("/", "unit") or cursor.sees("per", "unit"):
            cursor.take()
            direction = -1
        elif cursor.sees("·", "unit") or (cursor.sees("*", "unit") and not cursor.peek().spaced):
            cursor.take()
        elif not cursor.sees("unit") or cursor.sees("in"):
            if is_bracketed:
                raise cursor.unexpected()
            return {unit: count for unit, count in units.items() if count}


def _power(cursor: Cursor) -> int:
    ahead = "".join(cursor.peek(index).text + " " for index in range(5))
    if not (found := re.match(r"\^ (?:(- )?(\d) |\( (- )?(\d) \) )", ahead)):
        return 1
    cursor.at += found[0].count(" ")
    return (-1 if "-" in found[0] else 1) * int(found[2] or found[4])
