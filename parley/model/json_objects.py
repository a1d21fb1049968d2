"""Finds the JSON in a model's output.

Small slips are repaired, but output that was cut off is not.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import json_repair

from parley.model.backslashes import escape_latex, may_become_command
from parley.text import clean_json

DEEPEST = 12
LONGEST_REPAIR = 20_000  # json_repair is slower than linear

_OPENING = re.compile(r"""\{\s*(?:["'“]|\w+\s*:|//)""")
# A string, even an unclosed one, or a bracket. An apostrophe opens one only where a value starts.
_PIECE = re.compile(
    r""" "(?>[^"\\]|\\.)*+"? | (?<=[{\[:,])\s*+'(?>[^'\\]|\\.|'(?=\w))*+'? | [{}\[\]] """,
    re.VERBOSE | re.DOTALL,
)
# Unquoted, 1,250 or 6*7 is not JSON, and a repair would keep only a part of it.
_BARE_VALUE = re.compile(
    r""" "(?>[^"\\]|\\.)*+" | '(?>[^'\\]|\\.)*+'
        | (?<=:)\s*+(?P<bare>[-(\d](?>[^,"'}\n]|,\d)*+) """,
    re.VERBOSE | re.DOTALL,
)
_BEFORE_STRING = re.compile(r"""\s*+:(?=\s*+["'])""")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_CONTROLS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_LAST_ESCAPE = re.compile(r"\\\\|\\(?!u[0-9a-fA-F]{4})(?P<word>[a-zA-Z]++|u[0-9a-fA-F]{1,3})\Z")
_HALF_CODE = re.compile(r"u[0-9a-fA-F]{0,3}")
_AS_WRITTEN = json.JSONDecoder(strict=False, parse_constant=str)


class Unreadable(ValueError):
    """The message is for the model."""


def objects(text: str, strict: bool = False) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each top-level object, after the text that precedes it. Raises Unreadable.

    A number is given as text, in its own spelling. With `strict`, which is for typed arguments and
    for calls that change things, it is a number, and nothing is repaired.
    """
    position, parse = 0, _parse_strictly if strict else _parse
    while opening := _OPENING.search(text, position):
        end = _end_of_object(text, opening.start())
        yield text[position : opening.start()], parse(text[opening.start() : end])
        position = end


def object_with(text: str, key: str) -> dict[str, Any]:
    """The first top-level object that has the key, or an empty one if none can be read."""
    with suppress(Unreadable):
        return next((found for _, found in objects(text) if key in found), {})
    return {}


def value_at(text: str, start: int = 0) -> tuple[Any, int]:
    """The value that begins there, and where it ends. Nothing is repaired. Raises Unreadable."""
    try:
        return _AS_WRITTEN.raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"That is not valid JSON: {error}.") from None


def unfinished_string(text: str, key: str) -> str | None:
    """The value so far of the first string with this key, in JSON that may not have ended.

    The key may be in any case and at any depth. None means that its string has not begun. As the
    text grows, the value only grows at its end, since an escape that is in doubt is held back.
    """
    position = depth = 0
    while True:
        if depth == 0:
            if not (opening := _OPENING.search(text, position)):
                return None
            position = opening.start()
        if not (piece := _PIECE.search(text, position)):
            return None
        position = piece.end()
        depth += (piece[0] in "{[") - (piece[0] in "}]")
        is_key = piece[0].lstrip()[1:-1].casefold() == key.casefold()
        colon = is_key and _BEFORE_STRING.match(text, position)
        if colon and (value := _PIECE.search(text, colon.end())):
            return _decode(value[0].lstrip())


def _decode(string: str) -> str:
    """The string has its opening quote, and may lack its closing one."""
    quote, body = string[0], string[1:]
    is_closed = _ESCAPE.sub("_", body).endswith(quote)
    if is_closed:
        body = body[:-1]
    else:
        body = _LAST_ESCAPE.sub(
            lambda m: "" if m["word"] and _is_in_doubt(m["word"]) else m[0], body
        )
    value = _ESCAPE.sub(
        lambda m: chr(int(m[1], 16)) if m[1] else _CONTROLS.get(m[2], m[2]),
        escape_latex(quote + body)[1:],
    )
    if not is_closed and "\ud800" <= value[-1:] <= "\udbff":
        value = value[:-1]
    return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _is_in_doubt(word: str) -> bool:
    return bool(_HALF_CODE.fullmatch(word)) or (word.isalpha() and may_become_command(word))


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
    source = escape_latex(source)
    try:
        value = json.loads(
            source, strict=False, parse_int=str, parse_float=str, object_pairs_hook=_first_wins
        )
    except ValueError:
        quoted = _BARE_VALUE.sub(lambda m: json.dumps(m["bare"]) if m["bare"] else m[0], source)
        value = json_repair.loads(quoted) if len(source) <= LONGEST_REPAIR else None
    if not isinstance(value, dict):
        raise Unreadable("Your reply is not valid JSON.")
    fields: dict[str, Any] = clean_json(value)
    return fields


def _parse_strictly(source: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = _AS_WRITTEN.decode(source)
        json.dumps(fields, ensure_ascii=False).encode()  # half an emoji could not be sent on
    except ValueError as error:
        raise Unreadable(f"That is not valid JSON: {error}.") from None
    return fields


def _first_wins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key that comes again belongs to a later step, which the model has only imagined."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        fields.setdefault(key, value)
    return fields
