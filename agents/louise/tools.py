"""The calls that a model may propose for a message. The prompt shows each docstring."""

from typing import Literal

from pydantic import Field

from agents.louise import stages
from agents.louise.classifier import BAN, LESSON, ORDER, QUESTION, REMARK
from agents.louise.intent import Intent
from agents.louise.markers import read_markers, without_markers
from agents.louise.skills import skill_name
from agents.louise.tasks import Priority
from agents.louise.typed_steps import Step, UseSkill, plan_of
from react.orders import Call

# A limit for one call, since a small model can repeat a step until it is cut off.
MAX_STEPS = 12
DEFAULT_N = 3  # the default of a parameter that is taught by talk


class Proposal(Call):
    def intent(self, stage: int) -> Intent:
        raise NotImplementedError


class Talk(Proposal):
    """For remarks, questions, and what you cannot do. One short sentence. It teaches nothing."""

    text: str

    def intent(self, stage: int) -> Intent:
        return read_markers(self.text)


class Refrain(Proposal):
    """They tell you not to do something, or to leave it out."""

    def intent(self, stage: int) -> Intent:
        return Intent("Very well, I will not start that.")


class Work(Proposal):
    """They ask you to move or work. priority: "urgent" or "later". partner: a farmer to help."""

    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)
    times: int = 1
    priority: Literal["urgent", "later"] | None = None
    partner: str = ""

    def intent(self, stage: int) -> Intent:
        priority = Priority[(self.priority or "normal").upper()]
        plan = plan_of(self.steps, self.times)
        return Intent(plan=plan, priority=priority, partner=self.partner.lower().lstrip("@"))


class Perform(Proposal):
    """They ask you to do one of your skills now, by its name or in other words."""

    skill: str
    times: int = 1
    n: int | None = None

    def intent(self, stage: int) -> Intent:
        return Intent(plan=str(UseSkill(do="skill", name=self.skill, times=self.times, n=self.n)))


class Learn(Proposal):
    """They teach you what a name means, or correct a skill. A count that may vary is "n"."""

    name: str
    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)
    times: int = 1

    def intent(self, stage: int) -> Intent:
        plan = plan_of(self.steps, self.times)
        parameter = f" n={DEFAULT_N}" if "$n" in plan else ""
        return Intent(skills=(f"{skill_name(self.name)}{parameter}: {plan}",))


class Forget(Proposal):
    """They tell you to unlearn a skill for good."""

    name: str

    def intent(self, stage: int) -> Intent:
        return Intent(forget=(skill_name(self.name),))


class Manage(Proposal):
    """action: "pause", "resume" or "cancel" a task, or show your "status", "skills" or "tasks"."""

    action: Literal["status", "skills", "tasks", "pause", "resume", "cancel"]
    number: int | None = Field(None, gt=0, lt=10**9)

    def intent(self, stage: int) -> Intent:
        return Intent(control=self.action, number=self.number)


class Understand(Proposal):
    """They explain "movement", "directions" or "distance". text: what you now see, in brief."""

    topic: stages.Topic
    text: str

    def intent(self, stage: int) -> Intent:
        reached = stages.taught(stage, self.topic)
        return Intent(without_markers(self.text), reached, topic=self.topic)


TOOLS_BY_KIND = {  # a lesson is easily taken for a remark
    BAN: (Talk, Refrain, Manage, Forget),
    LESSON: (Talk, Learn, Understand),
    REMARK: (Talk, Learn, Understand),
    QUESTION: (Talk, Manage),
}


def tools_at(stage: int) -> tuple[type[Proposal], ...]:
    if stage < stages.ONE_STEP:
        return Talk, Understand
    lessons = (Understand,) if stage < stages.FLUENT else ()
    return Talk, Refrain, Work, Perform, Learn, Forget, Manage, *lessons


def tools_for(kind: str, stage: int) -> tuple[type[Proposal], ...]:
    """Returns the tools for a kind of message.

    Only an order allows work. Before she can move, a lesson allows only Understand.
    """
    if kind == LESSON and stage < stages.ONE_STEP:
        return (Understand,)
    return tuple(tool for tool in tools_at(stage) if kind == ORDER or tool in TOOLS_BY_KIND[kind])
