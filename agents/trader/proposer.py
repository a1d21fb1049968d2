"""Asks a model what to do in a scene, in one of the three prompt modes."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from agents.trader.model_output import Proposal, read_output
from agents.trader.options import Mode
from agents.trader.referee import MOST_CALLS
from agents.trader.scene import Action, Parameter, Scene
from agents.world import Refusal, read_goods
from parley.budget import Budget
from parley.completions import Completion, Message, strict_object, turn
from parley.figures import numbers_in
from parley.model import Model
from parley.prompts import load_prompt
from react.orders import LONGEST_THOUGHT, call_schema
from react.tools import Tool, describe

GOAL = load_prompt(__file__, "goal.jinja").render()
INSTRUCTIONS = load_prompt(__file__, "instructions.jinja")
STEPS: dict[Mode, dict[str, str]] = yaml.safe_load(
    Path(__file__).with_name("modes.yaml").read_bytes()
)
DECISION = "What will you do now?"
# Asked the open question, a small model offers its goods whatever a customer has said.
DECISION_FOR_A_CUSTOMER = (
    "Will you sell to them, buy from them, show the price list, run their errand, or only talk?"
)
TURN_TOKENS = 700
GOODS_PATTERN = r'^[0-9]{1,7}([.][0-9]{1,2})? [^"]{1,30}$'
CENTS = re.compile(r"\d ?(c\b|ct|c[eé]nt|¢)", re.IGNORECASE)

Limits = Mapping[str, Mapping[str, Any]]  # more keywords for a parameter's schema, by its name


@dataclass(frozen=True)
class Proposer:
    mode: Mode
    persona: str = ""

    def prompt(self, scene: Scene) -> list[Message]:
        """The goal, the scene, and then the actions and the mode's steps.

        When someone speaks, their words must come last. The long list of actions then goes before
        the scene, where the server can cache it.
        """
        if scene.vicinity.audio:
            return [self.fixed_prompt(scene.actions), turn("user", self._state(scene))]
        asked = f"{self._state(scene)}\n{_cue(scene)}\n\n{self._instructions(scene.actions)}"
        return [turn("system", GOAL), turn("user", asked)]

    def fixed_prompt(self, actions: Sequence[Action]) -> Message:
        return turn("system", f"{GOAL}\n\n{self._instructions(actions)}")

    async def propose(
        self, model: Model, scene: Scene, budget: Budget | None = None
    ) -> tuple[Proposal, Completion]:
        schema = self._schema(scene, _limits_for_a_small_model(scene) if model.has_aids else {})
        said = await model.complete(
            self.prompt(scene), budget, max_tokens=TURN_TOKENS, schema=schema
        )
        native = "".join(f"<tool_call>{call}</tool_call>" for call in said.calls_as_json)
        return read_output(said.text + native), said

    def _instructions(self, actions: Sequence[Action]) -> str:
        has_customer = any(action.name == "customerBuys" for action in actions)
        decision = DECISION_FOR_A_CUSTOMER if has_customer else DECISION
        steps = {key: text.format(decision=decision) for key, text in STEPS[self.mode].items()}
        return INSTRUCTIONS.render(actions=describe(_tools(actions, {})), steps=steps)

    def _schema(self, scene: Scene, limits: Limits) -> dict[str, Any] | None:
        if not (tools := _tools(scene.actions, limits)):
            return None
        thought = {"type": "string", "maxLength": LONGEST_THOUGHT}
        # One name, since a small model fills a list of them with repeats.
        name = {"type": "string", "enum": [tool.name for tool in tools]}
        steps = {step: name if step == "action" else thought for step in STEPS[self.mode]}
        call = call_schema(tools)["properties"]["call"]
        calls = {"type": "array", "items": call, "minItems": 1, "maxItems": MOST_CALLS}
        return strict_object(steps | {"calls": calls})

    def _state(self, scene: Scene) -> str:
        """Writes the scene with its most stable parts first, to keep the cached prefix long."""
        state = scene.as_json()
        state.pop("actions", None)
        contracts, system = state.pop("contracts", []), state.pop("system", [])
        audio = state.get("vicinity", {}).pop("audio", [])
        sections = {name: state.pop(name, {}) for name in ("world", "agent", "vicinity")} | state
        lines = [f"Your character: {self.persona}"] if self.persona else []
        lines.append('The scene, in which you are the "agent":')
        lines += [f"{name}: {_to_json(part)}" for name, part in sections.items() if part != {}]
        lines.append(f"contracts: {_to_json(contracts)}")
        for sound in audio:
            speaker, words = sound.pop("from", "Someone"), _to_json(sound.pop("content"))
            lines.append(f"{speaker} says: {words} {_to_json(sound) if sound else ''}".strip())
        return "\n".join(
            [*lines, *([f"system (why an action failed): {_to_json(system)}"] if system else [])]
        )


def _cue(scene: Scene) -> str:
    """Sums up a scene in which nobody speaks, since a small model overlooks people in JSON."""
    if near := ", ".join(other.name for other in scene.vicinity.agents):
        return f"Near you: {near}. A trade begins with talk or an offer. It is your move."
    return "It is your move."


def _tools(actions: Sequence[Action], limits: Limits) -> list[Tool]:
    """The available actions. Any extra keys, such as a duration, are added to the description."""
    tools = []
    for action in (action for action in actions if action.available):
        notes = action.model_dump(
            exclude={"name", "description", "available", "parameters"}, exclude_none=True
        )
        description = f"{action.description} {_to_json(notes) if notes else ''}"
        arguments = {each.name: _argument_schema(each, limits) for each in action.parameters}
        tools.append(Tool(action.name, description, strict_object(arguments)))
    return tools


def _argument_schema(parameter: Parameter, limits: Limits) -> dict[str, Any]:
    is_known = parameter.type in ("integer", "number", "boolean")
    schema: dict[str, Any] = {"type": parameter.type if is_known else "string"}
    if parameter.options:
        schema = {"type": "string", "enum": list(map(str, parameter.options))}
    elif (limit := limits.get(parameter.name)) and limit["type"] == schema["type"]:
        schema = dict(limit)
    schema = {"anyOf": [schema, {"type": "null"}]} if parameter.optional else schema
    return schema | ({"description": parameter.description} if parameter.description else {})


def _limits_for_a_small_model(scene: Scene) -> Limits:
    """Goods begin with a quantity, and a customer's price is one of the figures that they gave.

    A small model tends to leave out the first, and to copy the second from the standing offer.
    """
    goods = {"type": "string", "pattern": GOODS_PATTERN}
    limits: dict[str, dict[str, Any]] = dict.fromkeys(("give", "want", "objectName"), goods)
    prices = _prices_in(" ".join(sound.content for sound in scene.vicinity.audio))
    return limits | ({"euros": {"type": "number", "enum": prices}} if prices else {})


def _prices_in(words: str) -> list[float]:
    """A message's figures as prices in euros, and also in cents if it speaks of those."""
    prices = set()
    units = ("euros", "cents") if CENTS.search(words) else ("euros",)
    for figure, _ in numbers_in(words):
        for unit in units:
            with suppress(Refusal):
                cents = read_goods(f"{figure.lstrip('-−')} {unit}").amount
                prices.add(cents / 100 if cents % 100 else cents // 100)
    return sorted(prices)


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
