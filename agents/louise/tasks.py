"""The farmers' queues of tasks, and the record of how earlier ones went."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, delete, func, select

from agents.louise import plans
from agents.louise.plans import Plan, PlanError
from agents.louise.tables import tasks
from agents.louise.work import Work
from parley.people import Asker, Place
from parley.store.database import upsert

MAX_QUEUED = 20  # for one farmer
MAX_RESULTS = 50  # for one server
State = Literal["queued", "paused", "done", "failed", "cancelled"]
OPEN = ("queued", "paused")
# The asker sets the terms of these actions, so a second plan may not change or add them.


class Priority(IntEnum):
    LATER = 0
    NORMAL = 1
    URGENT = 2


@dataclass
class Task:
    farmer: str
    goal: str  # in the asker's words
    plan: str  # with its skills by name
    work: Work
    asker: Asker
    person: Asker  # the person behind the request, whose budget pays for a new plan
    place: Place
    priority: Priority = Priority.NORMAL
    # 0 unless a model made the plan
    replans_left: int = 0
    number: int = 0
    state: State = "queued"
    reason: str = ""  # what it waits for, or why it failed
    wakes_at: float = 0
    request_id: int = 0  # of the last request that worked on it

    @property
    def title(self) -> str:
        """The goal, or the plan if the goal was said in a private channel and must stay there."""
        title = " ".join((self.plan if self.place.private_to else self.goal).split())
        return title if len(title) <= 80 else title[:79] + "…"


_TASK = TypeAdapter(Task)


def next_task(queue: list[Task], now: float) -> Task | None:
    """Returns the first queued task that is not waiting."""
    return next((task for task in queue if task.state == "queued" and task.wakes_at <= now), None)


def with_prerequisites(plan: Plan, results: list[Task]) -> Plan:
    """Inserts before each step the "get" actions that the same step needed in earlier tasks."""
    lessons = {step: needs for task in results for step, needs in task.work.lessons.items()}
    steps: list[plans.Step] = []

    def add(step: plans.Step, within: tuple[str, ...]) -> None:
        for need in lessons.get(str(step), []):
            if need not in within:
                add(plans.parse(need)[0], (*within, need))
        if not (within and step in steps[-2:]):
            steps.append(step)

    for step in plan:
        add(step, ())
    return tuple(steps)


class Tasks:
    """Reads and writes one server's tasks. A write needs the lock of the server's world."""

    def __init__(self, connection: Connection, backend: str, server_id: int) -> None:
        self._connection = connection
        self._key = {"backend": backend, "server_id": server_id}

    def queue(self, farmer: str | None = None) -> list[Task]:
        """Returns the open tasks, ordered by priority and then oldest first."""
        theirs = [task for task in self._where(_IS_OPEN) if farmer in (None, task.farmer)]
        return sorted(theirs, key=lambda task: -task.priority)

    def results(self, limit: int | None = None) -> list[Task]:
        """Returns the latest `limit` tasks that have ended, oldest first."""
        return self._where(~_IS_OPEN, limit)

    def get(self, number: int) -> Task | None:
        return next(iter(self._where(tasks.c.number == number)), None)

    def add(self, task: Task) -> None:
        """Numbers and stores a task. Raises PlanError if the farmer's queue is full."""
        if len(self.queue(task.farmer)) >= MAX_QUEUED:
            raise PlanError(f"I have {MAX_QUEUED} tasks already. Cancel one first")
        last = select(func.max(tasks.c.number)).filter_by(**self._key)
        task.number = (self._connection.execute(last).scalar() or 0) + 1
        self.save(task)
        old = tasks.c.number <= task.number - MAX_RESULTS
        self._connection.execute(delete(tasks).filter_by(**self._key).where(old, ~_IS_OPEN))

    def save(self, task: Task) -> None:
        row = {
            "number": task.number,
            "farmer": task.farmer,
            "person_id": task.person.id,
            "state": task.state,
            "task": _TASK.dump_json(task).decode(),
        }
        upsert(self._connection, tasks, self._key | row, "state", "task")

    def _where(self, condition: ColumnElement[bool], limit: int | None = None) -> list[Task]:
        query = select(tasks.c.task).filter_by(**self._key).where(condition)
        rows = self._connection.execute(query.order_by(tasks.c.number.desc()).limit(limit))
        return [_TASK.validate_json(row.task) for row in rows][::-1]


_IS_OPEN = tasks.c.state.in_(OPEN)


def servers_with_work(connection: Connection, backend: str, farmer: str) -> list[int]:
    query = select(tasks.c.server_id).filter_by(backend=backend, farmer=farmer, state="queued")
    return list(connection.execute(query.distinct()).scalars())
