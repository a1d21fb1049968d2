"""What code can make of a message by itself, which costs no model call."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.louise import plans, stages
from agents.louise.almanac import proper_name
from agents.louise.clauses import PLACES
from agents.louise.markers import Marked
from agents.louise.plans import Call, Plan, PlanError
from agents.louise.situation import Situation
from agents.louise.skills import Skill, expand
from agents.louise.tasks import Priority
from agents.louise.teaching import Lesson, read_forgetting, read_lesson
from agents.louise.wording import plain, read_plan

_URGENT = re.compile(
    r"\b(urgent(ly)?|immediately|asap|at once(?=\W*$)|"
    r"(?<!move )(?<!go )(?<!step )(?<!steps )(?<!walk )(?<!the )(?<!\d )right (away|now)(?=\W*$)|"
    r"drop everything and|before anything else|(high|top) priority)\b:?",
    re.I,
)
_LATER = re.compile(
    r"\b(later|no (rush|hurry)|low priority|"
    r"when(ever)? you (can|have (the )?time|are (free|done)|get a chance))\b:?",
    re.I,
)
_TOGETHER = (
    r"\b(together|(both|two) of you|you (two|both)|"
    r"(and )?(split|share) (it|the (job|work)))\b"
)
_TASK = (
    r"(?: (?:(?:the|that|this|your|all|with|working|moving|walking) ?)*"
    r"(?:task|job|work|it|everything)?s? ?#?(?P<number>\d{1,9})?)?"
)
_SENTENCES = re.compile(r"(?<=[.!?])\s+")
_MATTERS = re.compile(
    r"\d|n't|\b(not|never|if|when|unless|but|then|again|repeat|back|up|down|left|right|go|move)\b",
    re.I,
)
_CONTROLS = {
    "pause": rf"(?:stop|pause|halt|hold on|take a break){_TASK}",
    "resume": rf"(?:carry on|continue|resume|go on|keep going|(?:get )?back to work){_TASK}",
    "cancel": rf"(?:cancel|abandon|never ?mind|give up|forget(?= it$| that$)){_TASK}",
    "skills": r"(?:list |show )?(?:your )?skills|what (?:skills.*|do|have you learn.*)",
    "tasks": r"(?:list |show )?(?:your )?tasks|what(?: are you|'re you) (?:doing|working on|up to)",
    "status": r"status|inventory|where are you|look around|"
    r"what(?: do you have|'s in your \w+| are you (?:carrying|holding)| have you got)",
}


@dataclass(frozen=True)
class Order:
    """A message, less the words about when and with whom."""

    text: str
    priority: Priority
    partner: str | None  # "" for any


def read_order(text: str, partners: Sequence[str]) -> Order:
    text, urgent = _URGENT.subn("", text)
    text, later = _LATER.subn("", text)
    text, together = re.subn(_TOGETHER, "", text, flags=re.I)
    partner = "" if together else None
    for name in partners:
        who = rf"@?{re.escape(name)}"
        helped = rf"\b(with {who}('s help)?|you and {who}|(and )?(get|ask|have) {who} (to )?help)\b"
        text, found = re.subn(helped, "", text, flags=re.I)
        partner = name if found else partner
    priority = Priority.URGENT if urgent else Priority.LATER if later else Priority.NORMAL
    return Order(text, priority, partner)


def read_control(text: str) -> tuple[str, int | None] | None:
    """A word about her queue, with a task's number, or a question that the store answers."""
    words = plain(text).strip(" .,!?")  # which makes "what do" of "what can you do"
    for control, pattern in _CONTROLS.items():
        if found := re.fullmatch(pattern, words):
            number = found.groupdict().get("number")
            is_all = control == "cancel" and re.search(r"\b(all|everything)\b", words)
            return "cancel all" if is_all else control, int(number) if number else None
    return None


def hear(text: str, order: str, situation: Situation) -> Marked | None:
    """A plainly worded order, lesson or request to forget."""
    if situation.stage < stages.ONE_STEP:
        return None
    if (name := read_forgetting(text)) and (name in situation.skills or "skill" in text.lower()):
        return Marked("", forget=(name,))
    if plan := _plan(order, situation):
        return Marked("", plan=plans.write(plan))
    lesson = read_lesson(text)
    if not lesson or is_remark(lesson, situation):
        return None
    for how in _readings(lesson.instructions):
        if plan := _plan(how, situation, lesson.name):
            return Marked("", skills=(f"{lesson.heading}: {plans.write(plan)}",))
    return None


def is_remark(lesson: Lesson, situation: Situation) -> bool:
    """As "the forest is 5 steps to the right" is, though it has the form of a lesson."""
    is_a_thing = lesson.name in (*PLACES, *situation.neighbours) or proper_name(lesson.name)
    is_a_bearing = re.fullmatch(r"((to|on) (the|your) )?(up|down|left|right)\W*", plain(lesson.how))
    return lesson.is_doubtful and not lesson.is_explicit and bool(is_a_thing or is_a_bearing)


def closing_order(text: str, situation: Situation) -> str:
    """The plan in the last sentence, as in "Well done. Now go left." """
    *earlier, last = _SENTENCES.split(text.strip())
    plan = earlier and not any(map(_MATTERS.search, earlier)) and _plan(last, situation)
    return plans.write(plan or ())


def is_plain_walk(plan: str) -> bool:
    """Whether it is nothing but moves, with no skill among them."""
    steps = plans.parse(plan) if plan else ()
    has_skill = any(isinstance(step, Call) for step in plans.steps_in(steps))
    return plans.verbs_in(steps) == {"move"} and not has_skill


def _readings(how: str) -> list[str]:
    """A lesson less its summary, as in "a square: 2 right, ...", and less a closing "Got it?"."""
    summary, _, steps = how.partition(": ")
    steps = steps if steps and not re.search(r"times|repeat|twice|if\b", summary) else how
    *earlier, last = _SENTENCES.split(steps.strip())
    return [steps, how] if _MATTERS.search(last) else [steps, how, " ".join(earlier)]


def _plan(text: str, situation: Situation, being_taught: str = "") -> Plan | None:
    skills = dict(situation.skills)
    if being_taught:  # so that a skill that is told to use itself is read, and refused as a cycle
        skills.setdefault(being_taught, Skill(being_taught, "", ""))
    if plan := read_plan(text, skills, situation.neighbours):
        return plan
    if "(" in text or ";" in text:
        try:
            plan = plans.parse(text.strip("` "))
            expand(plan, situation.skills)
        except PlanError:
            return None
    return plan
