"""What a message asks the farmer to do, whether code or a model read it."""

from dataclasses import dataclass

from agents.louise.stages import Topic
from agents.louise.tasks import Priority


@dataclass(frozen=True)
class Intent:
    """The reading of one message. None of its fields has been checked yet."""

    words: str = ""  # what the model wrote for her to say
    stage: int | None = None
    plan: str = ""  # in the plan language
    skills: tuple[str, ...] = ()  # to learn, each as "name: plan"
    forget: tuple[str, ...] = ()
    priority: Priority = Priority.NORMAL
    partner: str = ""
    control: str = ""  # a command such as "pause" or "status"
    number: int | None = None  # of the task to control
    is_lesson: bool = False  # whether the model took the message for one
    topic: Topic | None = None  # of a lesson about movement
    may_transfer: bool = False  # whether any sale or gift in it is written out or confirmed
