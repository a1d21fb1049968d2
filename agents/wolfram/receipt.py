"""An answer in one short line, which the agent that asked shows under its own answer."""

import re

from agents.wolfram.answer import Answer

LONGEST_NUMBER = 60  # digits
LONGEST_PART = 145  # characters, so that three parts fit in a receipt
LONG_DIGITS = re.compile(rf"(\.?)(\d{{{LONGEST_NUMBER + 1},}})")
CUT = " … (cut short)"


def receipt(answer: Answer) -> str:
    read = _short(answer.input)
    if answer.result is None:
        return f"not worked out: {read}"
    result, detail = _short(answer.result), _short(answer.detail)
    if answer.kind == "claim":
        return f"{read} is {result}" + (f": {detail}" if detail else "")
    if answer.kind == "value" and "=" not in read:
        return f"{read} {result}" if result.startswith("≈") else f"{read} = {result}"
    joint = " " if read.endswith("?") else ": "
    return read + joint + result + (f" ({detail})" if detail else "")


def _short(text: str) -> str:
    """On one line. Whatever is left out is marked, and no number is cut off at its end."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    text = LONG_DIGITS.sub(_abridged, "; ".join(filter(None, lines)))
    if len(text) <= LONGEST_PART:
        return text
    # A number reaches as far as its power of ten, or the note of how long it is.
    gaps = re.finditer(r"(?<!×) (?!× 10\^|\(\d+ d|digits\)|decimals\))", text)
    end = max((gap.start() for gap in gaps if gap.start() <= LONGEST_PART), default=0)
    return (text[:end] + CUT).strip()


def _abridged(found: re.Match[str]) -> str:
    point, digits = found.groups()
    length = f"{len(digits)} {'decimals' if point else 'digits'}"
    return f"{point}{digits[:20]}…{digits[-10:]} ({length})"
