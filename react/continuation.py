"""Joins the parts of an answer that was too long for one reply of the model."""

import re

CONTINUE = "Your reply was cut off. Go on from exactly where it ends, and repeat nothing."
MOST_CONTINUATIONS = 2
LONGEST_LINE = 500  # characters of an unfinished line that are given up for a clean join
LOOP_SAMPLE = 200  # characters


def is_looping(text: str) -> bool:
    """Whether the text ends by repeating itself, so that more of it would only cost more."""
    return len(text) > LOOP_SAMPLE and text.count(text[-LOOP_SAMPLE:]) > 2


def up_to_a_break(text: str) -> str:
    """Without its unfinished last line, or else its last word, which the model writes again."""
    for gap in "\n ":
        if 0 < (end := text.rfind(gap)) > len(text) - LONGEST_LINE:
            return text[: end + 1]
    return text


def joined(beginning: str, rest: str) -> str:
    """A model that goes on inside a code block tends to open the block again."""
    if beginning.count("```") % 2:
        rest = re.sub(r"\A\s*```\w+\n", "", rest)
    return beginning + rest
