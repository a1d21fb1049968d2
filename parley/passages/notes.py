"""Reads a text that does not fit a model in parts, and has the model take notes on each."""

import json
from collections.abc import Iterable, Sequence

from parley.budget import Budget
from parley.completions import turn
from parley.model import Model
from parley.model.tokens import estimate_text
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "notes.jinja")
MOST_PARTS = 12
LONGEST_NOTES = 2000  # tokens, for one part
KEPT_FOR_THE_ANSWER = 0.3  # of the request's time, tokens and money


def in_parts(lines: Iterable[str], room: int) -> list[list[str]]:
    """In order, with at most so many tokens in a part."""
    parts: list[list[str]] = [[]]
    size = 0
    for line in lines:
        tokens = estimate_text(line) + 1
        if (size := size + tokens) > room and parts[-1]:
            parts.append([])
            size = tokens
        parts[-1].append(line)
    return parts


async def take_notes(
    parts: Sequence[Sequence[str]], question: str, model: Model, budget: Budget, room: int
) -> list[str]:
    """On as many of the first parts as the limits allow. Together they fit in `room` tokens."""
    parts, notes, at_first = parts[:MOST_PARTS], list[str](), budget.share_left
    longest = min(LONGEST_NOTES, room * 3 // 4 // len(parts))

    async def may_go_on() -> bool:
        for_a_part = (at_first - budget.share_left) / len(notes)
        return budget.share_left - for_a_part > KEPT_FOR_THE_ANSWER

    for part in parts:
        if notes and not await budget.journal.once("another part", may_go_on):
            break
        asked = json.dumps({"Text": part, "Question": question}, ensure_ascii=False)
        messages = [turn("system", PROMPT.render()), turn("user", asked)]
        notes.append((await model.complete(messages, budget, max_tokens=longest)).text.strip())
    return notes
