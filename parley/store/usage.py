"""What people, servers and the deployment have spent today, and the limits on that."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, select

from parley.errors import DailyLimitReached
from parley.settings import Settings
from parley.store.database import Database, upsert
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
        return await self._database.read(lambda c: self._accounts(c, today(), person_id, server_id))

    async def take_monthly(self, service: str, limit: int | None) -> bool:
        """Counts a call to a service, unless this month's are used up."""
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
        """Needs the "usage" lock. A reservation that would pass a limit raises instead."""
        for account in self._accounts(connection, day, person_id, server_id):
            tokens, cost = account.spent.tokens + charge.tokens, account.spent.cost + charge.cost
            if reserving and account.token_limit is not None and tokens > account.token_limit:
                raise DailyLimitReached(
                    account.key, account.holder, f"{account.token_limit:,} tokens"
                )
            if reserving and account.cost_limit is not None and cost > account.cost_limit * MILLION:
                raise DailyLimitReached(
                    account.key, account.holder, f"{account.cost_limit:g} in money"
                )
            row = {"backend": self._backend, "period": day, "account": account.key}
            upsert(connection, usage, row | {"count": tokens, "cost": cost}, "count", "cost")

    def _accounts(
        self, connection: Connection, day: str, person_id: int, server_id: int | None
    ) -> list[Account]:
        owner, server = self._settings, read_config(connection, self._backend, server_id)
        per_person = _least(owner.daily_tokens_per_person, server.tokens_per_person)
        limits = [(f"person {person_id}", "you have", per_person, owner.daily_cost_per_person)]
        if server_id:
            per_server = _least(owner.daily_tokens_per_server, server.tokens_per_server)
            limits += [
                (f"server {server_id}", "this server has", per_server, owner.daily_cost_per_server)
            ]
        limits += [("deployment", "the bots have", owner.daily_tokens, owner.daily_cost)]
        query = select(usage.c.account, usage.c["count"], usage.c.cost).where(
            usage.c.backend == self._backend,
            usage.c.period == day,
            usage.c.account.in_([key for key, *_ in limits]),
        )
        spent = {key: Charge(tokens, cost) for key, tokens, cost in connection.execute(query)}
        return [Account(*limit, spent.get(limit[0], Charge())) for limit in limits]


def _least(*limits: int | None) -> int | None:
    return min((limit for limit in limits if limit is not None), default=None)
