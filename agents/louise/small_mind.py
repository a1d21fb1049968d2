"""How a small model is prompted. It agrees to anything and copies figures badly.

So code works out which markers a message could call for, and a grammar allows only those.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from agents.louise import stages
from agents.louise.grammar import MOVE, acts_for, plan_grammar, without_padding
from agents.louise.hearing import closing_order
from agents.louise.markers import Marked, read_markers
from agents.louise.meaning import by_meaning
from agents.louise.mind import like
from agents.louise.plans import Call, verbs_in
from agents.louise.situation import Situation
from agents.louise.skills import Skill, expand
from agents.louise.tasks import Task
from agents.louise.teaching import Lesson, read_lesson
from agents.louise.wording import plain
from parley.agent import Request
from parley.budget import Budget
from parley.completions import few_shot
from parley.memory import Memory
from parley.model import Model

PROMPTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
LONGEST_MESSAGE = 500  # characters, at some 70 a second
SURELY_MEANT = 0.6  # how near a request must be to a skill to need no model
WALK_MEANT = 0.5  # lower, since a wrong walk costs nothing
MAYBE_MEANT = 0.35
REST_OF_SENTENCE = r"[^\[\]0-9\n.!?]{1,140} [.!?]"
WORDS = f'[A-Z] {REST_OF_SENTENCE} (" " [A-Z] {REST_OF_SENTENCE})?'

_DENIAL = re.compile(
    r"n't\b|\b(never|not|dont|stop|quit|cease|avoid|refrain|no (more|longer|need|\w+ing)|"
    r"enough (of|with|\w+ing)|give (\w+ ){1,3}a rest)\b"
)
_WISH = re.compile(r"\b(would be|needs?|could (use|do with)|wish)\b[^?]*$")
_REMARK = re.compile(
    r"\byour \w+ (is|was|are|were)\b|"
    r"^\W*\w+(s|ing) (is|was|are|were|must(?! be)|seems?|looks?)\b[^:,;]*$|"
    r"^\W*(your|our|his|her|their|these|those|he|she|they)\b[^:,;]*$|"
    r"^\W*(what|why|who|when|where|which|is|are|was|did|"
    r"do you|have you|how (?!about)|that|this|it|the|my|you('re| are| were| did)|"
    r"nice|well done|i('m| am| was| like\b| liked| love| think| went| have| had)|tell me)\b"
)
_OWN_WAY = re.compile(r"\d (\w+ ){0,3}(up|down|left|right)\b|\b(up|down|left|right) \d")


class SmallMind:
    def __init__(self, model: Model, memory: Memory, persona: str) -> None:
        self._model = model
        self._memory = memory
        self._persona = persona

    async def think(self, text: str, request: Request, situation: Situation) -> Marked:
        budget, lesson = request.budget, read_lesson(text)
        reached, is_plain = stages.covered(situation.stage, text)
        if situation.stage >= stages.ONE_STEP and (plan := closing_order(text, situation)):
            return Marked("", reached if is_plain else None, plan)
        if situation.stage >= stages.ONE_STEP and lesson and _teaches(lesson, situation):
            plan = await self.plan(lesson.how, situation, budget, is_lesson=True)
            if plan:
                return Marked("", skills=(f"{lesson.name}: {plan}",))
            return Marked(f'I cannot picture "{lesson.name}". Tell me its steps, one by one.')
        if situation.stage == stages.FLUENT and _is_a_request(plain(text)):
            nearest = await by_meaning(text, situation.skills, self._memory, budget.journal)
            has_own_way = _OWN_WAY.search(plain(text))
            if nearest and _is_meant(*nearest[0], text, situation) and not has_own_way:
                return Marked("", plan=_call(nearest[0][0], text))
            maybe = [skill for skill, nearness in nearest[:2] if nearness >= MAYBE_MEANT]
            if maybe or acts_for(text):
                if plan := await self.plan(text, situation, budget, maybe):
                    return Marked("", plan=plan)
                hint = f'Did you mean "{maybe[0].name}"?' if maybe else "You could teach me."
                return Marked(f"I do not know how to do that. {hint}")
        return await self._talk(text, situation, reached, is_plain, budget)

    async def plan(
        self,
        goal: str,
        situation: Situation,
        budget: Budget,
        skills: Sequence[Skill] = (),
        is_lesson: bool = False,
    ) -> str:
        """What worked for a like goal, and the skills that may be meant, come as examples."""
        worked = [outcome for outcome in situation.outcomes if not outcome.failure]
        examples = [(o.goal, f"[do={o.plan}]") for o in like(goal, worked, 1)]
        examples += [(f"Do {s.name}: {s.description[:120]}", f"[do=do {s.name}]") for s in skills]
        named = [skill for name, skill in situation.skills.items() if name in goal.lower()]
        grammar = plan_grammar(goal, [*skills, *named], situation.neighbours, is_lesson)
        said = await self._say("planning", examples, goal, grammar, budget)
        return without_padding(said.plan, goal)

    async def plan_again(
        self, task: Task, failure: str, situation: Situation, budget: Budget
    ) -> str:
        if task.work.deeds.keys() - {"walked"}:
            return ""  # it would begin again from the top, and do things twice
        grammar = plan_grammar(task.goal, [], situation.neighbours)
        tried = [(task.goal, f"[do={task.plan}]")]
        news = f"That failed: {failure}. Find another way: {task.goal}"
        said = await self._say("planning", tried, news, grammar, budget)
        return without_padding(said.plan, task.goal)

    async def _talk(
        self, text: str, situation: Situation, reached: int, is_plain: bool, budget: Budget
    ) -> Marked:
        stage, choices = situation.stage, [WORDS]
        if reached > stage:
            # Left to itself, it says that it does not understand what it has just learnt.
            learnt = f'"[stage={reached}] " ("Oh! So " | "I see! So ") {REST_OF_SENTENCE}'
            choices = [learnt] if is_plain else [learnt, WORDS]
        prompt = "talking" if stage == stages.FLUENT else "learning"
        if stage < stages.FLUENT:
            text = f"(You have {stages.UNDERSTANDING[stage]}.) {text}"
        grammar = "root ::= " + " | ".join(choices)
        persona = f"Your name is {situation.name.capitalize()}. {self._persona}"
        marked = await self._say(prompt, [], text, grammar, budget, persona)
        return replace(marked, plan="", skills=(), forget=())

    async def _say(
        self,
        prompt: str,
        examples: Sequence[tuple[str, str]],
        text: str,
        grammar: str,
        budget: Budget,
        persona: str = "",
    ) -> Marked:
        system, fixed = f"{PROMPTS[prompt]['system']} {persona}", PROMPTS[prompt]["examples"]
        messages = few_shot(system, [*fixed, *examples], text[:LONGEST_MESSAGE])
        await budget.take_step()
        extra = {"grammar": grammar, "temperature": 0}
        return read_markers(
            (await self._model.complete(messages, budget, max_tokens=90, extra=extra)).text
        )


def _is_a_request(text: str) -> bool:
    return not _DENIAL.search(text) and (bool(_WISH.search(text)) or not _REMARK.search(text))


def _is_meant(skill: Skill, nearness: float, text: str, situation: Situation) -> bool:
    is_walk = verbs_in(expand((Call(skill.name),), situation.skills)) == {"move"}
    asks_no_work = set(acts_for(text)) <= {MOVE}
    return nearness >= (WALK_MEANT if is_walk and asks_no_work else SURELY_MEANT)


def _teaches(lesson: Lesson, situation: Situation) -> bool:
    if lesson.is_explicit:
        return True
    is_likely = lesson.name in situation.skills or not lesson.is_doubtful
    return situation.stage == stages.FLUENT and is_likely and bool(acts_for(lesson.how))


def _call(skill: Skill, text: str) -> str:
    """With the count or the size that the request gives."""
    text = plain(text)
    times = re.search(r"\b(\d+) times\b", text)
    sizes = re.findall(r"\b\d+\b(?! times)", text)[:1]
    takes_one = any(default.isdecimal() for default in skill.parameters.values())
    call = f"do {skill.name}" + (f" with {sizes[0]}" if sizes and takes_one else "")
    return f"repeat {times[1]} ({call})" if times else call
