"""Asks a model what to do in a scene, in one of the three prompt modes."""

import json
from dataclasses import dataclass

from agents.trader import small_style
from agents.trader.calls import Proposal, read_output
from agents.trader.choices import Menu
from agents.trader.options import Mode
from agents.trader.scene import Scene
from parley.budget import Budget
from parley.completions import Completion, Message, few_shot
from parley.model import Model
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "prompt.jinja")
EMPTY_STATE: dict[str, object] = {
    "world": {},
    "vicinity": {},
    "agent": {},
    "contracts": [],
    "system": [],
}
TURN_TOKENS = 1200
SMALL_TURN_TOKENS = 110


@dataclass(frozen=True)
class Mind:
    mode: Mode
    persona: str = ""
    is_small: bool = False

    def prompt(self, scene: Scene, menu: Menu) -> list[Message]:
        state = scene.as_json()
        if self.is_small:
            heard = scene.vicinity.audio[-1].content if scene.vicinity.audio else ""
            memories = state.get("memories")
            notes = [self.persona, *map(str, memories[:1] if isinstance(memories, list) else [])]
            return small_style.prompt(menu, heard, self.mode, notes)
        actions = [
            _line({key: value for key, value in given.items() if key != "available"})
            for given, action in zip(state.pop("actions", []), scene.actions, strict=True)
            if action.available
        ]
        fixed = PROMPT.render(mode=self.mode, persona=self.persona, actions=actions)
        sections = EMPTY_STATE | state
        lines = [f"{name}: {_line(section)}" for name, section in sections.items()]
        question = "\n".join(
            ["# State", *lines, "", f"You are {scene.agent.name}. It is your turn."]
        )
        return few_shot(fixed, (), question)

    async def think(
        self, model: Model, scene: Scene, menu: Menu, budget: Budget | None = None
    ) -> tuple[Proposal, Completion]:
        extra: dict[str, object] = {"temperature": 0} if model.is_local else {}
        if self.is_small and (model.is_small or model.is_local):
            extra["grammar"] = small_style.grammar(menu, self.mode)
        most = SMALL_TURN_TOKENS if self.is_small else TURN_TOKENS
        said = await model.complete(self.prompt(scene, menu), budget, max_tokens=most, extra=extra)
        if self.is_small:
            return small_style.read(said.text, menu, self.mode), said
        return read_output(said.text), said


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
