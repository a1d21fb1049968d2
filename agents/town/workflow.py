"""What a town's YAML file may say. docs/town.md describes each field."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr

from parley.yaml_files import Location

DAY = 24 * 60  # in minutes, as all of a town's times are
MAX_RESIDENTS = 1000


def read_time(text: object) -> int:
    if not (found := re.fullmatch(r"([01]?\d|2[0-3])(?::([0-5]\d))?", str(text).strip())):
        raise ValueError("must be a time of day, such as 07:30")
    return int(found[1]) * 60 + int(found[2] or 0)


def show_time(minute: int) -> str:
    return f"{minute % DAY // 60:02}:{minute % 60:02}"


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Time = Annotated[int, BeforeValidator(read_time)]
Name = Annotated[str, Field(min_length=1, max_length=28, pattern=r"^\w[\w .'’-]*$")]
Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Text = Annotated[str, Field(min_length=1, max_length=500)]
Texts = Annotated[list[Text], BeforeValidator(_listed), Field(max_length=30)]
Source = Annotated[str, Field(min_length=1, max_length=4000)]  # of a template
Triples = Annotated[list[tuple[Text, Text, Text]], Field(max_length=200)]


class YamlSection(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Step(YamlSection):
    do: str | None = None
    given: dict[Key, Source] = Field({}, alias="with", max_length=10)
    prompt: Key | None = None
    # For each field, the name of a shape or else the options themselves.
    answer: dict[Key, Annotated[list[Text], BeforeValidator(_listed)]] = Field({}, max_length=10)
    answers: int = Field(1, ge=1, le=10)  # the most that the model may give
    form: Source | None = None  # the answer as a sentence, which shows what its fields mean
    kept_as: Key | None = Field(None, alias="as")
    by: Literal["opener", "partner"] = "opener"
    every: int = Field(1, ge=1)
    at: Time | None = None
    when: Source | None = None


Steps = Annotated[list[Step], Field(max_length=40)]


class PlaceSpec(YamlSection):
    name: Name
    within: Name = Field("village", alias="in")
    usage: str = Field("", max_length=200)
    objects: dict[Name, Text] = Field({}, max_length=20)


class ScheduleEntry(YamlSection):
    at: Time
    place: Name
    activity: Text


class Event(YamlSection):
    at: Time
    day: int = Field(1, ge=1)
    place: Name | None = None
    text: Text


class ResidentType(YamlSection):
    wakes: Time = 6 * 60
    sleeps: Time = 22 * 60
    setup: Steps = []
    turn: Steps
    conversation: Steps = []  # replaces the town's steps when this type opens a conversation

    def is_awake(self, minute: int) -> bool:
        return (minute - self.wakes) % DAY < ((self.sleeps - self.wakes) % DAY or DAY)


class Character(YamlSection):
    name: Name
    type: Key
    role: Text
    home: Name
    count: int = Field(1, ge=1, le=MAX_RESIDENTS)
    motivations: Texts = []
    facts: Triples = []
    memories: Texts = []
    news: Texts = []
    schedule: list[ScheduleEntry] = Field([], max_length=24)
    holdings: Texts = []
    notes: dict[Key, Text] = Field({}, max_length=20)

    @property
    def names(self) -> list[str]:
        numbered = [f"{self.name} {number + 1}" for number in range(self.count)]
        return numbered if self.count > 1 else [self.name]


class Workflow(YamlSection):
    title: Annotated[str, Field(min_length=1, max_length=80)]
    about: Text
    starts: Time = 7 * 60
    ends: Time = 22 * 60
    minutes_per_tick: int = Field(30, ge=5, le=240)
    calls_per_day: int = Field(60, ge=0, le=1000)  # to the model, by each resident
    prompt_tokens: int = Field(1200, ge=150, le=20_000)
    places: list[PlaceSpec] = Field([], max_length=100)
    facts: Triples = []
    events: list[Event] = Field([], max_length=100)
    setup: Steps = []
    narrator: Steps = []
    types: dict[Key, ResidentType] = Field(min_length=1, max_length=20)
    conversation: Steps = []
    residents: list[Character] = Field(min_length=1, max_length=MAX_RESIDENTS)
    prompts: dict[Key, Source] = Field({}, max_length=40)

    # Set when it is loaded.
    _source: str = PrivateAttr("")
    _locate: Callable[[Location], str] = PrivateAttr(str)

    @property
    def source(self) -> str:
        return self._source

    def where(self, *location: int | str) -> str:
        """Returns the file, line and field of a location, as the start of an error message."""
        return self._locate(location)

    @cached_property
    def characters(self) -> dict[str, Character]:
        return {name: each for each in self.residents for name in each.names}

    def type_of(self, name: str) -> ResidentType:
        return self.types[self.characters[name].type]

    def ticks_for(self, days: int) -> int:
        """Returns the number of ticks from the town's start to the close of day `days`."""
        minutes = ((self.ends - self.starts) % DAY or DAY) + (days - 1) * DAY
        return -(-minutes // self.minutes_per_tick) + 1

    def minute_of(self, tick: int) -> int:
        return (self.starts + tick * self.minutes_per_tick) % DAY

    def day_of(self, tick: int) -> int:
        """Returns a tick's day, counted from 1. A day begins when the one before has closed."""
        return next(day for day in count(1) if tick < self.ticks_for(day))

    def routines(self) -> Iterator[tuple[Location, list[Step]]]:
        for section in ("setup", "narrator", "conversation"):
            yield (section,), getattr(self, section)
        for name, type in self.types.items():
            for section in ("setup", "turn", "conversation"):
                yield ("types", name, section), getattr(type, section)
