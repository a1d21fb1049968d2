"""Whether a message is an order at all. A small model that is shown tools will reach for one."""

import re

from parley.budget import Budget
from parley.completions import strict_object, turn, without_thinking
from parley.model import Model
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "sorting.jinja")
KINDS = ORDER, BAN, LESSON, QUESTION, REMARK = "order", "ban", "lesson", "question", "remark"
SCHEMA = strict_object({"category": {"type": "string", "enum": list(KINDS)}})
NAMED_KIND = re.compile(rf'"category"\s*:\s*"({"|".join(KINDS)})"')


async def kind_of(text: str, name: str, model: Model, budget: Budget) -> str:
    """It counts as an order if the model names no kind, which leaves her all her tools."""
    messages = [turn("system", PROMPT.render(name=name)), turn("user", text)]
    said = await model.complete(messages, budget, max_tokens=500, schema=SCHEMA)
    named = NAMED_KIND.search(without_thinking(said.text))
    return named[1] if named else ORDER
