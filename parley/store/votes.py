"""Votes: whether an answer helped a person, and why not. A vote against one opens a gap."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, delete, select, update

from parley.people import Place
from parley.store.database import Database, upsert
from parley.store.gaps import LOCK, open_gap
from parley.store.schema.core import runs
from parley.store.schema.feedback import gaps, votes

LONGEST_REASON = 500  # characters

_IS_ON_RUN = (
    (votes.c.backend == runs.c.backend)
    & (votes.c.bot == runs.c.bot)
    & (votes.c.message_id == runs.c.message_id)
)


@dataclass(frozen=True)
class Vote:
    bot: str
    message_id: int  # of the question
    person_id: int  # who voted
    is_helpful: bool
    reason: str
    voted_at: float
    server_id: int | None  # None in a DM
    channel_id: int
    question: str


def has_vote(is_helpful: bool) -> ColumnElement[bool]:
    """For a query on `runs`: whether anyone voted that way on the run's answer."""
    return select(votes.c.person_id).where(_IS_ON_RUN, votes.c.is_helpful == is_helpful).exists()


class Votes:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    async def cast(
        self, bot: str, message_id: int, person_id: int, is_helpful: bool, place: Place
    ) -> bool:
        """A person's second vote replaces their first. False if no such answer is stored there."""
        key = {"backend": self._backend, "bot": bot, "message_id": message_id}
        here = select(runs).filter_by(**key, channel_id=place.channel_id, depth=0)
        vote = {"person_id": person_id, "is_helpful": is_helpful, "voted_at": time.time()}
        reversed_vote = delete(votes).filter_by(
            **key, person_id=person_id, is_helpful=not is_helpful
        )

        def record(connection: Connection) -> bool:
            if not (run := connection.execute(here.where(runs.c.author_id > 0)).first()):
                return False
            connection.execute(reversed_vote)
            upsert(connection, votes, key | vote | {"reason": ""})
            if not is_helpful:
                open_gap(connection, run, place, run.question or "", is_unanswered=False)
            elif not connection.execute(select(votes).filter_by(**key, is_helpful=False)).first():
                voted_down = delete(gaps).filter_by(**key, is_unanswered=False, closed_at=None)
                connection.execute(voted_down)
            return True

        return await self._database.transact(record, LOCK)

    async def explain(self, bot: str, message_id: int, person_id: int, reason: str) -> bool:
        """False if that person has no vote on that answer."""
        theirs = update(votes).filter_by(
            backend=self._backend, bot=bot, message_id=message_id, person_id=person_id
        )
        reason = " ".join(reason.split())[:LONGEST_REASON]
        return bool(await self._database.execute(theirs.values(reason=reason)))

    async def on(self, message_ids: Collection[int]) -> list[Vote]:
        """The votes on the answers to these questions, the newest first."""
        return await self._votes(self._all().where(votes.c.message_id.in_(message_ids)))

    async def latest(self, server_id: int, most: int, is_helpful: bool | None = None) -> list[Vote]:
        query = self._all().where(runs.c.server_id == server_id).limit(most)
        wanted = [] if is_helpful is None else [votes.c.is_helpful == is_helpful]
        return await self._votes(query.where(*wanted))

    def _all(self) -> Select[*tuple[Any, ...]]:
        columns = [
            (votes if name in votes.c else runs).c[name] for name in Vote.__dataclass_fields__
        ]
        query = select(*columns).join_from(votes, runs, _IS_ON_RUN)
        return query.where(votes.c.backend == self._backend).order_by(votes.c.voted_at.desc())

    async def _votes(self, query: Select[*tuple[Any, ...]]) -> list[Vote]:
        return [Vote(*row) for row in await self._database.rows(query)]
