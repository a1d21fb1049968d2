"""Makes a prompt fit a model's context. The oldest history goes first, and the question never."""

import json
from collections.abc import Sequence

from parley.completions import Message, Question
from parley.model.tokens import estimate, shortened

SHORTEST_RESULT = 80  # tokens that a result always keeps
LONGEST_REMINDER = 2000  # characters


def fit(messages: Sequence[Message], tokens: int) -> list[Message]:
    """The result is still too long if the system prompt and the question alone are."""
    at = _question_index(messages)
    system = [message for message in messages[:at] if message["role"] == "system"]
    history = [message for message in messages[:at] if message["role"] != "system"]
    question, steps = messages[at], list(messages[at + 1 :])
    if (excess := estimate(messages) - tokens) <= 0:
        return list(messages)
    dropped = 0
    while dropped < len(history) and (excess > 0 or history[dropped]["role"] != "user"):
        excess -= estimate([history[dropped]])
        dropped += 1
    for index, step in enumerate(steps):
        if excess > 0 and step["role"] != "assistant":
            steps[index] = _shortened(step, excess)
            excess -= estimate([step]) - estimate([steps[index]])
    return [*system, *history[dropped:], question, *steps]


def with_question_last(messages: Sequence[Message]) -> list[Message]:
    """Repeats the question at the end, for a server that may silently drop the oldest messages."""
    question, last = messages[_question_index(messages)], messages[-1]
    if question is last or not isinstance(question, Question):
        return list(messages)
    reminder = json.dumps({"Question": question.text[:LONGEST_REMINDER]}, ensure_ascii=False)
    return [*messages[:-1], {**last, "content": f"{last['content']}\n{reminder}"}]


def _question_index(messages: Sequence[Message]) -> int:
    """The last message is the question, unless another is marked as that."""
    marked = (index for index, each in enumerate(messages) if isinstance(each, Question))
    return next(marked, len(messages) - 1)


def _shortened(result: Message, by_tokens: int) -> Message:
    kept = max(estimate([result]) - by_tokens - 20, SHORTEST_RESULT)
    return {**result, "content": shortened(result["content"], kept)}
