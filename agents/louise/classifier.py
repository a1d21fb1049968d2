"""An aid for a small model, which overuses tools: it classifies a message before it sees any."""

from agents.louise import stages
from parley.budget import Budget
from parley.completions import strict_object, turn, without_thinking
from parley.model import Model
from parley.model.json_objects import object_with
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "classifier.jinja")
KINDS = ORDER, BAN, LESSON, QUESTION, REMARK = "order", "ban", "lesson", "question", "remark"
SCHEMA = strict_object({"category": {"type": "string", "enum": list(KINDS)}})


def instructions(name: str, stage: int) -> str:
    return PROMPT.render(name=name, is_learning=stage < stages.FLUENT)


async def classify(text: str, name: str, stage: int, model: Model, budget: Budget) -> str:
    """Returns the kind of message.

    If the model names none, it is ORDER, which allows every tool.
    """
    messages = [turn("system", instructions(name, stage)), turn("user", text)]
    said = await model.complete(messages, budget, max_tokens=500, schema=SCHEMA)
    named = object_with(without_thinking(said.text), "category").get("category")
    return str(named) if named in KINDS else ORDER
