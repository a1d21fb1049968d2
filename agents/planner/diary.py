"""Reads and writes one planner's plans, and what it knows of each person."""

from dataclasses import asdict, dataclass, fields

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, true, update

from agents.planner.tables import drafts, people, plans
from parley.people import Place
from parley.store.database import upsert

LOCK = "planner"


@dataclass(frozen=True)
class Plan:
    """A reminder, or a job if it has a callee."""

    person_id: int
    server_id: int | None
    channel_id: int
    private_to: int | None
    text: str
    callee: str
    rule: str
    zone: str
    due_at: int
    tried_at: float | None = None
    id: int = 0
    failure: str | None = None

    @property
    def place(self) -> Place:
        return Place(self.server_id, self.channel_id, private_to=self.private_to)

    @property
    def noun(self) -> str:
        return "Job" if self.callee or self.rule else "Reminder"


@dataclass(frozen=True)
class Draft:
    """An order whose place is settled, and whose time is not. It is stored if it must wait."""

    person_id: int
    server_id: int | None
    channel_id: int
    private_to: int | None
    written_out: str
    asked_at: float
    asked_in: int  # a channel
    is_relayed: bool  # whether another agent passed it on
    replaces: int | None  # a plan


@dataclass(frozen=True)
class Diary:
    backend: str
    agent: str

    def add(self, connection: Connection, plan: Plan, most: int) -> int | None:
        """Gives its number, or None if its person already has the most that they may."""
        theirs = select(func.count()).where(self._ours, plans.c.person_id == plan.person_id)
        if (connection.scalar(theirs) or 0) >= most:
            return None
        row = asdict(self) | asdict(plan)
        del row["id"]
        return int(connection.execute(insert(plans).values(row).returning(plans.c.id)).scalar_one())

    def replace(self, connection: Connection, plan: Plan) -> bool:
        """False if its person no longer has a plan of its number."""
        old = update(plans).where(self._ours).filter_by(id=plan.id, person_id=plan.person_id)
        fresh = asdict(plan) | {"tried_at": None, "failure": None}
        return bool(connection.execute(old.values(fresh)).rowcount)

    def own(self, connection: Connection, person_id: int, id: int) -> Plan | None:
        theirs = (plans.c.person_id == person_id) & (plans.c.id == id)
        return next(iter(self._plans(connection, theirs)), None)

    def open_to(
        self, connection: Connection, person_id: int, server_id: int | None, is_moderator: bool
    ) -> list[Plan]:
        """Their own here, or all their own in a DM. A moderator also has the server's jobs."""
        theirs, here = plans.c.person_id == person_id, plans.c.server_id == server_id
        if server_id is None:
            return self._plans(connection, theirs)
        recurring = plans.c.rule != ""
        return self._plans(connection, here & (theirs | recurring if is_moderator else theirs))

    def soonest(self, connection: Connection, most: int) -> list[Plan]:
        """Everyone's, for the owner."""
        return self._plans(connection, true(), most)

    def remove(self, connection: Connection, id: int) -> bool:
        return bool(connection.execute(delete(plans).where(self._ours, plans.c.id == id)).rowcount)

    def places_due(self, connection: Connection, now: float) -> list[Place]:
        query = select(plans.c.server_id, plans.c.channel_id).distinct()
        rows = connection.execute(query.where(self._ours, _is_due(now)))
        return [Place(*row) for row in rows]

    def take_due(self, connection: Connection, channel_id: int, now: float) -> Plan | None:
        """The channel's earliest plan that is due, as it was before this attempt was noted."""
        due = (plans.c.channel_id == channel_id) & _is_due(now)
        for plan in self._plans(connection, due, limit=1):
            untried = update(plans).filter_by(id=plan.id, tried_at=None)
            connection.execute(untried.values(tried_at=now))
            return plan
        return None

    def finish(self, connection: Connection, plan: Plan, next_due: int | None) -> None:
        """Ends this occurrence. Doing so twice changes nothing more."""
        this = (plans.c.id == plan.id) & (plans.c.due_at == plan.due_at)
        moved = update(plans).values(due_at=next_due, tried_at=None)
        connection.execute((moved if next_due else delete(plans)).where(this))

    def fail(self, connection: Connection, plan: Plan, why: str, now: float) -> None:
        """Ends a plan of which its person could not be told. It stays in their list."""
        failed = update(plans).filter_by(id=plan.id).values(failure=why, tried_at=now)
        connection.execute(failed)

    def expire(self, connection: Connection, before: float) -> None:
        """Deletes old failures, and old drafts."""
        old = plans.c.failure.is_not(None) & (plans.c.tried_at < before)
        connection.execute(delete(plans).where(self._ours, old))
        ours = delete(drafts).filter_by(backend=self.backend)
        connection.execute(ours.where(drafts.c.asked_at < before))

    def zone(self, connection: Connection, person_id: int) -> str:
        query = select(people.c.zone).filter_by(backend=self.backend, person_id=person_id)
        return connection.scalar(query) or ""

    def set_zone(self, connection: Connection, person_id: int, zone: str) -> None:
        row = {"backend": self.backend, "person_id": person_id, "zone": zone}
        upsert(connection, people, row, "zone")

    def add_draft(self, connection: Connection, draft: Draft) -> None:
        connection.execute(insert(drafts).values(backend=self.backend, **asdict(draft)))

    def count_drafts(self, connection: Connection, person_id: int) -> int:
        return connection.scalar(select(func.count()).where(self._drafts_of(person_id))) or 0

    def take_drafts(self, connection: Connection, person_id: int) -> list[Draft]:
        query = select(*(drafts.c[field.name] for field in fields(Draft))).order_by(drafts.c.id)
        taken = [Draft(*row) for row in connection.execute(query.where(self._drafts_of(person_id)))]
        connection.execute(delete(drafts).where(self._drafts_of(person_id)))
        return taken

    def _drafts_of(self, person_id: int) -> ColumnElement[bool]:
        return (drafts.c.backend == self.backend) & (drafts.c.person_id == person_id)

    @property
    def _ours(self) -> ColumnElement[bool]:
        return (plans.c.backend == self.backend) & (plans.c.agent == self.agent)

    def _plans(
        self, connection: Connection, which: ColumnElement[bool], limit: int | None = None
    ) -> list[Plan]:
        query = select(*(plans.c[field.name] for field in fields(Plan))).where(self._ours, which)
        rows = connection.execute(query.order_by(plans.c.due_at, plans.c.id).limit(limit))
        return [Plan(*row) for row in rows]


def _is_due(now: float) -> ColumnElement[bool]:
    return (plans.c.due_at <= int(now)) & plans.c.failure.is_(None)
