"""Has the model say what a follow-up asks, since "and for kids?" cannot be searched for."""

from pydantic import BaseModel, Field, ValidationError

from parley.agent import Request
from parley.completions import Question, strict_object, turn
from parley.memory.relevance import LONGEST_QUERY
from parley.model import Model
from parley.model.json_objects import object_with
from parley.prompts import load_prompt

INSTRUCTIONS = load_prompt(__file__, "follow_ups.jinja").render()
SCHEMA = strict_object({"Question": {"type": "string", "maxLength": LONGEST_QUERY}})
MOST_EXCHANGES = 3
LONGEST_EARLIER = 300  # characters of each earlier question and answer
LONGEST_REPLY = 500  # tokens


class Reworded(BaseModel):
    question: str = Field(alias="Question")


async def in_full(request: Request, model: Model) -> str:
    """The question, so worded that it stands alone. The first of a conversation already does."""
    if not request.history:
        return request.text
    lines = []
    for each in request.history[-MOST_EXCHANGES:]:
        lines += [f"Earlier question: {_brief(each.question)}", f"Answer: {_brief(each.answer)}"]
    asked = Question("\n".join([*lines, f"New question: {request.text}"]), request.text)
    messages = [turn("system", INSTRUCTIONS), asked]
    said = await model.complete(messages, request.budget, max_tokens=LONGEST_REPLY, schema=SCHEMA)
    try:
        question = Reworded.model_validate(object_with(said.text, "Question")).question
    except ValidationError:
        return request.text
    return question.strip()[:LONGEST_QUERY] or request.text


def _brief(text: str) -> str:
    return " ".join(text.split())[:LONGEST_EARLIER]
