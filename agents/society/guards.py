"""Detects the failures that show in a message's form: wrong labels, and repetition.

Whether a solution only promises or thanks depends on its meaning, so a model judges that.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from agents.society.message_format import (
    ends_with_next_request,
    find_label,
    is_task_done,
    read_instruction,
    read_solution,
    without_code,
)
from agents.society.record import Ending, Round

SHORTEST_REPEAT = 4  # words; "Yes" and "42" may well answer two questions


def user_fault(message: str, earlier: Sequence[Round]) -> Ending | None:
    instruction = read_instruction(message)
    if not instruction.is_labelled and (
        find_label("solution", message) or ends_with_next_request(message)
    ):
        return Ending.ROLE_FLIP
    if not (instruction.is_labelled and words(instruction.text)):
        return Ending.NO_INSTRUCTION
    asked = words(instruction.text, instruction.input)
    if _repeats_one_sentence(instruction.text) or any(
        asked == words(r.instruction, r.input) for r in earlier
    ):
        return Ending.REPETITION
    return None


def assistant_fault(message: str, asked: str, earlier: Sequence[Round]) -> Ending | None:
    instruction, solution = read_instruction(asked), read_solution(message)
    if not solution.strip(" .…"):
        return Ending.EMPTY_PROMISE
    said, copy = words(solution), read_instruction(solution)
    orders = words(instruction.text), words(instruction.text, instruction.input)
    if said in orders or (copy.is_labelled and words(copy.text, copy.input) in orders):
        return Ending.INSTRUCTION_ECHOED
    label = find_label("instruction", solution)
    if (label and not label.start()) or (is_task_done(solution) and len(said) == 1):
        return Ending.ROLE_FLIP
    is_old = len(said) >= SHORTEST_REPEAT and any(said == words(r.solution) for r in earlier)
    return Ending.REPETITION if is_old or _repeats_one_sentence(solution) else None


def words(*texts: str) -> list[str]:
    """Lists the words and arithmetic signs of the texts, without case or punctuation."""
    return re.findall(r"\w+|[<>=+/%^&|]|(?<=[\d ])[-*](?=[\d ])", " ".join(texts).casefold())


def _repeats_one_sentence(text: str) -> bool:
    """Whether most of a message is one sentence, over and over."""
    parts = list(filter(None, map(words, re.split(r"(?<=[.!?])\s|\n", without_code(text)))))
    runs = [len(list(run)) for part, run in groupby(parts) if len(part) >= SHORTEST_REPEAT]
    return max(runs, default=0) >= max(3, len(parts) * 0.6)
