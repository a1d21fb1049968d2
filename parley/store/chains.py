"""Chains: everything that one request sets off, and what it has spent."""

import secrets
import time
from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, insert, select, update

from parley.budget import Spent
from parley.store.database import Database
from parley.store.schema import calls, chains

_SPENT = [chains.c[field] for field in Spent.__dataclass_fields__]


@dataclass(frozen=True)
class Call:
    id: str
    chain_id: str
    caller_id: int
    callee_id: int
    depth: int


class Chain:
    """The stored Tally."""

    def __init__(self, database: Database, backend: str, id: str) -> None:
        self.id = id
        self._database = database
        self._backend = backend
        self._this = (chains.c.backend == backend) & (chains.c.id == id)

    async def start(self, person_id: int) -> Spent:
        """Starts the chain, or joins it if it has already started."""

        def record(connection: Connection) -> Spent:
            if totals := connection.execute(select(*_SPENT).where(self._this)).first():
                return Spent(*totals)
            row = {"backend": self._backend, "id": self.id, "person_id": person_id}
            connection.execute(
                insert(chains).values(**row, **asdict(Spent()), started_at=time.time())
            )
            return Spent()

        return await self._database.transact(record)

    async def add(self, *, steps: int = 0, calls: int = 0, tokens: int = 0) -> Spent:
        c = chains.c
        [totals] = await self._database.rows(
            update(chains)
            .where(self._this)
            .values(steps=c.steps + steps, calls=c.calls + calls, tokens=c.tokens + tokens)
            .returning(*_SPENT)
        )
        return Spent(*totals)

    async def end(self, reason: str) -> None:
        """The first reason given stands."""
        running = update(chains).where(self._this, chains.c.ended.is_(None))
        await self._database.execute(running.values(ended=reason))

    async def record_call(self, caller_id: int, callee_id: int, depth: int) -> Call:
        call = Call(secrets.token_hex(6), self.id, caller_id, callee_id, depth)
        await self._database.execute(insert(calls).values(backend=self._backend, **asdict(call)))
        return call


class Chains:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    def get(self, id: str) -> Chain:
        return Chain(self._database, self._backend, id)

    async def find_call(self, id: str) -> Call | None:
        columns = [calls.c[field] for field in Call.__dataclass_fields__]
        query = select(*columns).where(calls.c.backend == self._backend, calls.c.id == id)
        return next((Call(*row) for row in await self._database.rows(query)), None)

    async def ended_among(self, ids: Collection[str]) -> dict[str, str]:
        """The reason for each of these chains that has ended."""
        query = select(chains.c.id, chains.c.ended).where(
            chains.c.backend == self._backend, chains.c.id.in_(ids), chains.c.ended.is_not(None)
        )
        return {row.id: row.ended for row in await self._database.rows(query)}
