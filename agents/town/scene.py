"""One task's view of the town, and what the task has done that must be saved with it."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from random import Random

from agents.town.answer_shapes import Answer
from agents.town.state import DerivedText, Fact, Hearing, Kind, LogEntry, News, Plan, Resident, Town
from agents.town.workflow import DAY, Workflow, show_time
from agents.world import Inhabitant, Refusal, World
from parley.memory import Note

RESIDENT = "resident"  # their role in the world
MAX_RECENT, MAX_FACTS, MAX_NEWS = 6, 60, 40
EVENT_MINUTES = 180


def match_name(text: str, names: Collection[str]) -> str | None:
    """Returns the name that has the same words as the text, ignoring case and order.

    Failing that, it returns the only name whose words are a subset or a superset of the text's.
    """
    if text in names:
        return text
    given, *others = (set(re.findall(r"\w+", each.casefold())) for each in (text, *names))
    words = dict(zip(names, others, strict=True))
    same = [name for name, own in words.items() if own == given]
    found = same or [name for name, own in words.items() if given and (own < given or given < own)]
    return found[0] if len(found) == 1 else None


@dataclass
class Scene:
    workflow: Workflow
    town: Town
    world: World
    actor: str = ""  # empty in the town's own steps
    partner: str = ""
    # The ids of the people whose words the current step may use.
    people: set[int] = field(default_factory=set)
    said: list[DerivedText] = field(default_factory=list)
    saved_answers: dict[str, tuple[Answer, set[int]]] = field(default_factory=dict)
    memories: list[tuple[str, Note]] = field(default_factory=list)
    world_changes: list[Callable[[World], object]] = field(default_factory=list)
    rng: Random = field(default_factory=Random)

    @property
    def me(self) -> Resident:
        return self.town.residents[self.actor]

    @property
    def minute(self) -> int:
        return self.workflow.minute_of(self.town.tick)

    @property
    def day(self) -> int:
        return self.workflow.day_of(self.town.tick)

    @property
    def when(self) -> str:
        return f"day {self.day}, {show_time(self.minute)}"

    def has_just_reached(self, minute: int) -> bool:
        """Whether this is the first tick at or after a time of day."""
        return (self.minute - minute) % DAY < self.workflow.minutes_per_tick

    def since_waking(self, minute: int) -> int:
        """Minutes since the actor's waking time, which orders times correctly past midnight."""
        return (minute - self.workflow.type_of(self.actor).wakes) % DAY

    @property
    def due_entry(self) -> Plan | None:
        """The schedule entry that is due now, unless the actor has acted since its time came."""
        now = self.since_waking(self.minute)
        acted = -1 if self.me.acted_at < 0 else self.since_waking(self.me.acted_at)
        due = [plan for plan in self.me.schedule if acted < self.since_waking(plan.at) <= now]
        return due[-1] if due else None

    def others_here(self) -> list[Resident]:
        """The others who are awake in the same place."""
        me = self.me
        others = self.town.residents.values()
        return [r for r in others if r.place == me.place and not r.is_asleep and r is not me]

    def non_residents(self) -> list[Inhabitant]:
        """Those in the same place who are not of the town, such as traders."""
        area = self.world.places[self.town.places[self.me.place]].area
        everyone = self.world.inhabitants.values()
        return [each for each in everyone if each.role != RESIDENT and area.holds(each.tile)]

    def objects(self, place: str) -> dict[str, DerivedText]:
        sites = [site for site in self.workflow.places if site.name == place]
        first = {name: DerivedText(state) for site in sites for name, state in site.objects.items()}
        return first | self.town.objects.get(place, {})

    def place_named(self, name: str) -> str:
        if place := match_name(name, self.town.places):
            return place
        raise Refusal(f'there is no place called "{name[:40]}", only {", ".join(self.town.places)}')

    def change(self, change: Callable[[World], object]) -> None:
        """Applies a change to the scene's world, and records it.

        Raises Refusal. A server's town works on a copy of the world, so the change is applied again
        on saving.
        """
        change(self.world)
        self.world_changes.append(change)

    def line(self, text: str) -> DerivedText:
        return DerivedText(text, people=sorted(self.people))

    def log(self, kind: Kind, text: str, to: str = "", place: str = "") -> None:
        self.town.logged += 1
        stamp = self.town.logged, self.day, show_time(self.minute)
        place = place or (self.me.place if self.actor else "")
        entry = LogEntry(*stamp, kind, self.actor, place, text, to, people=sorted(self.people))
        self.town.log.append(entry)

    def remember(
        self,
        who: str,
        text: str,
        importance: float,
        people: Iterable[int] = (),
        continues: bool = False,
    ) -> None:
        about, now = sorted({*self.people, *people}), self.world.clock.now
        note = Note(text, about, self.town.private_to, importance, now, continues=continues)
        self.memories.append((who, note))

    def did(self, text: str) -> None:
        self.me.recent = [*self.me.recent, self.line(text)][-MAX_RECENT:]

    def learn(self, graph: list[Fact], fact: Fact) -> None:
        """Adds a fact to the graph, replacing any with the same subject and relation."""
        edge = fact.subject.casefold(), fact.relation.casefold()
        graph[:] = [
            old for old in graph if (old.subject.casefold(), old.relation.casefold()) != edge
        ]
        graph[:] = [*graph[-MAX_FACTS:], fact]

    def add_news(self, text: str, origin: str) -> News:
        """Adds a piece of news, or returns the existing one with the same text and people."""
        people = sorted(self.people)
        for news in self.town.news:
            if (news.text, news.people) == (text, people):
                return news
        self.town.news = [*self.town.news, news := News(text, origin, people=people)][-MAX_NEWS:]
        return news

    def add_event(self, text: str, place: str | None) -> None:
        news = self.add_news(text, f"seen at the {place}" if place else "seen by all")
        news.place = place
        news.last_tick = self.town.tick + EVENT_MINUTES // self.workflow.minutes_per_tick
        self.log("event", text, place=place or "")

    def hear(self, who: str, news: News, source: str | None = None, words: str = "") -> None:
        """Records that a resident has heard news.

        If it came in `words`, the caller stores the memory of those, so none is added here.
        """
        if who not in news.heard:
            hearer, people = self.town.residents[who], sorted({*self.people, *news.people})
            news.heard[who] = Hearing(who, source, self.when, hearer.place, words, people=people)
            hearer.is_surprised = True
            if not words:
                self.remember(who, str(news), 0.9, news.people)
