"""Takes a text apart without looking inside its brackets."""

import re
from collections.abc import Iterator

OPENING, CLOSING = "([{", ")]}"


def outside(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """The matches that are in no bracket, up to a bracket that closes none."""
    depth = 0
    for found in re.finditer(rf"(?P<bracket>[()\[\]{{}}])|{pattern}", text):
        if found["bracket"]:
            depth += 1 if found[0] in OPENING else -1
            if depth < 0:
                return
        elif not depth:
            yield found


def group_end(text: str, start: int) -> int:
    """The place of the bracket that closes the group in which `start` lies, or else the end."""
    depth = 0
    for index in range(start, len(text)):
        depth += (text[index] in OPENING) - (text[index] in CLOSING)
        if depth < 0:
            return index
    return len(text)


def split(pattern: str, text: str) -> list[str]:
    parts, start = [], 0
    for found in outside(pattern, text):
        parts.append(text[start : found.start()])
        start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


def split_list(text: str) -> list[str]:
    """Splits at "and", semicolons and commas, but not between thousands."""
    return split(r",? and |;|,(?!\d{3}\b)|(?<!\d),", text)


def unwrapped(text: str) -> str:
    """Without any brackets that enclose all of it."""
    while text[:1] and text[0] in OPENING and group_end(text, 1) == len(text) - 1:
        text = text[1:-1].strip()
    return text


def as_call(name: str, text: str) -> list[str] | None:
    """The arguments, if all of the text is one call such as diff(x^2, x). `name` is a pattern."""
    found = re.match(rf"(?:{name}) ?[(\[]", text, re.IGNORECASE)
    if not found or group_end(text, found.end()) != len(text) - 1:
        return None
    return split(",", text[found.end() : -1])
