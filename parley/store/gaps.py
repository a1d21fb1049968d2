"""Gaps: a server's questions that an agent said it had no answer to, or that were voted down.

A gap goes by the id of any one of its askings. Librarian's worker decides which belong together.
Where a method takes `homes`, it sees only what was asked in those channels, or in all for None.
"""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, select, true, update

from parley.people import Place
from parley.store.database import Database, dialect_insert
from parley.store.schema.core import runs
from parley.store.schema.feedback import VOTE_IS_ON_GAP, gaps, votes
from parley.text import digest

LOCK = "gaps"
LONGEST_QUESTION = 1000  # characters
MOST_ASKINGS = 20  # that a gap lists
MOST_REASONS = 3

Homes = Collection[int] | None


@dataclass(frozen=True)
class Asking:
    id: int
    question: str
    person_id: int
    asked_at: float
    server_id: int
    channel_id: int
    message_id: int
    home_id: int
    is_private: bool
    answer_id: int | None
    notice_tried_at: float | None

    @property
    def link(self) -> str:
        return f"https://discord.com/channels/{self.server_id}/{self.channel_id}/{self.message_id}"


@dataclass(frozen=True)
class Gap:
    id: int
    question: str  # as it was first asked
    count: int  # of its askings
    unanswered: int  # of those. The others got an answer that was voted down
    people: int
    askings: Sequence[Asking]  # the latest, the newest first
    reasons: Sequence[str]  # that people gave for their votes, the newest first


_ASKING = [gaps.c[name] for name in Asking.__dataclass_fields__]
_IS_OPEN = gaps.c.closed_at.is_(None)


def open_gap(
    connection: Connection,
    run: Row[*tuple[Any, ...]],
    place: Place,
    question: str,
    is_unanswered: bool,
) -> None:
    """`run` is a person's own, and has one gap at most. Nothing is kept of a DM."""
    if not (run.server_id and (question := " ".join(question.split())[:LONGEST_QUESTION])):
        return
    row = {
        name: getattr(run, name)
        for name in ("backend", "bot", "message_id", "server_id", "channel_id")
    }
    row |= {"person_id": run.author_id, "asked_at": run.started_at, "wants_notice": False}
    row |= {"home_id": place.home_id, "is_private": bool(place.private_to)}
    row |= {"question": question, "digest": digest(question), "group_key": digest(question)}
    new = dialect_insert(connection.dialect.name, gaps).values(**row, is_unanswered=is_unanswered)
    connection.execute(new.on_conflict_do_nothing())


def close_gaps(connection: Connection, which: ColumnElement[bool], answer_id: int | None) -> int:
    """With no answer they are dismissed, and nobody is told."""
    closed: dict[str, Any] = {"closed_at": time.time(), "answer_id": answer_id, "vector": None}
    closed |= {} if answer_id else {"wants_notice": False}
    return connection.execute(update(gaps).where(which, _IS_OPEN).values(closed)).rowcount


