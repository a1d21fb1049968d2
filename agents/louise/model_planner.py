"""Asks a model to read a message or to plan again. It only proposes a call, which code checks."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from agents.louise import classifier, plans, reports, stages
from agents.louise.classifier import LESSON, ORDER, classify
from agents.louise.intent import Intent
from agents.louise.markers import read_markers, without_markers
from agents.louise.plans import PlanError
from agents.louise.situation import Situation
from agents.louise.skills import Skill, define, expand
from agents.louise.tasks import Task
from agents.louise.tools import Learn, Work, tools_at, tools_for
from agents.louise.typed_steps import Written
from parley.agent import Request
from parley.budget import Budget
from parley.completions import turn
from parley.errors import CallFailed
from parley.memory import Memory
from parley.memory.words import match_words
from parley.model import Model
from parley.prompts import load_prompt
from react.orders import Toolbox, propose
from react.tools import Tool, ToolCall

PROMPT = load_prompt(__file__, "model_planner.jinja")
SHOWN_SKILLS = 12
SHOWN_OUTCOMES = 3
SHOWN_EXCHANGES = 2
STATE = load_prompt(__file__, "situation.jinja")
MAX_QUOTE_LENGTH = 200  # characters


class ModelPlanner:
    def __init__(self, model: Model, memory: Memory, persona: str) -> None:
        self._model = model
        self._memory = memory
        self._persona = persona

    async def read(self, text: str, request: Request, situation: Situation) -> Intent:
        """Returns the model's reading of a message. Raises CallFailed if that cannot be used."""
        past = [
            f"Earlier they said {_quoted(said.question)}, and you said {_quoted(said.answer)}."
            for said in request.history[-SHOWN_EXCHANGES:]
        ]
        await self.declare_prompts(situation.name, situation.stage)
        kind = ORDER  # which allows every tool
        if self._model.has_aids:
            kind = await classify(
                text, situation.name, situation.stage, self._model, request.budget
            )
        intent = await self._ask(text, kind, past, situation, request.budget)
        return replace(intent, is_lesson=kind == LESSON)

    async def plan_again(
        self, task: Task, failure: str, situation: Situation, budget: Budget
    ) -> str:
        """A plan for what is left of the goal, or "" if there is none. Raises CallFailed."""
        scores = match_words(task.goal, [outcome.goal for outcome in situation.outcomes])
        alike = [
            each for each, score in zip(situation.outcomes, scores, strict=True) if score > 0.3
        ]
        past = [
            *map(str, alike[-SHOWN_OUTCOMES:]),
            f'For this message you tried "{task.plan}", which failed: {failure}.',
            f"Done so far: {reports.of_work(task.work) or 'nothing.'}",
            "Give other steps for what is left, or talk if it cannot be done.",
        ]
        return (await self._ask(task.goal, ORDER, past, situation, budget)).plan

    async def declare_prompts(self, name: str, stage: int) -> None:
        prompts = classifier.instructions(name, stage), self._instructions(name, stage)
        await self._model.declare_fixed(name, [[turn("system", each)] for each in prompts])

    def _instructions(self, name: str, stage: int) -> str:
        # The tools are the same for every kind of message, so the prompt stays cached.
        tools = Toolbox(*tools_at(stage)).tools
        return PROMPT.render(
            name=name, persona=self._persona, stage=stage, tools=tools, call=_compact_call
        ).rstrip()

    async def _ask(
        self, text: str, kind: str, past: Sequence[str], situation: Situation, budget: Budget
    ) -> Intent:
        toolbox = Toolbox(*tools_for(kind, situation.stage))

        def read_call(call: ToolCall) -> Intent:
            proposal = toolbox.typed(call)
            intent = proposal.intent(situation.stage)
            # Only a plan that the model wrote as text is sent back. If it were told that a typed
            # step is impossible, it would substitute a possible one that nobody asked for.
            steps = proposal.steps if isinstance(proposal, Work | Learn) else []
            is_written = any(isinstance(step, Written) for step in steps)
            return _checked(intent, situation) if is_written else intent

        def read_prose(reply: str) -> Intent | None:
            return None if re.search(r'{\s*"', reply) else _checked(read_markers(reply), situation)

        skills = await self._nearest_skills(text, situation, budget)
        state = STATE.render(
            now=situation,
            understanding=stages.UNDERSTANDING[situation.stage],
            skills=skills,
            past=past,
        )
        prompt = f"{self._instructions(situation.name, situation.stage)}\n{state}"
        messages = [turn("system", prompt), turn("user", text)]
        tools = [_with_places(tool, situation) for tool in toolbox.tools]
        await budget.take_step()
        return await propose(
            self._model, messages, budget, tools, read_call, thinks=True, other_format=read_prose
        )

    async def _nearest_skills(self, text: str, situation: Situation, budget: Budget) -> list[Skill]:
        skills = list(situation.skills.values())
        if len(skills) <= SHOWN_SKILLS:
            return skills

        async def measure() -> list[float]:
            texts = [f"{skill.name}: {skill.description}" for skill in skills]
            return await self._memory.similarities(text, texts) or match_words(text, texts)

        nearness = await budget.journal.once("skills", measure)
        scores = dict(zip(situation.skills, nearness, strict=False))
        return sorted(skills, key=lambda skill: -scores.get(skill.name, 0))[:SHOWN_SKILLS]


def _checked(intent: Intent, situation: Situation) -> Intent:
    """Checks the intent's skills and plan. CallFailed sends the reason back to the model."""
    known = dict(situation.skills)
    try:
        for definition in intent.skills:
            skill = define(definition, "", known)
            known[skill.name] = skill
        if intent.plan:
            expand(plans.parse(intent.plan), known)
    except PlanError as fault:
        raise CallFailed(f"The checker refused the plan: {fault}.") from None
    return intent


def _with_places(tool: Tool, situation: Situation) -> Tool:
    """Limits "go" to this world's places and inhabitants, so "the market" becomes a real one."""
    schema = json.loads(json.dumps(tool.schema))
    if go := schema.get("$defs", {}).get("Go"):
        go["properties"]["place"]["enum"] = [*situation.places, *situation.neighbours]
    return replace(tool, schema=schema)


def _compact_call(thought: str, name: str, arguments: Mapping[str, Any]) -> str:
    """A model copies the spacing of its examples, and each space costs it a token."""
    reply = {"thought": thought, "call": {"name": name, "arguments": arguments}}
    return json.dumps(reply, separators=(",", ":"))


def _quoted(text: str) -> str:
    return json.dumps(without_markers(text)[:MAX_QUOTE_LENGTH], ensure_ascii=False)
