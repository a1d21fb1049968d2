"""Chains: everything that one request sets off, and what it has spent."""

import time
from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, select, update

from parley.errors import LimitReached
from parley.people import Asker, Place
from parley.store.database import Database, run_sql, upsert
from parley.store.schema.core import calls, chains
from parley.store.usage import ModelCall, Outcome, Usage


@dataclass(frozen=True)
class Spent:
    steps: int = 0
    calls: int = 0
    tokens: int = 0
    cost: int = 0
    ended: str | None = None  # why the chain was ended, if it was


@dataclass(frozen=True)
class Call:
    id: str
    chain_id: str
    caller_id: int
    callee_id: int
    depth: int
    caller: str  # the names tell apart agents that share an id
    callee: str


_COUNTED = ("steps", "calls", "tokens", "cost")
_ADD = """UPDATE chains
    SET steps = steps + :steps, calls = calls + :calls,
        tokens = tokens + :tokens, cost = cost + :cost
    WHERE backend = :b AND id = :i RETURNING steps, calls, tokens, cost, ended"""
_NEW_CALL = """INSERT INTO calls
        (backend, id, chain_id, caller_id, callee_id, depth, caller, callee)
    VALUES (:b, :id, :chain_id, :caller_id, :callee_id, :depth, :caller, :callee)
    ON CONFLICT DO NOTHING"""
_CHAIN = select(chains).filter_by(backend=bindparam("b"), id=bindparam("i"))
_CALL = select(*(calls.c[field] for field in Call.__dataclass_fields__)).filter_by(
    backend=bindparam("b"), id=bindparam("i")
)


@dataclass(frozen=True)
class Chain:
    id: str
    person: Asker  # whose request it is, and who pays
    server_id: int | None
    ended: str | None  # why it had ended, if it had when this was read
    channel_id: int  # in which the person asked


class Chains:
    def __init__(self, database: Database, backend: str, usage: Usage) -> None:
        self._database = database
        self._backend = backend
        self._usage = usage

    async def start(self, id: str, person: Asker, place: Place) -> Chain:
        """Starts the chain, or joins it if it has already started."""
        row = {"backend": self._backend, "id": id, "started_at": time.time(), **vars(Spent())}
        row |= {"person_id": person.id, "person": asdict(person)}
        row |= {"server_id": place.server_id, "channel_id": place.channel_id}

        def record(connection: Connection) -> Chain:
            if upsert(connection, chains, row):
                return Chain(id, person, place.server_id, None, place.channel_id)
            chain = self._get(connection, id)
            assert chain
            return chain

        return await self._database.transact(record)

    async def get(self, id: str) -> Chain | None:
        return await self._database.read(lambda connection: self._get(connection, id))

    async def count(self, id: str, *, steps: int = 0) -> Spent:
        amounts = {"steps": steps}
        return await self._database.transact(lambda connection: self._add(connection, id, amounts))

    def reserve(
        self, chain: Chain, call: ModelCall, most: Spent, steps: int, connection: Connection
    ) -> Spent:
        """Charges the call to the chain and to the day's accounts, or raises LimitReached."""
        spent = self._add(connection, chain.id, vars(call.reserved) | {"steps": steps})
        _check_may_go_on(spent, most)
        if spent.tokens > most.tokens:
            needed = call.reserved.tokens
            raise LimitReached(
                f"this request has used {spent.tokens - needed:,} of its limit of {most.tokens:,} "
                f"tokens, and its next step could take {needed:,}"
            )
        if most.cost and spent.cost > most.cost:
            raise LimitReached.of(f"{most.cost / 10**6:g} in money")
        self._usage.reserve(connection, call, chain.person.id, chain.server_id)
        return spent

    def book_call(
        self, chain: Chain, call: Call | None, most: Spent, steps: int, connection: Connection
    ) -> Spent:
        """Counts a call and records it for its callee to find, or raises LimitReached."""
        spent = self._add(connection, chain.id, {"steps": steps, "calls": 1})
        _check_may_go_on(spent, most)
        if spent.calls > most.calls:
            raise LimitReached.of(f"{most.calls} calls to other agents")
        if call:
            run_sql(connection, _NEW_CALL, {"b": self._backend, **vars(call)})
        return spent

    def settle(
        self, chain: Chain, call: ModelCall, outcome: Outcome, connection: Connection
    ) -> None:
        self._add(connection, chain.id, vars(outcome.charge - call.reserved))
        self._usage.settle(connection, call, outcome, chain.person.id, chain.server_id)

    async def end(self, ids: Collection[str], reason: str) -> int:
        """Gives the number of chains ended. A chain that has already ended keeps its reason."""
        running = update(chains).filter_by(backend=self._backend, ended=None)
        return await self._database.execute(
            running.where(chains.c.id.in_(ids)).values(ended=reason)
        )

    async def ended_among(self, ids: Collection[str]) -> dict[str, str]:
        """The reason for each of these chains that has ended."""
        query = select(chains.c.id, chains.c.ended).where(
            chains.c.backend == self._backend, chains.c.id.in_(ids), chains.c.ended.is_not(None)
        )
        return {row.id: row.ended for row in await self._database.rows(query)}

    async def find_call(self, id: str) -> Call | None:
        values = {"b": self._backend, "i": id}
        row = await self._database.read(lambda c: c.execute(_CALL, values).first())
        return Call(*row) if row else None

    def _get(self, connection: Connection, id: str) -> Chain | None:
        row = connection.execute(_CHAIN, {"b": self._backend, "i": id}).first()
        if not row:
            return None
        return Chain(id, Asker(**row.person), row.server_id, row.ended, row.channel_id)

    def _add(self, connection: Connection, id: str, amounts: dict[str, int]) -> Spent:
        values = {name: amounts.get(name, 0) for name in _COUNTED}
        [row] = run_sql(connection, _ADD, values | {"b": self._backend, "i": id}).fetchall()
        return Spent(*row)


def _check_may_go_on(spent: Spent, most: Spent) -> None:
    if spent.ended:
        raise LimitReached(spent.ended)
    if spent.steps > most.steps:
        raise LimitReached.of(f"{most.steps} steps")
