"""What people, servers and the deployment have spent today, and the limits on that."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, select

from parley.errors import DailyLimitReached
from parley.settings import Settings
from parley.store.database import Database, run_sql, upsert
from parley.store.schema.core import usage
from parley.store.servers import read_config

MILLION = 10**6


@dataclass(frozen=True)
class Charge:
    tokens: int = 0
    cost: int = 0  # in millionths of the prices' currency

    def __sub__(self, other: "Charge") -> "Charge":
        return Charge(self.tokens - other.tokens, self.cost - other.cost)


@dataclass(frozen=True)
class Account:
    key: str
    holder: str  # as a message names it
    token_limit: int | None
    cost_limit: float | None
    spent: Charge


def today() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d")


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

    async def take_monthly(self, service: str, limit: int | None) -> bool:
        """Counts a call to a service. False if this month's limit is already reached."""
        key = {"backend": self._backend, "period": today()[:7], "account": service}

        def take(connection: Connection) -> bool:
            count = connection.scalar(select(usage.c["count"]).filter_by(**key)) or 0
            if limit is not None and count >= limit:
                return False
            return upsert(connection, usage, key | {"count": count + 1, "cost": 0}, "count")

        return await self._database.transact(take, lock="usage")

    def book(
        self,
        connection: Connection,
        day: str,
        person_id: int,
        server_id: int | None,
        charge: Charge,
        reserving: bool,
    ) -> None:
        """Adds the charge to the accounts.

        A reservation past a limit raises, undoing the transaction.
        """
        keys = _keys(person_id, server_id)
        values = {"b": self._backend, "p": day, "t": charge.tokens, "c": charge.cost}
        values |= {f"a{index}": key for index, key in enumerate(keys)}
        totals = _spent(run_sql(connection, _addition(len(keys)), values).fetchall())
        for account in self._accounts(connection, server_id, totals) if reserving else ():
            if account.token_limit is not None and account.spent.tokens > account.token_limit:
                limit = f"{account.token_limit:,} tokens"
            elif account.cost_limit and account.spent.cost > account.cost_limit * MILLION:
                limit = f"{account.cost_limit:g} in money"
            else:
                continue
            raise DailyLimitReached(account.key, account.holder, limit)

    def _accounts(
        self, connection: Connection, server_id: int | None, spent: dict[str, Charge]
    ) -> list[Account]:
        owner, server = self._settings, read_config(connection, self._backend, server_id)
        per_person = _least(owner.daily_tokens_per_person, server.tokens_per_person)
        per_server = _least(owner.daily_tokens_per_server, server.tokens_per_server)
        terms = {
            "person": ("you have", per_person, owner.daily_cost_per_person),
            "server": ("this server has", per_server, owner.daily_cost_per_server),
            "deployment": ("the bots have", owner.daily_tokens, owner.daily_cost),
        }
        return [Account(key, *terms[key.split()[0]], charge) for key, charge in spent.items()]


def _keys(person_id: int, server_id: int | None) -> list[str]:
    """Always in this order, so that two transactions never wait for each other's rows."""
    return [f"person {person_id}", *[f"server {server_id}"] * bool(server_id), "deployment"]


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
