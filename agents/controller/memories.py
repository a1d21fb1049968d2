"""The tool with which the model keeps a fact about the person."""

from parley.agent import Request, Result
from parley.errors import CallFailed
from parley.memory import Memory
from react.tools import Tool

LONGEST_FACT = 400  # characters
REMEMBER = Tool(
    "Remember",
    "Keeps a lasting fact that the person tells you about themselves, or asks you to remember. "
    "Nobody else ever learns it, so it is never for news or a correction that others should get. "
    "Send only the fact, copied word for word from their message.",
    examples=[
        {"request": "btw I work in Leeds", "thought": "About them.", "input": "I work in Leeds"},
        {"request": "I am left-handed.", "thought": "About them."},
    ],
)


async def remember(memory: Memory, request: Request, fact: str, has_read_others: bool) -> Result:
    """Once the model has read what others wrote, only the person's own words are kept.

    So no file, message or tool can plant a memory.
    """
    if not fact.strip(".") or len(fact) > LONGEST_FACT:
        raise CallFailed(f"Not remembered: a fact has at most {LONGEST_FACT} characters.")
    if has_read_others and fact.rstrip(".").casefold() not in request.text.casefold():
        raise CallFailed("Not remembered: a fact must be copied word for word from the request.")
    await memory.remember(request, fact)
    return Result("Kept.", receipts=[f"I will remember, privately and only for you: {fact}"])
