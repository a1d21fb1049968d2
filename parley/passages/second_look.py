"""Asks the model again, with only the quotes, whether they answer the question.

Among several passages a small model nearly always finds something to quote. Shown one sentence,
it can tell that this is about something else.
"""

from collections.abc import Sequence

import yaml

from parley.budget import Budget
from parley.completions import few_shot
from parley.memory.words import stems
from parley.model import Model
from parley.prompts import load_prompt

PROMPT = yaml.safe_load(load_prompt(__file__, "second_look.yaml").render())
NOT_STATED = "not stated"
LONGEST_REPLY = 5  # tokens. Its opening is enough
PLAINLY_RELEVANT = 0.7  # the share of the question's keywords that the passages have


def is_plainly_relevant(question: str, passages: str) -> bool:
    """Then a second look turns down more right answers than wrong ones."""
    wanted = {root for root in stems(question) if len(root) > 1 or not root.isascii()}
    return len(wanted & stems(passages)) >= PLAINLY_RELEVANT * len(wanted)


async def do_quotes_answer(
    question: str, quotes: Sequence[tuple[str, str]], model: Model, budget: Budget
) -> bool:
    """Each quote is its document's title and its text."""
    texts = [f"Text from {title}: {text}" for title, text in quotes]
    asked = "\n".join([*texts, f"Question: {question}"])
    messages = few_shot(PROMPT["system"], PROMPT["examples"], asked)
    said = await model.complete(messages, budget, max_tokens=LONGEST_REPLY)
    return NOT_STATED not in said.text.casefold()
