"""What people, servers and the deployment have spent today, and the limits on that."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, Literal

from sqlalchemy import Connection, func, select

from parley.errors import DailyLimitReached
from parley.settings import Settings
from parley.store.database import Database, run_sql, upsert
from parley.store.schema.core import usage
from parley.store.servers import read_config

MILLION = 10**6
DEPLOYMENT = "deployment"  # the account of everything that the bots spend

CallStatus = Literal["answered", "failed", "stopped"]

_NEW_CHARGE = """INSERT INTO charges
    (day, id, backend, server_id, person_id, agent, model, tokens, cost, run_id, started_at)
    VALUES (:day, :id, :backend, :server_id, :person_id, :agent, :model, :tokens, :cost,
        :run_id, :started_at)"""
_SETTLED = """UPDATE charges
    SET tokens = :tokens, cost = :cost, status = :status, seconds = :seconds
    WHERE day = :day AND id = :id"""


@dataclass(frozen=True)
class Charge:
    tokens: int = 0
    cost: int = 0  # in millionths of the prices' currency

    def __sub__(self, other: "Charge") -> "Charge":
        return Charge(self.tokens - other.tokens, self.cost - other.cost)


@dataclass(frozen=True)
class ModelCall:
    id: str
    day: str  # to which it is charged, even if it ends on the next
    agent: str
    model: str
    reserved: Charge
    run_id: int | None  # None for background work


@dataclass(frozen=True)
class Outcome:
    charge: Charge
    status: CallStatus
    seconds: float


@dataclass(frozen=True)
class Account:
    key: str
    holder: str  # as a message names it
    token_limit: int | None
    cost_limit: float | None
    spent: Charge


def today() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d")


def person_account(id: int) -> str:
    return f"person {id}"


def server_account(id: int) -> str:
    return f"server {id}"


class Usage:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._backend = settings.backend

    async def accounts(self, person_id: int, server_id: int | None) -> list[Account]:
        """Today's accounts: the person's, the server's if there is one, and the deployment's."""
        keys = _keys(person_id, server_id)
        query = select(usage).filter_by(backend=self._backend, period=today())

        def read(connection: Connection) -> list[Account]:
            rows = connection.execute(query.where(usage.c.account.in_(keys)))
            return self._accounts(
                connection, server_id, dict.fromkeys(keys, Charge()) | _spent(rows)
            )

        return await self._database.read(read)

    async def busiest(self, each: int) -> list[Account]:
        """Today's account of the deployment, then of the servers and people who spent most.

        A person has the owner's limits here, which a server may have lowered.
        """
        query = select(usage).filter_by(backend=self._backend, period=today())
        query = query.order_by(usage.c["count"].desc()).limit(each)

        def read(connection: Connection) -> list[Account]:
            def spent(kind: str) -> dict[str, Charge]:
                return _spent(connection.execute(query.where(usage.c.account.startswith(kind))))

            found = self._accounts(connection, None, {DEPLOYMENT: Charge()} | spent(DEPLOYMENT))
            for key, charge in spent("server ").items():
                found += self._accounts(connection, int(key.split()[1]), {key: charge})
            return found + self._accounts(connection, None, spent("person "))

        return await self._database.read(read)

    async def most_by_a_person(self, days: int) -> Charge:
        """The most tokens, and the most money, that one person spent on one of the last days."""
        since = f"{datetime.now(UTC) - timedelta(days):%Y-%m-%d}"
        query = select(func.max(usage.c["count"]), func.max(usage.c.cost)).where(
            usage.c.backend == self._backend,
            usage.c.period >= since,
            usage.c.account.startswith("person "),
        )
        [(tokens, cost)] = await self._database.rows(query)
        return Charge(tokens or 0, cost or 0)

    async def take_monthly(self, service: str, limit: int | None) -> bool:
        """Counts a call to a service. False if this month's limit is already reached."""
        key = {"backend": self._backend, "period": today()[:7], "account": service}

        def take(connection: Connection) -> bool:
            count = connection.scalar(select(usage.c["count"]).filter_by(**key)) or 0
            if limit is not None and count >= limit:
                return False
            return upsert(connection, usage, key | {"count": count + 1, "cost": 0}, "count")

        return await self._database.transact(take, lock="usage")

    def reserve(
        self, connection: Connection, call: ModelCall, person_id: int, server_id: int | None
    ) -> None:
        """Records the call and charges the accounts. Past a limit it raises, which undoes both."""
        totals = self._add(connection, call.day, _keys(person_id, server_id), call.reserved)
        for account in self._accounts(connection, server_id, totals):
            if account.token_limit is not None and account.spent.tokens > account.token_limit:
                limit = f"{account.token_limit:,} tokens"
            elif account.cost_limit and account.spent.cost > account.cost_limit * MILLION:
                limit = f"{account.cost_limit:g} in money"
            else:
                continue
            raise DailyLimitReached(account.key, account.holder, limit)
        row: dict[str, Any] = {"backend": self._backend, "server_id": server_id}
        row |= {"person_id": person_id, "run_id": call.run_id, "started_at": time.time()}
        row |= {"day": call.day, "id": call.id, "agent": call.agent, "model": call.model}
        run_sql(connection, _NEW_CHARGE, row | vars(call.reserved))

    def settle(
        self,
        connection: Connection,
        call: ModelCall,
        outcome: Outcome,
        person_id: int,
        server_id: int | None,
    ) -> None:
        """Replaces the reservation with the real charge, in the record and in the accounts."""
        difference = outcome.charge - call.reserved
        self._add(connection, call.day, _keys(person_id, server_id), difference)
        row = {"day": call.day, "id": call.id, "status": outcome.status, "seconds": outcome.seconds}
        run_sql(connection, _SETTLED, row | vars(outcome.charge))

    def _add(
        self, connection: Connection, day: str, keys: list[str], charge: Charge
    ) -> dict[str, Charge]:
        """Gives the accounts' new totals."""
        values = {"b": self._backend, "p": day, "t": charge.tokens, "c": charge.cost}
        values |= {f"a{index}": key for index, key in enumerate(keys)}
        return _spent(run_sql(connection, _addition(len(keys)), values).fetchall())

    def _accounts(
        self, connection: Connection, server_id: int | None, spent: dict[str, Charge]
    ) -> list[Account]:
        owner, server = self._settings, read_config(connection, self._backend, server_id)
        per_person = _least(owner.tokens_for_a_person, server.tokens_for_a_person)
        per_server = _least(owner.daily_tokens_per_server, server.tokens_per_server)
        terms = {
            "person": ("you have", per_person, owner.cost_for_a_person),
            "server": ("this server has", per_server, owner.daily_cost_per_server),
            DEPLOYMENT: ("the bots have", owner.daily_tokens, owner.daily_cost),
        }
        return [Account(key, *terms[key.split()[0]], charge) for key, charge in spent.items()]


def _keys(person_id: int, server_id: int | None) -> list[str]:
    """Always in this order, so that two transactions never wait for each other's rows."""
    of_server = [server_account(server_id)] if server_id else []
    return [person_account(person_id), *of_server, DEPLOYMENT]


def _spent(rows: Iterable[Any]) -> dict[str, Charge]:
    return {account: Charge(tokens, cost) for _, _, account, tokens, cost in rows}


@cache
def _addition(accounts: int) -> str:
    """Adds a charge to several accounts."""
    rows = ", ".join(f"(:b, :p, :a{index}, :t, :c)" for index in range(accounts))
    return (
        f"INSERT INTO usage (backend, period, account, count, cost) VALUES {rows} "
        "ON CONFLICT (backend, period, account) DO UPDATE "
        "SET count = usage.count + excluded.count, cost = usage.cost + excluded.cost "
        "RETURNING backend, period, account, count, cost"
    )


def _least(*limits: int | None) -> int | None:
    return min((limit for limit in limits if limit is not None), default=None)
