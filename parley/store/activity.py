"""What was asked and spent on past days, for `/usage` and `parley usage`."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Executable,
    Label,
    Row,
    Table,
    Text,
    asc,
    case,
    cast,
    desc,
    func,
    null,
    select,
    union_all,
)

from parley.store.database import Database
from parley.store.directory import DAY
from parley.store.schema.charges import NOBODY, charges
from parley.store.schema.core import BACKENDS, chains, runs, usage
from parley.store.usage import DEPLOYMENT, MILLION, person_account, server_account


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

    @property
    def backends(self) -> Sequence[str]:
        return [self.backend] if self.backend else BACKENDS

    def of_backend(self, table: Table) -> list[ColumnElement[bool]]:
        return [table.c.backend.in_(self.backends)]

    def of(self, table: Table) -> list[ColumnElement[bool]]:
        if self.person_id:
            return [*self.of_backend(table), table.c.person_id == self.person_id]
        in_server = [table.c.server_id == self.server_id] if self.server_id else []
        return [*self.of_backend(table), *in_server]


@dataclass(slots=True)
class Tally:
    """Of requests, or of calls."""

    count: int = 0
    failed: int = 0
    waits: list[float] = field(default_factory=list)  # seconds, for each that was answered

    def note(self, status: str | None, count: int, waits: str | None) -> None:
        """`waits` is as `_waits` lists them."""
        self.count += count
        self.failed += count * (status in ("failed", "gave_up"))
        if status == "answered" and waits:
            self.waits += [int(each) / MILLION for each in waits.split()]

    def add(self, other: "Tally") -> None:
        self.count += other.count
        self.failed += other.failed
        self.waits += other.waits

    def wait(self, percent: int) -> float | None:
        """The time within which that share of the answers came."""
        rank = math.ceil(len(self.waits) * percent / 100)
        return sorted(self.waits)[rank - 1] if self.waits else None


@dataclass(slots=True)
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

    async def figures(
        self, scope: Scope, first: date, last: date, by: Collection[str] = Key._fields
    ) -> dict[Key, Figures]:
        """The tokens and the cost add up to those of the scope's account in `usage`.

        The keys tell apart the days, and whatever else `by` names. Fewer keys are quicker.
        """
        found: dict[Key, Figures] = {}
        # A day at a time, so that a long report does not hold up the bot's other work.
        for day in await self._days(scope):
            if first <= day <= last:
                found |= await self._database.read(partial(_figures, scope, day, by))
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
        for backend in scope.backends:
            times = select(chains.c.started_at).filter_by(backend=backend).limit(1)
            ends = (times.order_by(way("started_at")).scalar_subquery() for way in (asc, desc))
            [(earliest, latest)] = await self._database.rows(select(*ends))
            if earliest is not None:
                numbers = range(int(earliest // DAY), int(latest // DAY) + 1)
                days |= {datetime.fromtimestamp(number * DAY, UTC).date() for number in numbers}
        return sorted(days)


def _figures(
    scope: Scope, day: date, by: Collection[str], connection: Connection
) -> dict[Key, Figures]:
    found: defaultdict[Key, Figures] = defaultdict(Figures)
    rest = Figures()  # whatever the account has beyond its charges is unattributed
    for row in connection.execute(_spending(scope, day, by)):
        sign = -1 if row.calls else 1
        rest.tokens += sign * int(row.tokens)
        rest.cost += sign * int(row.cost)
        if row.calls:
            figures = found[_key(day, row, row.model or None)]
            figures.model_calls.note(row.status, row.calls, row.waits)
            figures.unsettled += row.calls * (row.status is None)
            figures.tokens += int(row.tokens)
            figures.cost += int(row.cost)
    if rest.tokens or rest.cost:
        found[Key(day, None if scope.person_id else scope.server_id, scope.person_id)].add(rest)
    for row in connection.execute(_runs(scope, day, by)):
        figures = found[_key(day, row, "")]
        tally = figures.teammate_calls if row.depth else figures.requests
        tally.note(row.status, row.runs, row.waits)
    return found


def _spending(scope: Scope, day: date, by: Collection[str]) -> Executable:
    """The day's model calls in groups, and the account's totals in rows that count no calls."""
    c = charges.c
    parts = _parts(by, server=c.server_id, member=c.person_id, agent=c.agent, model=c.model)
    sums = func.sum(c.tokens).label("tokens"), func.sum(c.cost).label("cost")
    details = *parts.values(), c.status, func.count().label("calls"), _waits(c.seconds)
    calls = select(*sums, *details).where(c.day == str(day), *scope.of(charges))
    account = select(usage.c["count"], usage.c.cost, *(null() for _ in details)).where(
        usage.c.period == str(day), usage.c.account == scope.account, *scope.of_backend(usage)
    )
    # One statement, so that a call that is booked meanwhile is in both tables or in neither.
    return union_all(calls.group_by(c.status, *_wanted(parts, by)), account)


def _runs(scope: Scope, day: date, by: Collection[str]) -> Executable:
    """A run counts for the day on which its request was made."""
    midnight = datetime.combine(day, time(), UTC).timestamp()
    same = (chains.c.backend == runs.c.backend) & (chains.c.id == runs.c.chain_id)
    parts = _parts(by, server=chains.c.server_id, member=chains.c.person_id, agent=runs.c.bot)
    return (
        select(*parts.values(), runs.c.depth, runs.c.status, func.count().label("runs"))
        .add_columns(_waits(runs.c.finished_at - runs.c.started_at))
        .join_from(chains, runs, same)
        .where(chains.c.started_at >= midnight, chains.c.started_at < midnight + DAY)
        .where(*scope.of(chains))
        .group_by(runs.c.depth, runs.c.status, *_wanted(parts, by))
    )


def _parts(by: Collection[str], **columns: ColumnElement[Any]) -> dict[str, Label[Any]]:
    """The columns that make a key, with null for those that are not wanted."""
    return {name: (each if name in by else null()).label(name) for name, each in columns.items()}


def _wanted(parts: dict[str, Label[Any]], by: Collection[str]) -> list[Label[Any]]:
    return [part for name, part in parts.items() if name in by]


def _waits(seconds: ColumnElement[float]) -> Label[str]:
    """A group's times as one text of microseconds, which is far quicker to fetch than its rows."""
    # Two machines' clocks may differ.
    whole = cast(case((seconds < 0, 0), else_=seconds * MILLION), BigInteger)
    return func.aggregate_strings(cast(whole, Text), " ").label("waits")


def _key(day: date, row: Row[*tuple[Any, ...]], model: str | None) -> Key:
    member = None if row.member == NOBODY else row.member
    return Key(day, row.server or 0, member, row.agent or None, model)
