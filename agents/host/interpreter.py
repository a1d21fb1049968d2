"""Has a model read a message as one of Host's orders."""

import json
from itertools import takewhile

from agents.host import replies
from agents.host.orders import ORDERS, Unclear
from agents.planner.interpreter import ZONE_WAS_ASKED, zone_of
from agents.planner.orders import SetZone
from parley.agent import Request
from parley.completions import turn
from parley.model import Model
from parley.model.tokens import shortened
from parley.prompts import load_prompt
from react.orders import Call

INSTRUCTIONS = load_prompt(__file__, "orders.jinja").render(tools=ORDERS.tools)
LONGEST_CALL = 1500  # tokens, for a quiz of ten questions
LONGEST_CONTEXT = 400  # tokens, of each earlier message


async def interpret(request: Request, model: Model, was_asked_for_zone: bool) -> Call:
    """Raises CallFailed."""
    context = [*_unfinished(request), *_pointed_at(request), *[ZONE_WAS_ASKED] * was_asked_for_zone]
    messages = [turn("system", INSTRUCTIONS), turn("user", "\n".join([*context, request.text]))]
    order = await ORDERS.propose(
        model, messages, request.budget, thinks=True, max_tokens=LONGEST_CALL
    )
    if isinstance(order, Unclear) and was_asked_for_zone:
        zone = await zone_of(request.text, request, model)
        return SetZone(place=zone) if zone else order
    return order


def _unfinished(request: Request) -> list[str]:
    """The requests just before that came to nothing, which this one may correct or complete."""
    latest_first = reversed(request.history)
    earlier = list(takewhile(lambda each: replies.came_to_nothing(each.answer), latest_first))
    return [f"(Not made yet: {_quoted(each.question)})" for each in reversed(earlier)]


def _pointed_at(request: Request) -> list[str]:
    return [f"(They point at this message: {_quoted(each.text)})" for each in request.quoted[-1:]]


def _quoted(text: str) -> str:
    return json.dumps(shortened(text, LONGEST_CONTEXT), ensure_ascii=False)
