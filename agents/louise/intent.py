"""What a message asks of her, whether it was written out or a model read it."""

from dataclasses import dataclass

from agents.louise.tasks import Priority


@dataclass(frozen=True)
class Intent:
    """Nothing in it has been checked yet."""

    words: str = ""  # her own, in reply
    stage: int | None = None
    plan: str = ""  # in the plan language
    skills: tuple[str, ...] = ()  # to learn, each as "name: plan"
    forget: tuple[str, ...] = ()
    may_forget: str = ""  # a skill that goes only if the person confirms it
    priority: Priority = Priority.NORMAL
    partner: str = ""
    control: str = ""  # something to do with the queue, or to show
    number: int | None = None  # of the task to control
