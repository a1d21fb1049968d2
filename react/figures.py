"""Finds the figures of an answer that the model came to by itself."""

import re
from collections.abc import Iterable
from decimal import Decimal

from parley.errors import GIVING_UP
from react.loop import OPENING
from react.reading import NUMBER, numbers_in
from react.transcript import Transcript

SCALES = {"%": -2, "percent": -2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
FIGURE = re.compile(rf"(?<![\w.^])({NUMBER.pattern})(?: ?({'|'.join(SCALES)}))?")
LONGEST_ROUNDED = 100  # digits


def unsupported(transcript: Transcript, given: Iterable[str] = ()) -> list[str]:
    """Those of its first sentence that are in no result, even rounded, and were not given."""
    answer = transcript.final_answer
    is_small_talk = not (answer.startswith(OPENING) or numbers_in(transcript.question))
    if answer.startswith(GIVING_UP) or (is_small_talk and not transcript.actions):
        return []
    sources = [transcript.question, *given, *(action.output for action in transcript.actions)]
    known = set(map(Decimal, numbers_in(" ".join(sources))))
    headline = re.split(r"(?<=[.!?])\s|\n", answer)[0]
    return list(
        dict.fromkeys(
            figure[0]
            for figure in FIGURE.finditer(headline)
            if not any(_stands_for(figure, value) for value in known)
        )
    )


def _stands_for(figure: re.Match[str], value: Decimal) -> bool:
    digits = figure[1].replace(",", "")
    if Decimal(digits) == value or len(digits) > LONGEST_ROUNDED:
        return Decimal(digits) == value
    # The zeros that end a whole number may be a rounding, if two other digits are left.
    zeros = min(len(digits) - len(digits.rstrip("0")), max(len(digits) - 2, 0))
    last_place = -len(digits.partition(".")[2]) if "." in digits else zeros
    margin = Decimal(5).scaleb(last_place - 1)
    scaled = value.scaleb(-SCALES.get(figure[2], 0))
    return any(abs(each - Decimal(digits)) <= margin for each in (value, scaled))
