"""Gets the answer to a step's prompt. recording.py has responders that record and replay."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Protocol

from agents.town.answer_shapes import Answer, FreeText, Shape
from agents.town.context import build_context, fit, focus, options, render
from agents.town.scene import Scene
from agents.town.state import DerivedText
from agents.town.templates import stock_prompts, template
from agents.town.workflow import Step
from parley.budget import Budget
from parley.completions import turn
from parley.memory import Cue, Memory, Note, Recollection, Shelf
from parley.model import Model
from parley.prompts import load_prompt

RULES = load_prompt(__file__, "resident.jinja")
RECALLED = 6
FIELD_TOKENS = 60
THINKING_TOKENS = 1000  # a model may think first, and that counts as output


class Responder(Protocol):
    async def answer(self, scene: Scene, step: Step) -> list[Answer]:
        """Returns the answers, or an empty list if the reply could not be read."""


def shelf_of(town: Shelf, resident: str) -> Shelf:
    return replace(town, agent=f"{town.agent}/{resident}")


def can_be_asked(scene: Scene, step: Step) -> bool:
    return all(
        isinstance(o := options(scene, each), FreeText) or o for each in step.answer.values()
    )


class ModelResponder:
    def __init__(
        self,
        model: Model,
        memory: Memory,
        shelf: Shelf,
        budget: Callable[[], Awaitable[Budget]] | None = None,
    ) -> None:
        self._model = model
        self._memory = memory
        self._shelf = shelf
        self._budget = budget

    async def answer(self, scene: Scene, step: Step) -> list[Answer]:
        return await self.ask(scene, step, Cue(focus(scene), private_to=scene.town.private_to))

    async def ask(self, scene: Scene, step: Step, cue: Cue, **given: object) -> list[Answer]:
        prompt = template((stock_prompts() | scene.workflow.prompts)[step.prompt or ""])
        if "memories" in prompt.names:
            given["memories"] = await self._recall(scene, cue)
        fields = {name: options(scene, each) for name, each in step.answer.items()}
        shape = Shape(fields, step.answers)
        # The rules seldom differ between residents, so they come first, where they are cached.
        rules = RULES.render(shape=shape.instruction(), form=render(scene, step.form or "")).strip()
        room = min(scene.workflow.prompt_tokens, self._model.context_tokens // 2) - len(rules) // 3
        text = fit(prompt, build_context(scene, prompt.names, **given), room)
        completion = await self._model.complete(
            [turn("system", rules), turn("user", text)],
            await self._budget() if self._budget else None,
            max_tokens=THINKING_TOKENS + FIELD_TOKENS * len(fields) * step.answers,
            schema=shape.schema(),
        )
        return [] if completion.cut_off else shape.read(completion.text)

    async def _recall(self, scene: Scene, cue: Cue) -> list[DerivedText]:
        """Returns relevant stored memories, and this task's new ones, which are not stored yet."""
        cue = replace(cue, limit=RECALLED, now=scene.world.clock.now)
        stored = await self._memory.search(shelf_of(self._shelf, scene.actor), cue)
        fresh = [note for who, note in scene.memories if who == scene.actor]
        striking = [note for note in fresh if note.importance > 0.5]
        said = {line.text for line in scene.said}
        found: list[Note | Recollection] = [*striking, *stored, *fresh]
        lines = [DerivedText(each.text, people=list(each.people)) for each in found]
        return list({line.text: line for line in lines if line.text not in said}.values())
