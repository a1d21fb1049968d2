"""What a run has done. After a restart it runs again from the top, and is given these results."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, bindparam, insert, update

from parley.errors import Superseded
from parley.store.database import Database
from parley.store.schema.core import journal, runs

J = TypeVar("J")  # whatever JSON gives back unchanged
Deed = Callable[[Connection], object]

_OURS: dict[str, Any] = {
    name: bindparam(f"our_{name}") for name in ("backend", "bot", "message_id", "owner")
}
_PROGRESS = update(runs).filter_by(**_OURS).values(attempts=0)
_ENTRY = insert(journal)


class Journal:
    """Work is told apart by its name, and by how often that name has come up in this run."""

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

    def has(self, name: str) -> bool:
        """Whether the next work of this name was done before the restart."""
        return f"{name} {self._counts[name] + 1}" in self._entries

    def replayed(self, name: str) -> bool:
        """Whether the last work of this name was."""
        return f"{name} {self._counts[name]}" in self._entries

    async def once(self, name: str, work: Callable[[], Awaitable[J]]) -> J:
        """Work that finished is not repeated. Work that was interrupted, or raised, is."""
        key = self._next(name)
        if key in self._entries:
            return cast(J, self._entries[key])
        value = await work()
        if self._run:
            await self._database.transact(lambda connection: self._write(connection, key, value))
        return value

    async def once_with(self, name: str, work: Callable[[], Awaitable[tuple[J, Deed]]]) -> J:
        """For work that also gives a change to the store, which is made as it is journalled."""
        key = self._next(name)
        if key in self._entries:
            return cast(J, self._entries[key])
        value, deed = await work()

        def record(connection: Connection) -> J:
            deed(connection)
            return self._write(connection, key, value)

        return await self._database.transact(record)

    async def transact(
        self, name: str, work: Callable[[Connection], J], lock: str | None = None
    ) -> J:
        """A change to the store that is made exactly once, since it is journalled with itself."""
        key = self._next(name)
        if key in self._entries:
            return cast(J, self._entries[key])
        return await self._database.transact(lambda c: self._write(c, key, work(c)), lock)

    def _next(self, name: str) -> str:
        self._counts[name] += 1
        return f"{name} {self._counts[name]}"

    def _write(self, connection: Connection, key: str, value: J) -> J:
        if self._run:
            owned = {f"our_{name}": part for name, part in self._run.items()}
            if not connection.execute(_PROGRESS, owned | {"our_owner": self._owner}).rowcount:
                raise Superseded
            connection.execute(
                _ENTRY, self._run | {"key": key, "value": value, "written_at": time.time()}
            )
        return value
