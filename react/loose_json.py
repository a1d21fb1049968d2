"""Finds the JSON in a model's output.

Small slips are repaired, but output that was cut off is not.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import json_repair

DEEPEST = 12
LONGEST_REPAIR = 20_000  # json_repair is slower than linear

_OPENING = re.compile(r"""\{\s*(?:["'“]|\w+\s*:|//)""")
# A string, even an unclosed one, or a bracket. An apostrophe opens one only where a value starts.
_PIECE = re.compile(
    r""" "(?:[^"\\]|\\.)*+"? | (?<=[{\[:,])\s*+'(?:[^'\\]|\\.|'(?=\w))*+'? | [{}\[\]] """,
    re.VERBOSE | re.DOTALL,
)
# Unquoted, 1,250 or 6*7 is not JSON, and a repair would keep only a part of it.
_BARE_VALUE = re.compile(
    r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+'
        | (?<=:)\s*+(?P<bare>[-(\d](?:[^,"'}\n]|,\d)*+) """,
    re.VERBOSE | re.DOTALL,
)
# JSON would read the \t of \times as a tab, and stumble over \sqrt.
_LATEX = re.compile(r"\\\\|\\(?=times|text|tan\b|theta|frac|boxed|binom|right|neq|[^\"'/bfnrtu])")


class Unreadable(ValueError):
    """The message is for the model."""


def objects(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each top-level object, after the text that precedes it. Numbers keep their spelling."""
    position = 0
    while opening := _OPENING.search(text, position):
        end = _end_of_object(text, opening.start())
        yield text[position : opening.start()], _parse(text[opening.start() : end])
        position = end


def _end_of_object(text: str, start: int) -> int:
    depth = 0
    for piece in _PIECE.finditer(text, start):
        depth += (piece[0] in "{[") - (piece[0] in "}]")
        if depth > DEEPEST:
            raise Unreadable("Your JSON is nested too deeply.")
        if depth == 0:
            return piece.end()
    raise Unreadable("Your JSON was cut off or left unclosed. Write it again, more briefly.")


def _parse(source: str) -> dict[str, Any]:
    source = _LATEX.sub(r"\\\\", source)
    try:
        value = json.loads(
            source, strict=False, parse_int=str, parse_float=str, object_pairs_hook=_first_wins
        )
    except ValueError:
        quoted = _BARE_VALUE.sub(lambda m: json.dumps(m["bare"]) if m["bare"] else m[0], source)
        value = json_repair.loads(quoted) if len(source) <= LONGEST_REPAIR else None
    if not isinstance(value, dict):
        raise Unreadable("Your reply is not valid JSON.")
    return value


def _first_wins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key that comes again belongs to a later step, which the model has only imagined."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields.setdefault(key, value)
    return fields
