"""One agent's memories in one server, as the store holds them."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, insert, or_, select

from parley.memory.words import match_words, stems
from parley.people import Place
from parley.store.schema.memory import about, erase, memories, memory_people

LONGEST_TEXT = 2000
SEARCHED_BY_WORDS = 500  # the newest memories that share a word with the query
LEAST_SHARE_OF_WORDS = 0.2

# These queries are built once, since every request begins with one of them.
_ANY = (
    select(memories.c.id)
    .filter_by(**{name: bindparam(name) for name in ("backend", "server_id", "agent")})
    .where(memories.c.private_to.in_([0, bindparam("private_to")]))
    .limit(1)
)
_ANY_ABOUT = (
    select(memory_people.c.memory_id)
    .where(memory_people.c.person_id == bindparam("person"))
    .where(_ANY.where(memories.c.id == memory_people.c.memory_id).exists())
    .limit(1)
)


@dataclass(frozen=True)
class Note:
    """Something to remember.

    A derived memory inherits the people and the visibility of its sources.
    """

    text: str
    people: Sequence[int] = ()
    private_to: int = 0
    importance: float = 0.5  # from 0 to 1
    at: float = field(default_factory=time.time)
    sources: Sequence[int] = ()  # the memories that it was derived from
    continues: bool = False  # whether it is the next line of the conversation last added


@dataclass(frozen=True)
class Recollection:
    id: int
    text: str
    at: float
    people: Sequence[int] = ()


@dataclass(frozen=True)
class Cue:
    """A query: what to recall, and the private channel, if any, in which it will be used."""

    text: str
    limit: int = 5
    private_to: int = 0
    person: int | None = None  # if set, only memories about this person
    now: float = field(default_factory=time.time)
    strict: bool = False  # whether to leave out what has little to do with the text


@dataclass(frozen=True)
class Shelf:
    backend: str
    server_id: int
    agent: str

    @property
    def lock(self) -> str:
        """The lock to hold while adding, since an index relies on ids being committed in order."""
        return f"memory {self.server_id} {self.agent}"

    @property
    def rows(self) -> ColumnElement[bool]:
        return and_(*(memories.c[name] == value for name, value in asdict(self).items()))

    def add(self, connection: Connection, note: Note) -> int | None:
        """Stores a note and returns its id.

        If a source has been forgotten meanwhile, it stores nothing and returns None.
        """
        people, channels = set(note.people), {note.private_to}
        if sources := set(note.sources):
            held = select(memories.c.private_to).where(memories.c.id.in_(sources))
            found = connection.scalars(held.with_for_update(read=True)).all()
            if len(found) < len(sources):
                return None
            channels.update(found)
            theirs = select(memory_people.c.person_id).where(memory_people.c.memory_id.in_(sources))
            people.update(connection.scalars(theirs))
        if len(channels - {0}) > 1:
            raise ValueError("A memory cannot be derived from two private places.")
        row = asdict(self) | {
            "private_to": max(channels),
            "text": note.text[:LONGEST_TEXT],
            "at": note.at,
            "importance": note.importance,
            "continues": note.continues,
        }
        id: int = connection.execute(insert(memories).returning(memories.c.id), row).scalar_one()
        if people:
            links = [{"memory_id": id, "person_id": person} for person in people]
            connection.execute(insert(memory_people), links)
        return id

    def clear(self, connection: Connection) -> None:
        erase(connection, self.rows)

    def has_any(self, connection: Connection, cue: Cue) -> bool:
        values = vars(self) | {"private_to": cue.private_to, "person": cue.person}
        return bool(connection.scalar(_ANY if cue.person is None else _ANY_ABOUT, values))

    def fetch(self, connection: Connection, cue: Cue, ids: Sequence[int]) -> list[Recollection]:
        """Reads the memories that an index ranked.

        The index may be stale, so those that were forgotten or are private to another channel are
        left out here.
        """
        found = {each.id: each for each in self._newest(connection, cue, memories.c.id.in_(ids))}
        return _best(connection, [found[id] for id in ids if id in found], cue.limit)

    def search_words(self, connection: Connection, cue: Cue) -> list[Recollection]:
        """Recalls by shared words alone, for when there is no embedder."""
        text = memories.c.text
        wanted = sorted(stems(cue.text), key=lambda word: (-len(word), word))[:30]
        # SQLite lowers only ASCII, so other words are also looked for with a capital.
        tests = [func.lower(text).contains(word) | text.contains(word.title()) for word in wanted]
        found = self._newest(connection, cue, or_(*tests)) if tests else []
        scores = match_words(cue.text, [each.text for each in found])
        least = LEAST_SHARE_OF_WORDS if cue.strict else 0
        ranked = sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0])
        return _best(connection, [each for score, each in ranked if score > least], cue.limit)

    def _visible_to(self, cue: Cue) -> ColumnElement[bool]:
        visible = self.rows & memories.c.private_to.in_([0, cue.private_to])
        return visible if cue.person is None else visible & about(cue.person)

    def _newest(
        self, connection: Connection, cue: Cue, which: ColumnElement[bool]
    ) -> list[Recollection]:
        query = select(*memories.c["id", "text", "at"]).where(self._visible_to(cue), which)
        rows = connection.execute(query.order_by(memories.c.id.desc()).limit(SEARCHED_BY_WORDS))
        return [Recollection(*row) for row in rows]


def private_channel_id(place: Place) -> int:
    """Returns the only channel where what is said in this place may be recalled, or 0 for any."""
    return place.private_to or (0 if place.server_id else place.channel_id)


def _best(connection: Connection, ranked: list[Recollection], limit: int) -> list[Recollection]:
    """Returns the first `limit` memories with distinct texts, and fills in their people."""
    first: dict[str, Recollection] = {}
    for each in ranked:
        first.setdefault(each.text, each)
    best = list(first.values())[:limit]
    theirs = select(memory_people).where(memory_people.c.memory_id.in_([each.id for each in best]))
    links = connection.execute(theirs).all()
    return [replace(each, people=[who for id, who in links if id == each.id]) for each in best]
