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
    Table,
    Text,
    asc,
    bindparam,
    case,
    cast,
    desc,
    func,
    null,
    select,
    true,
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
    waits: list[int] = field(default_factory=list)  # microseconds, for each that was answered

    def note(self, status: str | None, count: int, waits: str | None) -> None:
        """`waits` is as `_waits` lists them."""
        self.count += count
        self.failed += count * (status in ("failed", "gave_up"))
        if status == "answered" and waits:
            self.waits += map(int, waits.split())

    def add(self, other: "Tally") -> None:
        self.count += other.count
        self.failed += other.failed
        self.waits += other.waits

    def wait(self, percent: int) -> float | None:
        """The seconds within which that share of the answers came."""
        rank = math.ceil(len(self.waits) * percent / 100)
        self.waits.sort()
        return self.waits[rank - 1] / MILLION if self.waits else None


@dataclass(slots=True)
class Figures:
    requests: Tally = field(default_factory=Tally)
    teammate_calls: Tally = field(default_factory=Tally)
    model_calls: Tally = field(default_factory=Tally)
    unsettled: int = 0  # model calls that are charged what was reserved for them
    tokens: int = 0
    cost: int = 0  # in millionths

    def add(self, other: "Figures") -> None:
        if other.requests.count:
            self.requests.add(other.requests)
        if other.teammate_calls.count:
            self.teammate_calls.add(other.teammate_calls)
        if other.model_calls.count:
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
        self,
        scope: Scope,
        first: date,
        last: date,
        by: Collection[str] = Key._fields,
        in_full: bool = True,
    ) -> dict[Key, Figures]:
        """The tokens and the cost add up to those of the scope's account in `usage`.

        The keys tell apart the days, and whatever else `by` names. Fewer keys are quicker. Unless
        `in_full`, teammates' calls come only by agent, and model calls' times only by model.
        """
        found: dict[Key, Figures] = {}
        spending = _spending(scope, by, with_waits=in_full or "model" in by)
        asked = _runs(scope, by, with_calls=in_full or "agent" in by)
        # A day at a time, so that a long report does not hold up the bot's other work.
        for day in await self._days(scope):
            if first <= day <= last:
                found |= await self._database.read(partial(_figures, scope, day, spending, asked))
        return found

    async def names(self, scope: Scope) -> dict[int, str]:
        """The name under which each person last asked, within the scope."""
        people = select(chains.c.person_id).where(*scope.of(chains)).distinct().subquery()
        theirs = select(chains.c.person).filter_by(person_id=people.c.person_id)
        last = theirs.where(*scope.of(chains)).order_by(chains.c.started_at.desc()).limit(1)
        rows = await self._database.rows(select(people.c.person_id, last.scalar_subquery()))
        return {id: person["name"] for id, person in rows}

    async def _days(self, scope: Scope) -> list[date]:
        """Every day that may have something, oldest first."""
        spent = select(usage.c.period).filter_by(account=scope.account)
        rows = await self._database.rows(spent.where(*scope.of_backend(usage)))
        days = {date.fromisoformat(period) for (period,) in rows}
        for backend in scope.backends:
            times = select(runs.c.started_at).filter_by(backend=backend).limit(1)
            ends = (times.order_by(way("started_at")).scalar_subquery() for way in (asc, desc))
            [(earliest, latest)] = await self._database.rows(select(*ends))
            if earliest is not None:
                numbers = range(int(earliest // DAY), int(latest // DAY) + 1)
                days |= {datetime.fromtimestamp(number * DAY, UTC).date() for number in numbers}
        return sorted(days)


def _figures(
    scope: Scope, day: date, spending: Executable, asked: Executable, connection: Connection
) -> dict[Key, Figures]:
    found: defaultdict[Key, Figures] = defaultdict(Figures)
    rest = Figures()  # whatever the account has beyond its charges is unattributed
    rows = connection.execute(spending, {"day": str(day)}).all()
    for tokens, cost, server, member, agent, model, status, calls, waits in rows:
        sign = -1 if calls else 1
        rest.tokens += sign * int(tokens)
        rest.cost += sign * int(cost)
        if calls:
            figures = found[_key(day, server, member, agent, model or None)]
            figures.model_calls.note(status, calls, waits)
            figures.unsettled += calls * (status is None)
            figures.tokens += int(tokens)
            figures.cost += int(cost)
    if rest.tokens or rest.cost:
        found[Key(day, None if scope.person_id else scope.server_id, scope.person_id)].add(rest)
    midnight = datetime.combine(day, time(), UTC).timestamp()
    rows = connection.execute(asked, {"since": midnight, "before": midnight + DAY}).all()
    for server, member, agent, depth, status, count, waits in rows:
        figures = found[_key(day, server, member, agent, "")]
        (figures.teammate_calls if depth else figures.requests).note(status, count, waits)
    return found


def _spending(scope: Scope, by: Collection[str], with_waits: bool) -> Executable:
    """A `day`'s model calls in groups, and the account's totals in rows that count no calls."""
    c, day = charges.c, bindparam("day", type_=Text)
    parts = _parts(by, server=c.server_id, member=c.person_id, agent=c.agent, model=c.model)
    details = *parts.values(), c.status, func.count(), _waits(c.seconds) if with_waits else null()
    calls = select(func.sum(c.tokens), func.sum(c.cost), *details)
    calls = calls.where(c.day == day, *scope.of(charges))
    account = select(usage.c["count"], usage.c.cost, *(null().label(None) for _ in details)).where(
        usage.c.period == day, usage.c.account == scope.account, *scope.of_backend(usage)
    )
    # One statement, so that a call that is booked meanwhile is in both tables or in neither.
    return union_all(calls.group_by(c.status, *_wanted(parts, by)), account)


def _runs(scope: Scope, by: Collection[str], with_calls: bool) -> Executable:
    """Those that began between `since` and `before`, in groups."""
    c = runs.c
    # Only its chain says whose a run is. For a join, PostgreSQL would read all chains for each day.
    person = select(chains.c.person_id).filter_by(backend=c.backend, id=c.chain_id)
    parts = _parts(by, server=c.server_id, member=person.scalar_subquery(), agent=c.bot)
    is_theirs = c.chain_id.in_(select(chains.c.id).where(*scope.of(chains)))
    return (
        select(*parts.values(), c.depth, c.status, func.count())
        .add_columns(_waits(c.finished_at - c.started_at))
        .where(c.started_at >= bindparam("since"), c.started_at < bindparam("before"))
        .where(*([*scope.of_backend(runs), is_theirs] if scope.person_id else scope.of(runs)))
        .where(true() if with_calls else c.depth == 0)
        .group_by(c.depth, c.status, *(name for name in parts if name in by))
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


def _key(
    day: date, server: int | None, member: int | None, agent: str | None, model: str | None
) -> Key:
    return Key(day, server or 0, None if member == NOBODY else member, agent or None, model)
