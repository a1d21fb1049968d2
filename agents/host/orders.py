"""What Host can be asked to do, within Discord's limits. Times are in Planner's notation."""

import re
from collections.abc import Sequence
from datetime import time
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from agents.planner import times
from agents.planner.orders import Day, Length, SetZone, TimeOfDay
from react.orders import Call, Toolbox

WORD = re.compile(r"(pin|unpin|results|close|events)(?:\s+<?https://\S+)?")
BUTTON = re.compile(r"(results|close) (\d{1,19})")


def _one_line(text: str) -> str:
    if not (line := " ".join(text.split())):
        raise ValueError("it is empty")
    return line


def _all_different(answers: Sequence[str]) -> Sequence[str]:
    if len(set(answers)) < len(answers):
        raise ValueError("two answers are the same")
    return answers


Question = Annotated[str, Field(min_length=1, max_length=300), AfterValidator(_one_line)]
Answer = Annotated[str, Field(min_length=1, max_length=55), AfterValidator(_one_line)]
Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_one_line)]
PollId = SkipJsonSchema[Annotated[int, Field(ge=0, lt=2**63)]]  # only a button gives one


class Moment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    day: Day
    time: TimeOfDay
    zone: str = Field("", max_length=100)

    def after(self, now: float, zone: str) -> int:
        """Raises CallFailed."""
        return times.next_time(self.day, time.fromisoformat(self.time), zone, now)


When = Length | Moment


class MakePoll(Call):
    """A vote. Write a short question if they give none."""

    question: Question
    answers: Annotated[
        list[Answer], Field(min_length=2, max_length=10), AfterValidator(_all_different)
    ]
    closes: When | None = None
    multiple: bool = False
    channel: str = ""


class QuizQuestion(BaseModel):
    question: Question
    right: Answer
    wrong: list[Answer] = Field(min_length=1, max_length=9)

    @model_validator(mode="after")
    def has_different_answers(self) -> Self:
        _all_different([self.right, *self.wrong])
        return self


class MakeQuiz(Call):
    """Questions that each have one right answer. If they give only a topic, write three."""

    questions: list[QuizQuestion] = Field(min_length=1, max_length=10)
    closes: When | None = None
    channel: str = ""


class MakeEvent(Call):
    """Puts an event in the server's calendar."""

    name: Name
    starts: When
    ends: When | None = None
    location: str = Field("", max_length=100)
    description: str = Field("", max_length=900)


class Results(Call):
    """Shows the votes in a poll or a quiz."""

    poll: PollId = 0


class Close(Call):
    """Ends a poll or a quiz now."""

    poll: PollId = 0


class Events(Call):
    """Lists the server's events."""


class Pin(Call):
    """Pins a message."""


class Unpin(Call):
    """Takes a message's pin away."""


class Unclear(Call):
    """For a poll with no choices, an event with no time, and anything else."""


ORDERS: Toolbox[Call] = Toolbox(
    MakePoll, MakeQuiz, MakeEvent, Results, Close, Events, Pin, Unpin, SetZone, Unclear
)


def written_out(text: str) -> Call | None:
    """The order, if the whole message is a listed word, a call or a zone. Raises CallFailed."""
    if word := WORD.fullmatch(text.strip().lower()):
        return ORDERS.read(word[1])
    if button := BUTTON.fullmatch(text):
        return ORDERS.read(f"{button[1]} poll={button[2]}")
    return SetZone(place=text) if len(text) <= 100 and times.find_zone(text) else ORDERS.read(text)
