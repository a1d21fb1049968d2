"""Records what a run has done. After a restart, the run starts again and gets these results."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar, cast

from sqlalchemy import Connection

from parley.errors import LimitReached, Superseded
from parley.store.database import Database, run_sql

J = TypeVar("J")  # whatever JSON gives back unchanged
Change = Callable[[Connection], object]

_PROGRESS = """UPDATE runs SET attempts = 0
    WHERE backend = :backend AND bot = :bot AND message_id = :message_id AND owner = :owner"""
_ENTRY = """INSERT INTO journal (backend, bot, message_id, key, value, written_at)
    VALUES (:backend, :bot, :message_id, :key, :value, :written_at)"""


class Journal:
    """An entry is identified by its name, and by how often the run has used that name."""

    def __init__(
        self,
        database: Database,
        run: dict[str, Any] | None = None,
        owner: str = "",
        entries: dict[str, Any] | None = None,
    ) -> None:
        """With no run, the work is done and nothing is kept."""
        self._database = database
        self._run = run
        self._owner = owner
        self._entries = entries or {}
        self._counts: Counter[str] = Counter()
        self._unwritten: list[Change] = []
        self._is_batching = False

    @property
    def run_id(self) -> int | None:
        return self._run["message_id"] if self._run else None

    def has(self, name: str) -> bool:
        """Whether the next work of this name was done before the restart."""
        return f"{name} {self._counts[name] + 1}" in self._entries

    def replayed(self, name: str) -> bool:
        """Whether the latest work of this name was done before the restart."""
        return f"{name} {self._counts[name]}" in self._entries

    async def once(self, name: str, work: Callable[[], Awaitable[J]]) -> J:
        """Work that finished is not repeated. Work that was interrupted, or raised, is."""
        key = self.numbered(name)
        if key in self._entries:
            return cast(J, self._entries[key])
        await self.flush()
        value = await work()
        if self._run:
            await self._database.transact(lambda connection: self._write(key, value, connection))
        return value

    async def once_whole(self, name: str, work: Callable[[], Awaitable[J]]) -> J:
        """Like `once`, for work that uses the journal itself.

        A replay skips what the work recorded too, or later work would take that for its own.
        """

        async def with_counts() -> list[Any]:
            return [await work(), dict(self._counts)]

        value, counts = await self.once(name, with_counts)
        self._counts |= Counter(counts)
        return cast(J, value)

    async def transact(
        self, name: str, work: Callable[[Connection], J], lock: str | None = None
    ) -> J:
        """A change to the store, made exactly once: its entry is in the same transaction."""
        key = self.numbered(name)
        if key in self._entries:
            return cast(J, self._entries[key])
        await self.flush()
        return await self._database.transact(lambda c: self._write(key, work(c), c), lock)

    async def once_with(
        self, name: str, work: Callable[[], Awaitable[tuple[J, Change | None]]]
    ) -> J:
        """Like `once`, for work that may give a change to the store, to be made with its entry.

        While `batching`, both wait for the next `commit`. So the work must itself commit before it
        acts on anything outside, as it does when it takes from the budget.
        """
        key = self.numbered(name)
        if key in self._entries:
            return cast(J, self._entries[key])
        value, change = await work()
        self._unwritten += filter(None, [change, partial(self._write, key, value)])
        if not self._is_batching:
            await self.flush()
        return value

    @asynccontextmanager
    async def batching(self) -> AsyncIterator[None]:
        """Lets a step's result share a transaction with the booking of the next step."""
        was_batching, self._is_batching = self._is_batching, True
        try:
            yield
        finally:
            self._is_batching = was_batching
            await self.flush()

    async def commit(self, work: Callable[[Connection], J]) -> J:
        """One transaction, for the entries that are waiting and then for `work`."""
        waiting, self._unwritten = self._unwritten, []

        def all_together(connection: Connection) -> J:
            for change in waiting:
                change(connection)
            return work(connection)

        transaction = self._database.submit(all_together)
        try:
            return await asyncio.shield(transaction)
        finally:
            if not transaction.done():  # we were cancelled, and must learn what became of it
                await asyncio.wait([transaction])
            if isinstance(transaction.exception(), LimitReached):
                self._unwritten[:0] = waiting  # it was undone, but what was spent must be stored

    async def flush(self) -> None:
        """Writes the entries that are waiting."""
        if self._unwritten:
            await self.commit(lambda connection: None)

    def numbered(self, name: str) -> str:
        """The name, and how often the run has now used it. A replay gets the same numbers."""
        self._counts[name] += 1
        return f"{name} {self._counts[name]}"

    def _write(self, key: str, value: J, connection: Connection) -> J:
        if self._run:
            if not run_sql(connection, _PROGRESS, self._run | {"owner": self._owner}).rowcount:
                raise Superseded
            entry = {"key": key, "value": json.dumps(value), "written_at": time.time()}
            run_sql(connection, _ENTRY, self._run | entry)
        return value
