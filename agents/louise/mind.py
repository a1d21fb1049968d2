"""Where a model is asked. It answers in words with hidden markers, and code does the rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from agents.louise import almanac, plans, reports, stages
from agents.louise.markers import Marked, read_markers, without_markers
from agents.louise.meaning import by_meaning
from agents.louise.plans import PlanError
from agents.louise.situation import Outcome, Situation
from agents.louise.skills import Skill, define, expand
from agents.louise.tasks import Task
from parley.agent import Request
from parley.budget import Budget
from parley.completions import Message
from parley.memory import Memory
from parley.memory.words import match_words
from parley.model import Model
from parley.prompts import load_prompt

PROMPT = load_prompt(__file__, "mind.jinja")
SHOWN_SKILLS = 12
SHOWN_OUTCOMES = 3
SHOWN_HISTORY = 6
REPLY_TOKENS = 600


class Mind(Protocol):
    async def think(self, text: str, request: Request, situation: Situation) -> Marked: ...

    async def plan_again(
        self, task: Task, failure: str, situation: Situation, budget: Budget
    ) -> str:
        """A plan for what is left of the goal, or "" if there is none."""


def like(goal: str, outcomes: Sequence[Outcome], limit: int) -> list[Outcome]:
    """How the most similar goals went, the newest first among equals."""
    scores = match_words(goal, [outcome.goal for outcome in outcomes])
    best = sorted(range(len(outcomes)), key=lambda index: (-scores[index], -index))
    return list(dict.fromkeys(outcomes[index] for index in best if scores[index] > 0.3))[:limit]


class FullMind:
    """For a hosted model, which gets the whole plan language and judges lessons for itself."""

    def __init__(self, model: Model, memory: Memory, persona: str) -> None:
        self._model = model
        self._memory = memory
        self._persona = persona

    async def think(self, text: str, request: Request, situation: Situation) -> Marked:
        skills = list(situation.skills.values())
        if len(skills) > SHOWN_SKILLS:
            nearest = await by_meaning(text, situation.skills, self._memory, request.journal)
            skills = [skill for skill, _ in nearest[:SHOWN_SKILLS]]
        messages = [self._briefing(text, situation, skills)]
        for earlier in request.history[-SHOWN_HISTORY:]:
            messages.append({"role": "user", "content": without_markers(earlier.question)[:1000]})
            messages.append({"role": "assistant", "content": earlier.answer[:1000]})
        messages.append({"role": "user", "content": text})
        return await self._ask(messages, situation, request.budget)

    async def plan_again(
        self, task: Task, failure: str, situation: Situation, budget: Budget
    ) -> str:
        news = (
            f"That plan failed: {failure}. Done so far: {reports.deeds(task.work) or 'nothing.'} "
            "Give a [do=...] for what is left of the goal, or no marker if it cannot be reached."
        )
        messages = [
            self._briefing(task.goal, situation, list(situation.skills.values())[:SHOWN_SKILLS]),
            {"role": "user", "content": task.goal},
            {"role": "assistant", "content": f"[do={task.plan}]"},
            {"role": "user", "content": news},
        ]
        return (await self._ask(messages, situation, budget)).plan

    async def _ask(self, messages: list[Message], situation: Situation, budget: Budget) -> Marked:
        """A plan that does not pass its check goes back once, with the reason."""
        for _ in range(2):
            await budget.take_step()
            said = await self._model.complete(messages, budget, max_tokens=REPLY_TOKENS)
            if said.refusal:
                return Marked("I would rather not answer that.")
            marked = read_markers(said.text)
            if said.cut_off:  # half of a plan is another plan
                return replace(marked, plan="", skills=(), forget=())
            if not (fault := _fault(marked, situation)):
                break
            messages = [
                *messages,
                {"role": "assistant", "content": said.text},
                {"role": "user", "content": f"The checker refused that: {fault}. Reply again."},
            ]
        return marked

    def _briefing(self, goal: str, situation: Situation, skills: Sequence[Skill]) -> Message:
        content = PROMPT.render(
            persona=self._persona,
            now=situation,
            understanding=stages.UNDERSTANDING[situation.stage],
            almanac=almanac,
            skills=skills,
            outcomes=like(goal, situation.outcomes, SHOWN_OUTCOMES),
        )
        return {"role": "system", "content": content}


def _fault(marked: Marked, situation: Situation) -> str:
    known = dict(situation.skills)
    try:
        for definition in marked.skills:
            skill = define(definition, "", known)
            known[skill.name] = skill
        if marked.plan:
            expand(plans.parse(marked.plan), known)
    except PlanError as fault:
        return str(fault)
    return ""