class Gaps:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    def record(self, chain_id: str, place: Place, question: str, connection: Connection) -> None:
        """For any agent of the chain that has no answer. Another bot's request leaves no gap."""
        first = select(runs).filter_by(backend=self._backend, chain_id=chain_id, depth=0)
        persons = first.where(runs.c.sender != "outsider", runs.c.author_id > 0)
        if run := connection.execute(persons).first():
            open_gap(connection, run, place, question, is_unanswered=True)

    async def homes(self, server_id: int) -> list[int]:
        """The channels that have open gaps."""
        query = select(gaps.c.home_id).where(self.within(server_id), _IS_OPEN).distinct()
        return [id for (id,) in await self._database.rows(query)]

    async def listed(
        self, server_id: int, most: int, skip: int = 0, homes: Homes = None
    ) -> tuple[list[Gap], int]:
        """The open gaps, the most asked first, and how many there are in all."""
        which = self.within(server_id, homes)
        return await self._database.read(lambda c: _listed(c, which, most, skip))

    async def get(self, server_id: int, id: int, homes: Homes = None) -> Gap | None:
        which = self.group_of(server_id, id, homes)
        found, _ = await self._database.read(lambda c: _listed(c, which, 1, 0))
        return next(iter(found), None)

    async def dismiss(self, server_id: int, id: int, homes: Homes = None) -> int:
        """Gives the number of askings closed. If it is asked again, it is a new gap."""
        which = self.group_of(server_id, id, homes)
        return await self._database.transact(lambda c: close_gaps(c, which, None), LOCK)

    async def of_run(self, bot: str, message_id: int) -> Asking | None:
        """That request's gap, while it is open."""
        query = select(*_ASKING).where(self._of_run(bot, message_id), _IS_OPEN)
        return next((Asking(*row) for row in await self._database.rows(query)), None)

    async def has_ungrouped(self) -> bool:
        query = select(gaps.c.id).filter_by(backend=self._backend, embedded_by=None)
        return bool(await self._database.rows(query.where(_IS_OPEN).limit(1)))

    async def subscribe(self, bot: str, message_id: int, person_id: int) -> bool:
        """Has the person who asked told of the answer. False if there is nothing to wait for."""
        theirs = update(gaps).where(self._of_run(bot, message_id), _IS_OPEN)
        theirs = theirs.filter_by(person_id=person_id)
        return bool(await self._database.execute(theirs.values(wants_notice=True)))

    async def notices_due(self) -> list[Asking]:
        query = select(*_ASKING).filter_by(backend=self._backend, wants_notice=True)
        return [Asking(*row) for row in await self._database.rows(query.where(~_IS_OPEN))]

    async def note_attempt(self, id: int) -> None:
        first = update(gaps).filter_by(id=id, notice_tried_at=None)
        await self._database.execute(first.values(notice_tried_at=time.time()))

    async def note_told(self, id: int) -> None:
        await self._database.execute(update(gaps).filter_by(id=id).values(wants_notice=False))

    def within(self, server_id: int, homes: Homes = None) -> ColumnElement[bool]:
        is_seen = true() if homes is None else gaps.c.home_id.in_(homes)
        return (gaps.c.backend == self._backend) & (gaps.c.server_id == server_id) & is_seen

    def group_of(self, server_id: int, id: int, homes: Homes = None) -> ColumnElement[bool]:
        is_seen = self.within(server_id, homes)
        key = select(gaps.c.group_key).where(is_seen, gaps.c.id == id, _IS_OPEN).correlate(None)
        return is_seen & (gaps.c.group_key == key.scalar_subquery())

    def _of_run(self, bot: str, message_id: int) -> ColumnElement[bool]:
        is_ours = (gaps.c.backend == self._backend) & (gaps.c.bot == bot)
        return is_ours & (gaps.c.message_id == message_id)


def _listed(
    connection: Connection, which: ColumnElement[bool], most: int, skip: int
) -> tuple[list[Gap], int]:
    groups = (
        select(
            gaps.c.group_key,
            func.min(gaps.c.id).label("first"),
            func.count().label("askings"),
            func.sum(case((gaps.c.is_unanswered, 1), else_=0)).label("unanswered"),
            func.count(gaps.c.person_id.distinct()).label("people"),
            func.count().over().label("total"),
        )
        .where(which, _IS_OPEN)
        .group_by(gaps.c.group_key)
        .order_by(func.count().desc(), func.max(gaps.c.id).desc())
    )
    found, rows = [], connection.execute(groups.limit(most).offset(skip)).all()
    for row in rows:
        members = which & _IS_OPEN & (gaps.c.group_key == row.group_key)
        latest = select(*_ASKING).where(members).order_by(gaps.c.id.desc()).limit(MOST_ASKINGS)
        if not (askings := [Asking(*each) for each in connection.execute(latest)]):
            continue  # it was closed just now
        reasons = select(votes.c.reason).join_from(gaps, votes, VOTE_IS_ON_GAP)
        reasons = reasons.where(gaps.c.id.in_([each.id for each in askings]))
        reasons = reasons.where(~votes.c.is_helpful, votes.c.reason != "")
        given = connection.scalars(reasons.order_by(votes.c.voted_at.desc()).limit(MOST_REASONS))
        question = connection.scalar(select(gaps.c.question).filter_by(id=row.first)) or ""
        counts = row.askings, row.unanswered, row.people
        found.append(Gap(row.first, question, *counts, askings, list(given)))
    return found, rows[0].total if rows else 0
