"""What another program gave as its result, in a form and a length that suit a reply."""

import json
from collections.abc import Iterator
from contextlib import suppress

from parley.replies import File

LONGEST_TEXT = 8000  # characters, since a model may have to read them at every later step


def shortened(text: str) -> tuple[str, list[File]]:
    if len(text) <= LONGEST_TEXT:
        return text, []
    return f"{text[:LONGEST_TEXT]}\n(The rest is in result.txt.)", [
        File("result.txt", text.encode())
    ]


def readable(text: str) -> str:
    """A JSON object as lines of `key: value`, with each number just as it was written."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text, parse_float=str, parse_int=str)
        if value and isinstance(value, dict):
            return "\n".join(_outline(value))
    return text


def _outline(value: dict[str, object] | list[object]) -> Iterator[str]:
    labelled = (
        [(f"{key}:", item) for key, item in value.items()]
        if isinstance(value, dict)
        else [(f"{number}.", item) for number, item in enumerate(value, 1)]
    )
    for label, item in labelled:
        if item and isinstance(item, dict | list):
            yield label
            yield from (f"  {line}" for line in _outline(item))
        else:
            yield f"{label} {item if isinstance(item, str) else json.dumps(item)}"
