"""Reads and writes one librarian's sources and passages. Writers hold `tables.LOCK`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from agents.librarian.tables import forgotten, pages, passages, remotes, sources

WAITING = ""  # the stamp of a source that has yet to be read
DUE = "0"  # and of a channel that is to be read again at once
IDS_AT_ONCE = 5000  # in one statement
LINKS_AT_ONCE = 100
_IS_PRESENT = sources.c.missing_since.is_(None)

Kind = Literal["folder", "file", "pins", "messages", "site", "repository"]


@dataclass(frozen=True)
class Source:
    id: int
    server_id: int
    kind: Kind
    name: str
    channel_id: int
    stamp: str
    problem: str
    missing_since: float | None


@dataclass(frozen=True)
class Entry:
    """A passage, as it is stored."""

    place: str
    text: str
    link: str = ""
    author_id: int = 0
    written_at: float = 0


@dataclass(frozen=True)
class Library:
    backend: str
    agent: str

    @property
    def ours(self) -> ColumnElement[bool]:
        return (sources.c.backend == self.backend) & (sources.c.agent == self.agent)

    def sources(
        self, connection: Connection, *kinds: Kind, shelves: Collection[int] | None = None
    ) -> list[Source]:
        """`shelves` are the values of `server_id` that are wanted, if not all."""
        query = select(*(sources.c[field.name] for field in fields(Source))).where(self.ours)
        query = query.where(sources.c.kind.in_(kinds)) if kinds else query
        query = query if shelves is None else query.where(sources.c.server_id.in_(shelves))
        return [Source(*row) for row in connection.execute(query.order_by(sources.c.id))]

    def enlist(
        self, connection: Connection, server_id: int, kind: Kind, name: str, channel_id: int = 0
    ) -> int:
        """Adds a source if it is new, and marks it as waiting. Its old passages stay till then."""
        key = asdict(self) | {"server_id": server_id, "kind": kind, "name": name}
        waiting = update(sources).filter_by(**key).values(stamp=WAITING).returning(sources.c.id)
        new = insert(sources).values(**key, channel_id=channel_id, stamp=WAITING, problem="")
        id = connection.scalar(waiting) or connection.scalar(new.returning(sources.c.id))
        return int(id or 0)

    def fill(
        self, connection: Connection, id: int, stamp: str, entries: Sequence[Entry], problem: str
    ) -> None:
        this = update(sources).filter_by(id=id).values(stamp=stamp, problem=problem)
        if connection.execute(this).rowcount:  # or it was removed while it was being read
            self.replace(connection, id, entries)

    def replace(
        self, connection: Connection, id: int, entries: Sequence[Entry], page_id: int | None = None
    ) -> None:
        """A source's passages, or one page's. Any that is the same, or moved, keeps its vector."""
        theirs = passages.c.page_id == page_id if page_id else passages.c.source_id == id
        old = connection.execute(select(passages).where(theirs)).all()
        kept = {(row.place, row.link, row.text): row.id for row in old}
        embedded = {row.text: (row.embedded_by, row.vector) for row in old}
        wanted = {(e.place, e.link, e.text): e for e in self._unforgotten(connection, entries)}
        gone = [id for key, id in kept.items() if key not in wanted]
        for start in range(0, len(gone), IDS_AT_ONCE):
            some = gone[start : start + IDS_AT_ONCE]
            connection.execute(delete(passages).where(passages.c.id.in_(some)))
        new = [
            {"source_id": id, "place": e.place, "link": e.link, "text": e.text}
            | {"author_id": e.author_id, "page_id": page_id}
            | dict(zip(("embedded_by", "vector"), embedded.get(e.text, (None, None)), strict=True))
            for key, e in wanted.items()
            if key not in kept
        ]
        if new:
            connection.execute(insert(passages), new)

    def remove(self, connection: Connection, ids: Collection[int]) -> None:
        for id in ids:
            for table in (passages, pages, remotes):
                connection.execute(delete(table).filter_by(source_id=id))
            connection.execute(delete(sources).filter_by(id=id))

    def set_missing(self, connection: Connection, ids: Sequence[int], since: float | None) -> None:
        """A missing source is not searched, but keeps its passages and their vectors."""
        for start in range(0, len(ids), IDS_AT_ONCE):
            some = sources.c.id.in_(ids[start : start + IDS_AT_ONCE])
            connection.execute(update(sources).where(some).values(missing_since=since))

    def missing(self, connection: Connection) -> list[int]:
        return list(connection.scalars(select(sources.c.id).where(self.ours, ~_IS_PRESENT)))

    def withdraw(self, connection: Connection, channel_id: int, ids: Collection[int]) -> None:
        """Deletes the passages of these messages. If there were any, their channel is due."""
        theirs = self.ours & (sources.c.channel_id == channel_id)
        kept = delete(passages).where(passages.c.source_id.in_(select(sources.c.id).where(theirs)))
        links = [passages.c.link.endswith(f"/{id}") for id in ids]
        for start in range(0, len(links), LINKS_AT_ONCE):
            if connection.execute(kept.where(or_(*links[start : start + LINKS_AT_ONCE]))).rowcount:
                read = update(sources).where(theirs, sources.c.stamp != WAITING)
                connection.execute(read.values(stamp=DUE))

    def mark_channels_waiting(self, connection: Connection) -> None:
        channels = update(sources).where(self.ours, sources.c.channel_id > 0)
        connection.execute(channels.values(stamp=WAITING))

    def authors(self, connection: Connection, links: Collection[str]) -> list[int]:
        query = select(passages.c.author_id).where(passages.c.author_id > 0)
        return list(connection.scalars(query.where(passages.c.link.in_(links))))

    def servers(self, connection: Connection) -> list[int]:
        """The values of `server_id` that have something to search."""
        has_text = select(passages.c.id).where(passages.c.source_id == sources.c.id).exists()
        query = select(sources.c.server_id).where(self.ours, has_text, _IS_PRESENT).distinct()
        return sorted(connection.scalars(query))

    def waiting(self, connection: Connection, shelves: Collection[int]) -> int:
        query = select(func.count()).where(self.ours, sources.c.server_id.in_(shelves), _IS_PRESENT)
        return connection.scalar(query.where(sources.c.stamp == WAITING)) or 0

    def has_more_than(
        self, connection: Connection, shelves: Collection[int], characters: int
    ) -> bool:
        query = select(func.length(passages.c.text).label("length"))
        query = query.join(sources, passages.c.source_id == sources.c.id)
        query = query.where(self.ours, sources.c.server_id.in_(shelves), _IS_PRESENT)
        enough = query.limit(characters + 1).subquery()  # since no passage is empty
        return (connection.scalar(select(func.sum(enough.c.length))) or 0) > characters

    def sizes(
        self, connection: Connection, shelves: Collection[int], model: str
    ) -> Mapping[int, tuple[int, int]]:
        """For each source, how many passages it has, and how many of them that model embedded."""
        counts = func.count(), func.count().filter(passages.c.embedded_by == model)
        query = select(sources.c.id, *counts).join(passages, passages.c.source_id == sources.c.id)
        query = query.where(self.ours, sources.c.server_id.in_(shelves)).group_by(sources.c.id)
        return {id: (count, embedded) for id, count, embedded in connection.execute(query)}

    def _unforgotten(self, connection: Connection, entries: Sequence[Entry]) -> list[Entry]:
        authors = forgotten.c.person_id.in_({entry.author_id for entry in entries})
        query = select(forgotten).filter_by(backend=self.backend).where(authors)
        since = {row.person_id: row.at for row in connection.execute(query)}
        return [entry for entry in entries if entry.written_at >= since.get(entry.author_id, 0)]
