"""Asks a model what to do in a scene, in one of the three prompt modes."""

import json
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
from parley.completions import Completion, Message, few_shot, strict_object
from parley.figures import numbers_in
from parley.model import Model
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "prompt.jinja")
EXAMPLES = yaml.safe_load(Path(__file__).with_name("examples.yaml").read_bytes())
# What the model writes before its calls.
STEPS: dict[Mode, tuple[str, ...]] = {
    "simple_chain": ("reason",),
    "guided_chain": ("plan", "actions"),
    "deep_guided_chain": ("plan", "actions", "check"),
}
TURN_TOKENS = 600


@dataclass(frozen=True)
class Proposer:
    mode: Mode
    persona: str = ""

    def prompt(self, scene: Scene) -> list[Message]:
        """Builds the messages for a scene.

        All but the last message depend only on the mode and the actions, so the server can cache
        them.
        """
        actions = [action for action in scene.actions if action.available]
        fixed = PROMPT.render(mode=self.mode, actions=list(map(_described, actions)))
        examples = [
            (example["state"], self._example_answer(example))
            for example in EXAMPLES
            if any(action.name == example["needs"] for action in actions)
        ]
        return few_shot(fixed, examples, self._state(scene))

    def schema(self, scene: Scene) -> dict[str, Any] | None:
        if not (actions := [action for action in scene.actions if action.available]):
            return None
        names = {"type": "string", "enum": [action.name for action in actions]}
        steps = {
            step: _array_of(names) if step == "actions" else {"type": "string"}
            for step in STEPS[self.mode]
        }
        prices = _prices_in(" ".join(sound.content for sound in scene.vicinity.audio))
        calls = [_call_schema(action, prices) for action in actions]
        return strict_object(steps | {"calls": _array_of({"anyOf": calls})})

    async def propose(
        self, model: Model, scene: Scene, budget: Budget | None = None
    ) -> tuple[Proposal, Completion]:
        said = await model.complete(
            self.prompt(scene), budget, max_tokens=TURN_TOKENS, schema=self.schema(scene)
        )
        native = "".join(f"<tool_call>{call}</tool_call>" for call in said.calls_as_json)
        return read_output(said.text + native), said

    def _example_answer(self, example: dict[str, Any]) -> str:
        names = [call["name"] for call in example["calls"]]
        parts = example | {"reason": example["plan"], "actions": names}
        return _to_json({part: parts[part] for part in (*STEPS[self.mode], "calls")})

    def _state(self, scene: Scene) -> str:
        """Writes the scene with its most stable parts first, to keep the cached prefix long."""
        state = scene.as_json()
        state.pop("actions", None)
        contracts, system = state.pop("contracts", []), state.pop("system", [])
        audio = state.get("vicinity", {}).pop("audio", [])
        sections = {name: state.pop(name, {}) for name in ("world", "agent", "vicinity")} | state
        lines = [f"Your character: {self.persona}"] if self.persona else []
        lines += [f"{name}: {_to_json(part)}" for name, part in sections.items() if part != {}]
        lines.append(f"contracts: {_to_json(contracts)}")
        for sound in audio:
            speaker, words = sound.pop("from", "Someone"), _to_json(sound.pop("content"))
            lines.append(f"{speaker} says: {words} {_to_json(sound) if sound else ''}".strip())
        return "\n".join(
            [*lines, *([f"system (why an action failed): {_to_json(system)}"] if system else [])]
        )


def _described(action: Action) -> dict[str, Any]:
    """Returns an action for the template, with any extra keys, such as a duration, as notes."""
    notes = action.model_dump(exclude={"name", "description", "available", "parameters"})
    given = {key: value for key, value in notes.items() if value is not None}
    return action.model_dump() | {"notes": _to_json(given) if given else ""}


def _prices_in(words: str) -> list[float]:
    """Lists the prices that the figures in a message could mean, read as euros and as cents.

    The schema allows only these, since a small model tends to copy the standing offer's price.
    """
    prices = set()
    for figure, _ in numbers_in(words):
        for unit in ("euros", "cents"):
            with suppress(Refusal):
                cents = read_goods(f"{figure.lstrip('-−')} {unit}").amount
                prices.add(cents / 100 if cents % 100 else cents // 100)
    return sorted(prices)


def _call_schema(action: Action, prices: list[float]) -> dict[str, Any]:
    arguments = strict_object(
        {each.name: _argument_schema(each, prices) for each in action.parameters}
    )
    return strict_object(
        {"name": {"type": "string", "enum": [action.name]}, "arguments": arguments}
    )


def _argument_schema(parameter: Parameter, prices: list[float]) -> dict[str, Any]:
    is_known = parameter.type in ("integer", "number", "boolean")
    schema: dict[str, Any] = {"type": parameter.type if is_known else "string"}
    if parameter.options:
        schema = {"type": "string", "enum": list(map(str, parameter.options))}
    elif parameter.name == "euros" and prices:
        schema["enum"] = prices
    return {"anyOf": [schema, {"type": "null"}]} if parameter.optional else schema


def _array_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": 1, "maxItems": MOST_CALLS}


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
