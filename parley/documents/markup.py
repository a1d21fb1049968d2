"""How what a person sees on the page is written as text."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

RAISED, LOWERED, STRUCK = "^", "_", "~~"
SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
PICTURES = "its pictures"
WHOLE_NUMBER = re.compile(r"[-−]?\d+")
SAME_ON_THE_LINE = ("st", "nd", "rd", "th", "®", "™", "©", "°", "*")


class Run(NamedTuple):
    """Text in one style."""

    text: str
    shift: str = ""  # RAISED or LOWERED
    emphasis: str = ""  # the Markdown that opens it, such as STRUCK


def joined(runs: Iterable[Run]) -> str:
    """Editors split a word into runs at will, so neighbours in the same style are marked as one."""
    parts = []
    for emphasis, alike in groupby((run for run in runs if run.text), lambda run: run.emphasis):
        text = "".join(
            shifted("".join(run.text for run in level), shift)
            for shift, level in groupby(alike, lambda run: run.shift)
        )
        parts.append(_between(emphasis, text, emphasis[::-1]))
    return "".join(parts)


def shifted(text: str, shift: str) -> str:
    """Gives 10^4, H_2O and e^(x+1)."""
    if not shift or (shift == RAISED and text.strip() in SAME_ON_THE_LINE):
        return text
    if WHOLE_NUMBER.fullmatch(text.strip()):
        return _between(shift, text, "")
    return _between(f"{shift}(", text, ")")


def one_line(text: str) -> str:
    return " ".join(text.split())


def table(rows: Sequence[Sequence[str]]) -> str:
    """In Markdown. A merged cell's text is given in each place that the cell covers."""
    if not any(map(any, rows)):
        return ""
    first, *rest = [[one_line(cell).replace("|", r"\|") for cell in row] for row in rows]
    width = max(map(len, rows))
    lines = [first + [""] * (width - len(first)), ["---"] * width, *rest]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def comment(text: str, author: str, time: str, subject: str = "") -> str:
    """`time` is in ISO form. Any of the last three may be empty."""
    on, by = subject and f" on {subject}", author and f" by {author}"
    at = time and f", {time[:16].replace('T', ' ')}"
    return f"Comment{on}{by}{at}: {one_line(text)}"


def _between(opening: str, text: str, closing: str) -> str:
    """Spaces at either end stay outside."""
    if not opening or not (core := text.strip()):
        return text
    return text.replace(core, f"{opening}{core}{closing}", 1)
