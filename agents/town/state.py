"""A town as plain data.

Whatever may stem from a person's words is a `Derived` that names them. The store's `forget` drops
each one wherever it stands, so a field that holds one needs a default.
"""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["action", "speech", "event", "trade", "thought", "notice", "digest"]


@dataclass(kw_only=True)
class Derived:
    people: list[int] = field(default_factory=list)


@dataclass
class Line(Derived):
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass
class Fact(Derived):
    """An edge of a knowledge graph."""

    subject: str
    relation: str
    object: str

    def __str__(self) -> str:
        return f"{self.subject} {self.relation} {self.object}"


@dataclass
class Plan(Derived):
    at: int
    place: str
    activity: str


@dataclass
class Hearing(Derived):
    who: str
    source: str | None  # the resident who told them
    when: str
    place: str
    words: str = ""


@dataclass
class News(Derived):
    """An event is news too: until its last tick, whoever is at its place comes to know it."""

    text: str
    origin: str
    place: str | None = None  # None for everywhere
    last_tick: int = -1
    heard: dict[str, Hearing] = field(default_factory=dict)
    teller: str = ""  # the person who told it, and whom "I" in it means

    def __str__(self) -> str:
        return f"{self.teller} says: {self.text}" if self.teller else self.text


@dataclass
class Happening(Derived):
    number: int
    day: int
    time: str
    kind: Kind
    who: str
    place: str
    text: str
    to: str = ""


@dataclass
class Resident:
    name: str
    place: str
    doing: Plan | None = None
    is_asleep: bool = True
    just_woke: bool = False
    is_surprised: bool = False  # by news or a refusal, since they last acted
    acted_at: int = -1  # a minute of the day
    last_talk: int | None = None  # a tick
    calls_today: int = 0
    facts: list[Fact] = field(default_factory=list)
    schedule: list[Plan] = field(default_factory=list)
    recent: list[Line] = field(default_factory=list)
    noticed: list[Line] = field(default_factory=list)
    notes: dict[str, Line] = field(default_factory=dict)


@dataclass
class Task:
    """The smallest piece of a tick, after which a town can be saved."""

    kind: Literal["found", "setup", "narrator", "turn", "conversation", "close"]
    who: str = ""
    type: str = ""  # of the partner that is wanted for a conversation
    rest: int = 0  # ticks since their last one
    is_last: bool = False


@dataclass
class Town:
    seed: int
    private_to: int = 0
    tick: int = 0  # the one under way, and so how many are done
    agenda: list[Task] = field(default_factory=list)
    is_over: bool = False
    residents: dict[str, Resident] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)  # the world's path for each name
    facts: list[Fact] = field(default_factory=list)
    objects: dict[str, dict[str, Line]] = field(default_factory=dict)  # changed states, by place
    notes: dict[str, Line] = field(default_factory=dict)
    news: list[News] = field(default_factory=list)
    log: list[Happening] = field(default_factory=list)  # since the last digest but one
    visitors: list[Derived] = field(default_factory=list)  # whom a resident may remember
    logged: int = 0
    calls: int = 0
    unread_answers: int = 0
    narrator_calls_today: int = 0
