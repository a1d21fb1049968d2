"""What people are told about her work. Code writes it from what really happened in the world."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from agents.louise import stages
from agents.louise.situation import Situation
from agents.louise.skills import Skill, Skills
from agents.louise.storage import FarmData, FarmStore
from agents.louise.tasks import Priority, Task
from agents.louise.work import Work
from agents.world.attachments import close_up
from agents.world.goods import quantity, singular
from parley.agent import File, Status

SHOWN_RESULTS = 5


class Report(TypedDict):
    text: str
    status: Status
    route: NotRequired[Sequence[Sequence[int]]]  # if present, the reply gets a picture
    receipt: NotRequired[str]  # what was done, for an agent that asked


def of_task(data: FarmData, task: Task) -> Report:
    which = f"task {task.number} ({task.title})"
    status: Status = "answered"
    done = of_work(task.work)
    match task.state:
        case "done":
            headline, done = f"Done: {done or 'there was nothing to do.'}", ""
        case "failed":
            headline, status = f"I could not finish {which}: {task.reason}.", "gave_up"
        case "cancelled":
            headline = f"I have dropped {which}."
        case "paused":
            why = f", {task.reason}" if task.reason else ""
            headline = f'I have paused {which}{why}. Say "carry on" when you want me to.'
            status = "answered" if task.reason else "stopped"
        case _:
            queue = [t for t in data.tasks.queue(task.farmer) if t.state == "queued"]
            ahead = [other.number for other in queue].index(task.number)
            doing = task.reason or (f"with {ahead} ahead of it" if ahead else "and I am on it")
            headline = f"That is {which}, {doing}. I will say when it is done."
    plan = f"-# Task {task.number}: `{task.plan[:300]}`"
    lines = [headline, done, whereabouts(data, task.farmer), plan]
    text, receipt = "\n".join(filter(None, lines)), f"{headline} {done}".strip()
    return {"text": text, "status": status, "route": task.work.route, "receipt": receipt}


def of_work(work: Work) -> str:
    done = [_deed(deed, count) for deed, count in work.deeds.items()]
    told = f"I {', '.join(done[:-1])}{' and ' * (len(done) > 1)}{done[-1]}." if done else ""
    return " ".join(filter(None, (told, *work.sales, *work.notes)))


def whereabouts(data: FarmData, name: str) -> str:
    x, y = data.world.inhabitant(name).tile
    return f"I am at ({x}, {y}), in the {data.world.whereabouts(name)}."


def of_stage(stage: int) -> str:
    understanding, lesson = stages.UNDERSTANDING[stage], stages.NEXT_LESSON[stage]
    return f"-# Stage {stage} of {stages.FLUENT}: {understanding}. {lesson}"


def of_situation(situation: Situation) -> str:
    x, y = situation.tile
    return (
        f"It is {situation.clock}. I am at ({x}, {y}), in the {situation.place}.\n"
        f"I have {situation.holdings}.\nPlots: {situation.field}."
    )


def of_skill(skill: Skill) -> str:
    defaults = "".join(f" {name}={value}" for name, value in skill.parameters.items())
    return f"**{skill.name}**{defaults}: `{skill.plan}`"


def of_skills(skills: Skills, stage: int) -> str:
    listed = [
        "\n-# ".join(filter(None, (of_skill(skill), " ".join(skill.description.split()))))
        for skill in skills.values()
    ]
    none = 'I have no skills yet. Teach me one: "A hop means go up 1, then down 1."'
    return "\n".join((*(listed or [none]), of_stage(stage)))


def of_queues(queue: Sequence[Task], results: Sequence[Task]) -> str:
    def line(task: Task) -> str:
        priority = task.priority.name.lower() if task.priority != Priority.NORMAL else ""
        details = ", ".join(filter(None, (task.state, priority, task.reason)))
        return f"`{task.number}` {task.farmer}: {task.title} ({details})"

    lines = ["**In hand**", *map(line, queue)] if queue else ["No task is in hand."]
    if results:
        lines += ["**Results**", *map(line, results[: -SHOWN_RESULTS - 1 : -1])]
    return "\n".join(lines)


async def illustrate(farm_store: FarmStore, server_id: int, report: Report) -> list[File]:
    if "route" not in report:
        return []
    world = await farm_store.worlds.snapshot(server_id)
    return [await close_up(world, farm_store.name, [(x, y) for x, y in report["route"]])]


def _deed(deed: str, count: int) -> str:
    if deed == "walked":
        return f"walked {quantity('steps', count)}"
    verb, _, rest = deed.replace("picked up", "picked\tup").partition(" ")
    things, _, ending = rest.replace(" of ", "\nof ").replace(" to ", "\nto ").partition("\n")
    noun = singular(things) if count == 1 else things
    return " ".join(f"{verb} {count} {noun} {ending}".split())
