"""Runs: one bot's work on one message, and the conversations that runs form."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, insert, select, update
from sqlalchemy.exc import IntegrityError

from parley.agent import Exchange, Reply
from parley.store.database import Database
from parley.store.schema import posts, runs

REMEMBERED_EXCHANGES = 4
RECENT = 30 * 60  # seconds for which a person's question in a channel follows their last one


@dataclass(frozen=True)
class Run:
    bot: str
    message_id: int
    chain_id: str
    depth: int  # 0 when a person asked
    author_id: int
    server_id: int | None
    channel_id: int


class Runs:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    async def claim(self, run: Run) -> bool:
        """True once for each message, however often it arrives and in however many processes."""
        row = insert(runs).values(backend=self._backend, started_at=time.time(), **asdict(run))
        try:
            await self._database.execute(row)
        except IntegrityError:
            return False
        return True

    async def is_claimed(self, bot: str, message_id: int) -> bool:
        return bool(await self._database.rows(select(runs.c.bot).where(self._key(bot, message_id))))

    async def latest_chain(self, bot: str, author_id: int, within: float) -> str | None:
        """The chain of this author's last request, unless that ended over `within` seconds ago."""
        c = runs.c
        query = select(c.chain_id, c.finished_at).order_by(c.message_id.desc()).limit(1)
        mine = query.where(c.backend == self._backend, c.bot == bot, c.author_id == author_id)
        for chain_id, finished_at in await self._database.rows(mine):
            if not finished_at or finished_at > time.time() - within:
                return str(chain_id)
        return None

    async def finish(self, run: Run, question: str, reply: Reply) -> None:
        """Called before the reply is posted, so that the quickest follow-up finds it."""
        await self._database.execute(
            update(runs)
            .where(self._key(run.bot, run.message_id))
            .values(
                question=question,
                status=reply.status,
                answer=reply.text,
                transcript=reply.transcript,
            )
        )

    async def record_posts(self, run: Run, message_ids: Sequence[int]) -> None:
        """Closes the run. With no message to show for it, it has failed."""

        def record(connection: Connection) -> None:
            for id in message_ids:
                row = {"backend": self._backend, "message_id": id, "run_id": run.message_id}
                connection.execute(insert(posts).values(row))
            this = update(runs).where(self._key(run.bot, run.message_id))
            status = runs.c.status if message_ids else "failed"
            connection.execute(this.values(finished_at=time.time(), status=status))

        await self._database.transact(record)

    async def posts_for(self, message_id: int) -> list[int]:
        """The messages that were posted in reply to this one."""
        query = select(posts.c.message_id).where(
            posts.c.backend == self._backend, posts.c.run_id == message_id
        )
        return [id for (id,) in await self._database.rows(query)]

    async def outcome(self, bot: str, message_id: int) -> Reply | None:
        """None until the run is over."""
        query = select(runs).where(self._key(bot, message_id), runs.c.finished_at.is_not(None))
        rows = await self._database.rows(query)
        return next((Reply(row.answer, row.status, (), row.transcript) for row in rows), None)

    async def history(self, run: Run, replied_to: int | None, in_thread: bool) -> list[Exchange]:
        """The conversation that `run` continues, oldest first. The link to it is kept."""

        def recall(connection: Connection) -> list[Exchange]:
            earlier = self._predecessor(connection, run, replied_to, in_thread)
            if earlier:
                this = update(runs).where(self._key(run.bot, run.message_id))
                connection.execute(this.values(follows=earlier.message_id))
            exchanges: list[Exchange] = []
            while earlier and len(exchanges) < REMEMBERED_EXCHANGES:
                exchanges.append(Exchange(earlier.question, earlier.answer, earlier.transcript))
                earlier = self._latest(connection, run, runs.c.message_id == earlier.follows)
            return exchanges[::-1]

        return await self._database.transact(recall)

    def _predecessor(
        self, connection: Connection, run: Run, replied_to: int | None, in_thread: bool
    ) -> Row[*tuple[Any, ...]] | None:
        here = runs.c.channel_id == run.channel_id
        candidates = []
        if replied_to:
            answered = select(posts.c.run_id).where(
                posts.c.backend == self._backend, posts.c.message_id == replied_to
            )
            candidates.append(runs.c.message_id == (connection.scalar(answered) or replied_to))
        if in_thread:
            # A thread has the id of the message that it hangs under.
            candidates += [here, runs.c.message_id == run.channel_id]
        else:
            recent = runs.c.started_at > time.time() - RECENT
            candidates.append(here & (runs.c.author_id == run.author_id) & recent)
        return next(filter(None, (self._latest(connection, run, c) for c in candidates)), None)

    def _latest(
        self, connection: Connection, run: Run, condition: ColumnElement[bool]
    ) -> Row[*tuple[Any, ...]] | None:
        """The newest question that a person put to this bot, and that got a proper reply."""
        return connection.execute(
            select(runs)
            .where(runs.c.backend == self._backend, runs.c.bot == run.bot, condition)
            .where(runs.c.depth == 0, runs.c.question != "")
            .where(runs.c.status.in_(["answered", "gave_up"]))
            .order_by(runs.c.message_id.desc())
            .limit(1)
        ).first()

    def _key(self, bot: str, message_id: int) -> ColumnElement[bool]:
        c = runs.c
        return (c.backend == self._backend) & (c.bot == bot) & (c.message_id == message_id)
