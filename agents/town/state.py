"""A town as plain data.

Anything that may come from a person's words is a `Derived` that lists that person. `forget` in
tables.py removes such values wherever they are, so a field that holds one needs a default.
"""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["action", "speech", "event", "trade", "thought", "notice", "digest"]


@dataclass(kw_only=True)
class Derived:
    people: list[int] = field(default_factory=list)


@dataclass
class DerivedText(Derived):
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
    """A piece of news or an event. Anyone at an event's place until `last_tick` learns of it."""

    text: str
    origin: str
    place: str | None = None  # None for everywhere
    last_tick: int = -1
    heard: dict[str, Hearing] = field(default_factory=dict)
    teller: str = ""  # the person who told it, to whom "I" in the text refers

    def __str__(self) -> str:
        return f"{self.teller} says: {self.text}" if self.teller else self.text


@dataclass
class LogEntry(Derived):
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
    recent: list[DerivedText] = field(default_factory=list)
    noticed: list[DerivedText] = field(default_factory=list)
    notes: dict[str, DerivedText] = field(default_factory=dict)


@dataclass
class Task:
    """The smallest piece of a tick, after which a town can be saved."""

    kind: Literal["found", "setup", "narrator", "turn", "conversation", "close"]
    who: str = ""
    type: str = ""  # of the partner that is wanted for a conversation
    rest: int = 0  # the fewest ticks since either one's last conversation
    is_last: bool = False


@dataclass
class Town:
    seed: int
    private_to: int = 0
    tick: int = 0  # the current tick, which is also the number of finished ticks
    agenda: list[Task] = field(default_factory=list)
    is_over: bool = False
    residents: dict[str, Resident] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)  # the world's path for each name
    facts: list[Fact] = field(default_factory=list)
    # The states of the objects that residents have changed, by place.
    objects: dict[str, dict[str, DerivedText]] = field(default_factory=dict)
    notes: dict[str, DerivedText] = field(default_factory=dict)
    news: list[News] = field(default_factory=list)
    log: list[LogEntry] = field(default_factory=list)  # the current day and the day before
    # The people who have interviewed a resident.
    visitors: list[Derived] = field(default_factory=list)
    logged: int = 0
    calls: int = 0
    unread_answers: int = 0
    narrator_calls_today: int = 0
