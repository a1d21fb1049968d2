"""What was asked and spent on past days, for `/usage` and `parley usage`."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, null, select, union_all

from parley.store.database import Database
from parley.store.directory import DAY
from parley.store.schema.charges import NOBODY, charges
from parley.store.schema.core import chains, runs, usage
from parley.store.usage import DEPLOYMENT, person_account, server_account


@dataclass(frozen=True)
class Scope:
    """Whose activity: one person's, or else one server's, or else everyone's."""

    backend: str | None = None  # None for Discord and the playground together
    server_id: int | None = None
    person_id: int | None = None

    @property
    def account(self) -> str:
        if self.person_id:
            return person_account(self.person_id)
        return server_account(self.server_id) if self.server_id else DEPLOYMENT

    def of_backend(self, table: Table) -> list[ColumnElement[bool]]:
        return [table.c.backend == self.backend] if self.backend else []

    def of(self, table: Table) -> list[ColumnElement[bool]]:
        if self.person_id:
            return [*self.of_backend(table), table.c.person_id == self.person_id]
        in_server = [table.c.server_id == self.server_id] if self.server_id else []
        return [*self.of_backend(table), *in_server]


@dataclass
class Tally:
    """Of requests, or of calls."""

    count: int = 0
    failed: int = 0
    waits: list[float] = field(default_factory=list)  # seconds, for each that was answered

    def note(self, status: str | None, seconds: float | None) -> None:
        self.count += 1
        self.failed += status in ("failed", "gave_up")
        if status == "answered" and seconds is not None:
            self.waits.append(max(seconds, 0))  # two machines' clocks may differ

    def add(self, other: "Tally") -> None:
        self.count += other.count
        self.failed += other.failed
        self.waits += other.waits

    def wait(self, percent: int) -> float | None:
        """The time within which that share of the answers came."""
        rank = math.ceil(len(self.waits) * percent / 100)
        return sorted(self.waits)[rank - 1] if self.waits else None


@dataclass
class Figures:
    requests: Tally = field(default_factory=Tally)
    teammate_calls: Tally = field(default_factory=Tally)
    model_calls: Tally = field(default_factory=Tally)
    unsettled: int = 0  # model calls that are charged what was reserved for them
    tokens: int = 0
    cost: int = 0  # in millionths

    def add(self, other: "Figures") -> None:
        self.requests.add(other.requests)
        self.teammate_calls.add(other.teammate_calls)
        self.model_calls.add(other.model_calls)
        self.unsettled += other.unsettled
        self.tokens += other.tokens
        self.cost += other.cost

    @staticmethod
    def sum(parts: Iterable["Figures"]) -> "Figures":
        total = Figures()
        for part in parts:
            total.add(part)
        return total


class Key(NamedTuple):
    """What some figures are of. None stands for what is not known."""

    day: date
    server: int | None = None  # 0 for DMs
    member: int | None = None
    agent: str | None = None
    model: str | None = None  # "" for requests and teammates' calls, which have no one model


class Activity:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def figures(self, scope: Scope, first: date, last: date) -> dict[Key, Figures]:
        """The tokens and the cost add up to those of the scope's account in `usage`."""
        found: dict[Key, Figures] = {}
        # A day at a time, so that a long report does not hold up the bot's other work.
        for day in await self._days(scope):
            if first <= day <= last:
                found |= await self._database.read(partial(_spending, scope, day))
                found |= await self._database.read(partial(_runs, scope, day))
        return found

    async def names(self, scope: Scope) -> dict[int, str]:
        """The name under which each person last asked, within the scope."""
        latest = select(chains.c.person_id, func.max(chains.c.started_at).label("at"))
        last = latest.where(*scope.of(chains)).group_by(chains.c.person_id).subquery()
        same = (chains.c.person_id == last.c.person_id) & (chains.c.started_at == last.c.at)
        query = select(chains.c.person_id, chains.c.person).join(last, same)
        rows = await self._database.rows(query.where(*scope.of(chains)))
        return {id: person["name"] for id, person in rows}

    async def _days(self, scope: Scope) -> list[date]:
        """Every day that may have something, oldest first."""
        spent = select(usage.c.period).filter_by(account=scope.account)
        rows = await self._database.rows(spent.where(*scope.of_backend(usage)))
        days = {date.fromisoformat(period) for (period,) in rows}
        span = select(func.min(chains.c.started_at), func.max(chains.c.started_at))
        [(earliest, latest)] = await self._database.rows(span.where(*scope.of(chains)))
        if earliest is not None:
            numbers = range(int(earliest // DAY), int(latest // DAY) + 1)
            days |= {datetime.fromtimestamp(number * DAY, UTC).date() for number in numbers}
        return sorted(days)


def _spending(scope: Scope, day: date, connection: Connection) -> dict[Key, Figures]:
    """Whatever the account has beyond its charges is unattributed."""
    c = charges.c
    details = c.person_id, c.server_id, c.agent, c.model, c.status, c.seconds
    calls = select(c.tokens, c.cost, *details).where(c.day == str(day), *scope.of(charges))
    account = select(usage.c["count"], usage.c.cost, *(null() for _ in details)).where(
        usage.c.period == str(day), usage.c.account == scope.account, *scope.of_backend(usage)
    )
    found: defaultdict[Key, Figures] = defaultdict(Figures)
    rest = Figures()
    # One statement, so that a call that is booked meanwhile is in both tables or in neither.
    rows: Iterable[Any] = connection.execute(union_all(calls, account))
    for tokens, cost, person_id, server_id, agent, model, status, seconds in rows:
        sign = 1 if person_id is None else -1
        rest.tokens += sign * tokens
        rest.cost += sign * cost
        if person_id is not None:
            key = Key(day, server_id or 0, _known(person_id), agent or None, model or None)
            figures = found[key]
            figures.model_calls.note(status, seconds)
            figures.unsettled += status is None
            figures.tokens += tokens
            figures.cost += cost
    if rest.tokens or rest.cost:
        found[Key(day, None if scope.person_id else scope.server_id, scope.person_id)].add(rest)
    return found


def _runs(scope: Scope, day: date, connection: Connection) -> dict[Key, Figures]:
    """A run counts for the day on which its request was made."""
    midnight = datetime.combine(day, time(), UTC).timestamp()
    same = (chains.c.backend == runs.c.backend) & (chains.c.id == runs.c.chain_id)
    seconds = runs.c.finished_at - runs.c.started_at
    query = (
        select(chains.c.server_id, chains.c.person_id, runs.c.bot, runs.c.depth)
        .add_columns(runs.c.status, seconds)
        .join_from(chains, runs, same)
        .where(chains.c.started_at >= midnight, chains.c.started_at < midnight + DAY)
        .where(*scope.of(chains))
    )
    found: defaultdict[Key, Figures] = defaultdict(Figures)
    for server_id, person_id, agent, depth, status, took in connection.execute(query):
        figures = found[Key(day, server_id or 0, _known(person_id), agent, "")]
        (figures.teammate_calls if depth else figures.requests).note(status, took)
    return found


def _known(person_id: int) -> int | None:
    return None if person_id == NOBODY else person_id
