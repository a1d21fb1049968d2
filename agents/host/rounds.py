"""Keeps rounds in the store. A round is one poll, or the polls of a quiz, which close together."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, case, delete, select, update

from agents.host.tables import polls
from parley.hosting import MessageRef
from parley.store.database import upsert

LOCK = "host"


@dataclass(frozen=True)
class Round:
    person_id: int
    closes_at: float
    messages: tuple[MessageRef, ...] = ()
    right_answers: tuple[int, ...] = ()  # the index for each poll of a quiz
    tried_at: float | None = None

    @property
    def id(self) -> int:
        return self.messages[0].id

    @property
    def link(self) -> str:
        return self.messages[0].link

    @property
    def noun(self) -> str:
        return "quiz" if self.right_answers else "poll"


@dataclass(frozen=True)
class Rounds:
    backend: str
    agent: str

    def add_last_poll(self, connection: Connection, round: Round) -> None:
        message = round.messages[-1]
        row = asdict(self) | {
            "message_id": message.id,
            "round_id": round.id,
            "person_id": round.person_id,
            "server_id": message.server_id,
            "channel_id": message.channel_id,
            "right_answer": round.right_answers[-1] if round.right_answers else None,
            "closes_at": round.closes_at,
            "due_at": round.closes_at,
        }
        upsert(connection, polls, row)

    def with_poll(self, connection: Connection, server_id: int, message_id: int) -> Round | None:
        query = select(polls.c.round_id).filter_by(server_id=server_id, message_id=message_id)
        return self._round(connection, connection.scalar(query.where(self._ours)))

    def latest(
        self, connection: Connection, server_id: int, here: Collection[int], person_id: int
    ) -> Round | None:
        """The last in these channels, or else that person's last in the server."""
        is_here = polls.c.channel_id.in_(here)
        query = select(polls.c.round_id).filter_by(server_id=server_id)
        query = query.where(self._ours, is_here | (polls.c.person_id == person_id))
        query = query.order_by(case((is_here, 0), else_=1), polls.c.round_id.desc())
        return self._round(connection, connection.scalar(query.limit(1)))

    def latest_open(
        self, connection: Connection, server_id: int, person_id: int, now: float
    ) -> Round | None:
        query = select(polls.c.round_id).filter_by(server_id=server_id, person_id=person_id)
        query = query.where(self._ours, polls.c.closes_at > now).order_by(polls.c.round_id.desc())
        return self._round(connection, connection.scalar(query.limit(1)))

    def close(self, connection: Connection, round: Round, now: float) -> None:
        still_open = update(polls).where(self._of(round.id), polls.c.closes_at > now)
        connection.execute(still_open.values(closes_at=now, due_at=now))

    def due(self, connection: Connection, now: float) -> list[Round]:
        query = select(polls.c.round_id).where(self._ours, polls.c.due_at <= now).distinct()
        rounds = (self._round(connection, id) for id in connection.scalars(query).all())
        return list(filter(None, rounds))

    def note_attempt(self, connection: Connection, round: Round, now: float) -> None:
        untried = update(polls).where(self._of(round.id)).filter_by(tried_at=None)
        connection.execute(untried.values(tried_at=now))

    def set_due(self, connection: Connection, round: Round, due_at: float | None) -> None:
        """A question that was added to it meanwhile stays due."""
        known = polls.c.message_id.in_([message.id for message in round.messages])
        connection.execute(update(polls).where(self._ours, known).values(due_at=due_at))

    def expire(self, connection: Connection, before: float) -> None:
        reported = delete(polls).where(self._ours, polls.c.due_at.is_(None))
        connection.execute(reported.where(polls.c.closes_at < before))

    @property
    def _ours(self) -> ColumnElement[bool]:
        return (polls.c.backend == self.backend) & (polls.c.agent == self.agent)

    def _of(self, round_id: int) -> ColumnElement[bool]:
        return self._ours & (polls.c.round_id == round_id)

    def _round(self, connection: Connection, id: int | None) -> Round | None:
        query = select(polls).where(self._of(id or 0)).order_by(polls.c.message_id)
        if not (rows := connection.execute(query).all()):
            return None
        return Round(
            rows[0].person_id,
            rows[0].closes_at,
            tuple(MessageRef(row.server_id, row.channel_id, row.message_id) for row in rows),
            tuple(row.right_answer for row in rows if row.right_answer is not None),
            rows[0].tried_at,
        )
