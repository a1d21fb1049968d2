"""Finished runs: the conversations that they form, their records, and their expiry."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, or_, select, tuple_, update

from parley.store.chains import Chain
from parley.store.database import Database, upsert
from parley.store.directory import DAY
from parley.store.run_filter import RunFilter
from parley.store.runs import Run, Source
from parley.store.schema import core
from parley.store.schema.charges import ANONYMOUS, NOBODY, charges
from parley.store.schema.core import chains, posts, runs
from parley.store.schema.feedback import gaps, votes
from parley.store.schema.quoted import FORGOTTEN, quoted_people

REMEMBERED_EXCHANGES = 100  # of which a model is shown as many as fit
RECENT = 30 * 60  # seconds for which a person's question in a channel follows their last one

Record = Row[*tuple[Any, ...]]

_RECORDS = (
    select(runs, *chains.c["steps", "calls", "tokens", "cost", "person", "ended"])
    .join(chains, (chains.c.backend == runs.c.backend) & (chains.c.id == runs.c.chain_id))
    .order_by(runs.c.started_at.desc())
)


class History:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    async def conversation(self, run: Run, replied_to: int | None, in_thread: bool) -> list[Record]:
        """The runs that `run` continues, oldest first. Also stores which run it follows."""

        def recall(connection: Connection) -> list[Record]:
            earlier = self._predecessor(connection, run, replied_to, in_thread)
            if earlier:
                key = {"backend": self._backend, "bot": run.bot, "message_id": run.message_id}
                connection.execute(update(runs).filter_by(**key).values(follows=earlier.message_id))
            exchanges: list[Record] = []
            while earlier and len(exchanges) < REMEMBERED_EXCHANGES:
                exchanges.append(earlier)
                earlier = earlier.follows and self._run_for(connection, run, earlier.follows)
            return exchanges[::-1]

        return await self._database.transact(recall)

    async def sources(self, record: Record) -> dict[Source, bool]:
        """A run's sources. Each is False if the run that brought it in is expired or forgotten."""
        if not (sources := [Source(**each) for each in record.sources or []]):
            return {}
        kept = select(runs.c.message_id).filter_by(backend=self._backend, remembered=True)
        ids = [source.run_id for source in sources]
        alive = {id for (id,) in await self._database.rows(kept.where(runs.c.message_id.in_(ids)))}
        return {await self._located(source): source.run_id in alive for source in sources}

    async def _located(self, source: Source) -> Source:
        """An answer's files are on its last message."""
        if source.message_id:
            return source
        last = select(func.max(posts.c.message_id))
        last = last.where(posts.c.backend == self._backend, posts.c.run_id == source.run_id)
        [(message_id,)] = await self._database.rows(last)
        return replace(source, message_id=message_id or 0)

    async def note_shown(
        self, chain: Chain, authors: Iterable[int], earlier: Sequence[Record] = ()
    ) -> None:
        """Records whose messages the chain is shown, also by way of the `earlier` runs."""
        people = {*authors, *(record.author_id for record in earlier)}
        theirs = select(quoted_people.c.person_id).filter_by(backend=self._backend)
        theirs = theirs.where(quoted_people.c.chain_id.in_([each.chain_id for each in earlier]))

        def record(connection: Connection) -> None:
            for id in {*people, *connection.scalars(theirs)} - {chain.person.id, FORGOTTEN}:
                row = {"backend": self._backend, "chain_id": chain.id, "person_id": id}
                upsert(connection, quoted_people, row)

        if people:
            await self._database.transact(record)

    async def answered_by(self, message_id: int) -> Record | None:
        """The run that posted this message as its reply, or as a part of that."""
        run_id = select(posts.c.run_id).filter_by(backend=self._backend, message_id=message_id)
        query = select(runs).filter_by(backend=self._backend).where(runs.c.message_id.in_(run_id))
        return next(iter(await self._database.rows(query)), None)

    async def reset(self, person_id: int, channel_id: int) -> None:
        """What this person has asked here is no longer context for any follow-up."""
        theirs = update(runs).filter_by(backend=self._backend, author_id=person_id)
        here = or_(runs.c.channel_id == channel_id, runs.c.message_id == channel_id)
        await self._database.execute(theirs.where(here).values(remembered=False))

    async def records(self, limit: int, message_id: int | None = None) -> list[Record]:
        """People's latest requests in any chat, or else every run of that message's chain."""
        if not message_id:
            return await self.requests(RunFilter(), limit)
        asked = runs.alias()
        chain = select(asked.c.backend, asked.c.chain_id).where(asked.c.message_id == message_id)
        wanted = tuple_(runs.c.backend, runs.c.chain_id).in_(chain)
        return (await self._database.rows(_RECORDS.where(wanted).limit(limit)))[::-1]

    async def requests(self, wanted: RunFilter, limit: int) -> list[Record]:
        """The latest that pass the filter, oldest first."""
        return (await self._database.rows(_RECORDS.where(*wanted.conditions()).limit(limit)))[::-1]

    async def model_calls(self, records: Sequence[Record]) -> list[Record]:
        """The charges of these runs, in order."""
        began = min(record.started_at for record in records)
        ended = max(record.finished_at or time.time() for record in records)
        first, last = (f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}" for at in (began, ended))
        query = select(charges).where(charges.c.day.between(first, last))
        query = query.order_by(charges.c.started_at)
        ids = [record.message_id for record in records]
        return await self._database.rows(query.where(charges.c.run_id.in_(ids)))

    async def last_failure(self, bot: str) -> Record | None:
        failed = select(runs).filter_by(status="failed", backend=self._backend, bot=bot)
        latest = failed.order_by(runs.c.started_at.desc()).limit(1)
        return next(iter(await self._database.rows(latest)), None)

    async def expire(self, days: float) -> None:
        """Deletes the runs that are older than this, with everything that belongs to them.

        Charges of that age lose their person, and go with the daily sums that they add up to.
        """
        limit = time.time() - days * DAY
        last_month = datetime.fromtimestamp(min(limit, time.time() - 32 * DAY), UTC)
        old_charges = charges.c.day < f"{datetime.fromtimestamp(limit, UTC):%Y-%m-%d}"
        old_runs = select(runs.c.message_id).where(runs.c.started_at < limit)
        old_chains = select(chains.c.id).where(chains.c.started_at < limit)
        removals = [
            delete(core.journal).where(core.journal.c.message_id.in_(old_runs)),
            delete(posts).where(posts.c.run_id.in_(old_runs)),
            delete(votes).where(votes.c.message_id.in_(old_runs)),
            delete(gaps).where(gaps.c.asked_at < limit),
            delete(runs).where(runs.c.started_at < limit),
            delete(core.calls).where(core.calls.c.chain_id.in_(old_chains)),
            delete(core.choices).where(core.choices.c.chain_id.in_(old_chains)),
            delete(quoted_people).where(quoted_people.c.chain_id.in_(old_chains)),
            delete(chains).where(chains.c.started_at < limit),
            delete(core.usage).where(core.usage.c.period < f"{last_month:%Y-%m}"),
            delete(charges).where(charges.c.day < f"{last_month:%Y-%m}"),
            update(charges).where(old_charges, charges.c.person_id != NOBODY).values(ANONYMOUS),
            delete(core.alerts).where(core.alerts.c.raised_at < limit),
            delete(core.cursors).where(core.cursors.c.read_until < limit),
            delete(core.instances).where(core.instances.c.seen_at < limit),
            delete(core.bots).where(core.bots.c.seen_at < limit),
        ]
        await self._database.transact(lambda c: [c.execute(each) for each in removals], "expiry")

    def _predecessor(
        self, connection: Connection, run: Run, replied_to: int | None, in_thread: bool
    ) -> Record | None:
        if replied_to:
            answered = select(posts.c.run_id).filter_by(
                backend=self._backend, message_id=replied_to
            )
            if found := self._run_for(connection, run, connection.scalar(answered) or replied_to):
                return found
        put_to_us = (runs.c.bot == run.bot) & (runs.c.depth == 0)
        if in_thread:
            # A thread has the id of the message that it hangs under.
            candidates = [runs.c.channel_id == run.channel_id, runs.c.message_id == run.channel_id]
            latest = (self._latest(connection, run, put_to_us & each) for each in candidates)
            return next(filter(None, latest), None)
        # `+ 0` makes the database start from the person's runs, and not from the whole channel's.
        theirs = (runs.c.author_id == run.author_id) & (runs.c.channel_id + 0 == run.channel_id)
        last = self._latest(connection, run, put_to_us & theirs)
        return last if last and last.started_at > time.time() - RECENT else None

    def _run_for(self, connection: Connection, run: Run, message_id: int) -> Record | None:
        """This bot's run for that message, or else a teammate's."""
        team = select(core.bots.c.name)
        asked = runs.c.message_id == message_id
        ours = self._latest(connection, run, asked & (runs.c.bot == run.bot))
        return ours or self._latest(connection, run, asked & runs.c.bot.in_(team))

    def _latest(
        self, connection: Connection, run: Run, condition: ColumnElement[bool]
    ) -> Record | None:
        """The newest other run that meets the condition and that ended in a proper reply."""
        return connection.execute(
            select(runs)
            .filter_by(backend=self._backend, remembered=True)
            .where(condition, runs.c.message_id != run.message_id)
            .where(or_(runs.c.question != "", runs.c.sources.is_not(None)))
            .where(runs.c.status.in_(["answered", "gave_up"]))
            .order_by(runs.c.message_id.desc())
            .limit(1)
        ).first()
