"""Has a model read a message as an order, and a place as a time zone."""

import asyncio
import json
from collections.abc import Sequence
from datetime import timedelta

from agents.planner.days import spelled
from agents.planner.diary import Plan
from agents.planner.orders import ORDERS, WITH_SEVERAL, SetZone, Timed, Unclear, written_out
from agents.planner.rules import explain
from agents.planner.times import find_zone, local
from parley.agent import Request
from parley.completions import strict_object, turn
from parley.errors import CallFailed
from parley.model import Model
from parley.model.json_objects import object_with
from parley.prompts import load_prompt
from react.orders import Call, Toolbox
from react.tools import Tool

PROMPT = load_prompt(__file__, "orders.jinja")
ZONE_PROMPT = load_prompt(__file__, "zone.jinja")
LONGEST_MESSAGE = 1500
ZONE_WAS_ASKED = "(You asked which city they are in.)"


def orders_for(model: Model) -> Toolbox[Call]:
    """A small model is asked for one reminder at a time."""
    return ORDERS if model.has_aids else WITH_SEVERAL


def instructions(orders: Toolbox[Call], agents: Sequence[str] = ()) -> str:
    return PROMPT.render(tools=list(map(_described, orders.tools)), agents=agents)


def context_of_change(plan: Plan, now: float) -> str:
    """Its channel, agent and zone stay unless others are named, so the model need not see them."""
    due = local(plan.due_at, plan.zone)
    when = f"{spelled(due)} ({due:%Y-%m-%d}) at {due:%H:%M}"
    if plan.rule:
        when = f"{explain(plan.rule, plan.zone)}, next on {when}"
    elif not plan.zone:  # we cannot tell what their clock will show
        when = f"in {timedelta(seconds=max(round(plan.due_at - now), 0))}"
    text = json.dumps(plan.text, ensure_ascii=False)
    return f"(They are changing this. Set it again, keeping the rest. Text: {text}. When: {when}.)"


async def interpret(request: Request, model: Model, context: str = "") -> Call:
    """`context` is what the message may be an answer to. Raises CallFailed."""
    if len(request.text) > LONGEST_MESSAGE:
        raise CallFailed(f"I read requests of up to {LONGEST_MESSAGE:,} characters.")
    if order := await asyncio.to_thread(written_out, request.text):
        return order
    order = await propose(f"{context}\n{request.text}".strip(), request, model, orders_for(model))
    if isinstance(order, Unclear) and context == ZONE_WAS_ASKED:
        zone = await zone_of(request.text, request, model)
        return SetZone(place=zone) if zone else order
    return order


async def propose(text: str, request: Request, model: Model, orders: Toolbox[Call]) -> Call:
    """`text` is the request, or a part of it. Raises CallFailed."""
    agents = [peer.name for peer in await request.chat.peers()]
    messages = [turn("system", instructions(orders, agents)), turn("user", text)]
    order = await orders.propose(model, messages, request.budget, thinks=True)
    if isinstance(order, Timed) and not _is_quote(order.when, request.text):
        # The person is shown these words as their own, so they must be.
        return order.model_copy(update={"when": request.text})
    return order


async def zone_of(place: str, request: Request, model: Model) -> str | None:
    """The model names the zone, and the time zone database must have it."""
    if zone := await asyncio.to_thread(find_zone, place):
        return zone
    messages = [turn("system", ZONE_PROMPT.render()), turn("user", place)]
    name = {"type": "string", "maxLength": 50}
    schema = strict_object({"country": name, "zone": name})
    text = (await model.complete(messages, request.budget, max_tokens=80, schema=schema)).text
    named = object_with(text, "zone").get("zone")
    return await asyncio.to_thread(find_zone, named) if isinstance(named, str) else None


def _described(tool: Tool) -> str:
    """The tools share most of their arguments, so the prompt explains those once."""
    required = tool.schema.get("required", [])
    optional = [f"{name}?" for name in tool.parameters if name not in required]
    return f"{tool.name}({', '.join([*required, *optional])}): {tool.description}"


def _is_quote(words: str, message: str) -> bool:
    words, message = (" ".join(each.casefold().split()) for each in (words, message))
    return bool(words) and words in message
