"""Applies an intent to the stored skills and tasks, and enforces what each stage allows."""

from dataclasses import replace
from typing import TypedDict

from agents.louise import plans, reports, stages
from agents.louise.batches import work_on
from agents.louise.catalogue import WOOD
from agents.louise.intent import Intent
from agents.louise.plans import Call, Plan, PlanError
from agents.louise.reports import Report
from agents.louise.sharing import split
from agents.louise.situation import Situation
from agents.louise.skills import Skill, define, expand
from agents.louise.storage import FarmData
from agents.louise.tasks import State, Task, with_prerequisites
from agents.louise.text_commands import is_command
from agents.louise.work import Frame, Work
from parley.agent import Request

REPLANS = 2
STATES: dict[str, State] = {"pause": "paused", "resume": "queued"}
UNLIMITED_TICKS = 10**6  # ticks; the tree has a limit of its own


class OrderResult(TypedDict, total=False):
    """The immediate result of an order: a report, or the number of a task to work on."""

    report: Report
    number: int
    sells: bool


class LessonResult(TypedDict):
    stage: int
    lines: list[str]
    is_refused: bool


def apply_lesson(
    data: FarmData, intent: Intent, lesson: str, request: Request, situation: Situation
) -> LessonResult:
    """Raises the stage, and learns or forgets the skills that the intent names."""
    knowledge, lines, is_refused = data.knowledge, [], False
    stage = knowledge.raise_stage(intent.stage)
    if intent.skills and stage < stages.ONE_STEP:
        return {"stage": stage, "lines": ["I cannot learn a skill yet."], "is_refused": True}
    for name in intent.forget:
        try:
            knowledge.forget(name)
            lines.append(f"I have forgotten **{name}**.")
        except PlanError as problem:
            lines.append(f"I cannot forget that: {problem}.")
            is_refused = True
    for definition in intent.skills:
        try:
            known = knowledge.skills()
            _check_skill(define(definition, "", known), intent, replace(situation, skills=known))
            words = "" if request.place.private_to else lesson
            skill = knowledge.learn(definition, words, request.person.id)
            verb = "corrected" if skill.name in known else "learnt"
            lines.append(f"I have {verb} {reports.of_skill(skill)}")
        except PlanError as problem:
            lines.append(f"I cannot learn that: {problem}.")
            is_refused = True
    return {"stage": stage, "lines": lines, "is_refused": is_refused}


def shares(data: FarmData, plan: str, name: str, partner: str) -> list[str]:
    """Returns her plan and her partner's. The partner's is empty if the job cannot be split."""
    try:
        written_out = expand(plans.parse(plan), data.knowledge.skills())
    except PlanError:
        return [plan, ""]
    hers, his = split(written_out, name, partner, data.world.ledger.amount(name, WOOD))
    return [plans.write(hers) if his else plan, plans.write(his)]


def take_order(
    data: FarmData,
    name: str,
    request: Request,
    goal: str,
    intent: Intent,
    is_from_model: bool,
) -> OrderResult:
    """A walk is taken at once, whatever else she is doing. Other work joins the queue."""
    stage = data.knowledge.stage()
    if stage < stages.ONE_STEP:
        return _refusal("I stay where I am, since I do not know how to do that yet.")
    try:
        asked = plans.parse(intent.plan)
        steps = expand(asked, data.knowledge.skills())
        verbs = plans.verbs_in(steps)
        if verbs != {"move"} and stage < stages.FLUENT:
            return _refusal("I cannot find my way to any work until I understand distance.")
        _check_consent(steps, intent)
        written_out = plans.write(with_prerequisites(steps, data.tasks.results()))
        work = Work([Frame(written_out)], request.id, one_step=stage == stages.ONE_STEP)
        who = request.asker, request.person, request.place
        replans = REPLANS if is_from_model and not plans.transfers_in(steps) else 0
        task = Task(name, goal, plans.write(asked), work, *who, intent.priority, replans)
        task.request_id = request.id
        if verbs == {"move"}:
            return {"report": _walk(data, task)}
        data.tasks.add(task)
    except PlanError as problem:
        return _refusal(f"I cannot do that: {problem}.")
    return {"number": task.number, "sells": "sell" in verbs}


def control(
    data: FarmData, name: str, request: Request, word: str, number: int | None
) -> OrderResult:
    """Pauses, resumes or cancels. Only a moderator may cancel another person's task."""
    queue = data.tasks.queue(None if number else name)
    chosen = [task for task in queue if number in (None, task.number)]
    if word.startswith("cancel"):
        may = [t for t in chosen if t.person.id == request.person.id or request.asker.is_moderator]
        if chosen and not may:
            return _refusal("Only the one who set a task, or a moderator, can cancel it.")
        chosen = may if word == "cancel all" else may[:1]
    elif word == "pause":
        chosen = [task for task in chosen if task.state == "queued"]
    if not chosen:
        which = f"no task {number}" if number else "nothing"
        return {"report": {"text": f"I have {which} to {word.split()[0]}.", "status": "answered"}}
    for task in chosen:
        task.state = STATES.get(word, "cancelled")
        task.reason, task.wakes_at = "", 0
        if word == "resume" and task is chosen[0]:
            task.request_id = request.id
        data.tasks.save(task)
        data.world.inhabitant(task.farmer).activity = ""
    if word == "resume" and chosen[0].farmer != name:
        return {"report": reports.of_task(data, chosen[0])}
    if word == "resume":
        return {"number": chosen[0].number, "sells": "sell" in chosen[0].work.plans}
    which = ", ".join(f"task {task.number} ({task.title})" for task in chosen)
    text = f"I have dropped {which}."
    if word == "pause":
        text = f'I have paused {which}. Say "carry on" when you want me to.'
    return {"report": {"text": text, "status": "answered", "receipt": text}}


def _check_skill(skill: Skill, intent: Intent, situation: Situation) -> None:
    if is_command(skill.name, situation):
        raise PlanError(f'"{skill.name}" is one of my commands, so the skill needs another name')
    _check_consent(expand((Call(skill.name),), situation.skills | {skill.name: skill}), intent)


def _check_consent(steps: Plan, intent: Intent) -> None:
    if plans.transfers_in(steps) and not intent.may_transfer:
        raise PlanError("it has a sale or a gift that nobody has confirmed")


def _walk(data: FarmData, task: Task) -> Report:
    halt = work_on(data, task, UNLIMITED_TICKS, set())
    lines = [
        reports.of_work(task.work) or "I stayed where I was.",
        f"I stopped because {halt}." if halt else "",
        reports.whereabouts(data, task.farmer),
        "" if task.plan.startswith("move") else f"\n-# `{task.plan[:300]}`",
    ]
    text = " ".join(filter(None, lines)).replace(" \n", "\n")
    return {"text": text, "status": "answered", "route": task.work.route, "receipt": lines[0]}


def _refusal(text: str) -> OrderResult:
    return {"report": {"text": text, "status": "gave_up"}}
