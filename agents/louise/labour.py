"""Gets tasks done: first within the request that set them, and then in the background."""

import asyncio
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from agents.louise import plans, reports
from agents.louise.farmstead import Books, Farmstead
from agents.louise.mind import Mind
from agents.louise.plans import PlanError
from agents.louise.reports import Report
from agents.louise.selling import sell
from agents.louise.situation import Situation, survey
from agents.louise.skills import expand
from agents.louise.stints import Stint, take_stint
from agents.louise.tasks import PARTING, State, Task, next_up
from agents.louise.work import Frame
from parley.agent import Request, Venue
from parley.budget import Budget
from parley.errors import STOPPED, CallFailed, LimitReached, ModelError

log = logging.getLogger(__name__)

BEAT = 0.2  # seconds between stints
IDLE = 2  # seconds between looks for work that another process set
REPLANNING = 120  # seconds
AWAITS_A_SALE = "ready to sell"


class Labour:
    def __init__(self, farmstead: Farmstead, mind: Mind, pace: float) -> None:
        self._farmstead = farmstead
        self._mind = mind
        self._ticks = math.ceil(pace * BEAT)
        self._beat = self._ticks / pace
        self._attending: set[int] = set()
        self._called = asyncio.Event()

    @contextmanager
    def attending(self, request: Request) -> Iterator[None]:
        """Keeps the background from the tasks of this request."""
        self._attending.add(request.id)
        try:
            yield
        finally:
            self._attending.discard(request.id)
            self._called.set()

    async def attend(self, request: Request, server_id: int, number: int, seconds: float) -> Report:
        """Works on a task for so long, and reports how far it got."""
        deadline, journal = time.monotonic() + seconds, request.journal
        state: State | None = None
        reason = ""
        try:
            async with request.budget.watch():
                while not state:
                    shift = partial(self._shift, server_id, number, deadline)
                    stint = await journal.once("shift", shift)
                    if stint["news"] == "sale":
                        reason = await sell(request, self._farmstead, server_id, number, stint)
                        state = "failed" if reason else None
                    elif stint["news"] in ("stuck", "finished"):
                        state, reason = await self._judge(request.budget, server_id, number, stint)
                    else:
                        break
        except LimitReached as limit:
            state = "paused" if str(limit) == STOPPED else None
        close = partial(_close, number=number, state=state, reason=reason)
        return await self._farmstead.change(server_id, close, journal)

    async def keep_working(self, venue: Venue) -> None:
        workers: dict[int, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._called.wait(), IDLE)
                self._called.clear()
                workers = {id: worker for id, worker in workers.items() if not worker.done()}
                for server_id in set(await self._farmstead.busy_servers()) - set(workers):
                    workers[server_id] = group.create_task(self._work_through(venue, server_id))

    async def _shift(self, server_id: int, number: int, deadline: float) -> Stint:
        """Stint after stint, until there is something to decide."""

        def resume_sale(books: Books) -> None:
            # After a restart, the background may have come to the buyer before this request did.
            task = books.tasks.get(number)
            if task and (task.state, task.reason) == ("paused", AWAITS_A_SALE):
                task.state = "queued"
                books.tasks.save(task)

        await self._farmstead.change(server_id, resume_sale)
        while True:
            stint = await self._stint(server_id, number)
            left = deadline - time.monotonic()
            if stint["news"] not in ("working", "waiting") or stint.get("seconds", 0) >= left:
                return stint
            await asyncio.sleep(min(1, stint.get("seconds", self._beat)))

    async def _work_through(self, venue: Venue, server_id: int) -> None:
        def first(books: Books) -> Task | None:
            return next_up(books.tasks.queue(self._farmstead.name), books.world.clock.real)

        try:
            while task := await self._farmstead.change(server_id, first):
                if task.request_id in self._attending or not await venue.hold("farm", task.place):
                    return
                stint = await self._stint(server_id, task.number)
                if stint["news"] in ("finished", "stuck", "sale"):
                    await self._conclude(venue, server_id, task, stint)
                await asyncio.sleep(self._beat)
        except Exception:
            log.exception("The work on server %d was interrupted", server_id)

    async def _conclude(self, venue: Venue, server_id: int, task: Task, stint: Stint) -> None:
        """The asker is told first, so that a crash repeats the news and never loses it."""
        state: State | None = "paused"
        reason = AWAITS_A_SALE  # a call to another agent has to be part of someone's request
        if stint["news"] != "sale":
            budget = None
            if stint.get("can_replan"):
                budget = await venue.budget(task.place, task.person, REPLANNING)
            state, reason = await self._judge(budget, server_id, task.number, stint)
        if state:
            close = partial(_close, number=task.number, state=state, reason=reason)
            report = await self._farmstead.change(server_id, partial(close, is_draft=True))
            files = await reports.illustrate(self._farmstead, server_id, report)
            with suppress(CallFailed):
                await venue.say(task.place, f"For {task.asker.name}. {report['text']}", files)
            await self._farmstead.change(server_id, close)

    async def _stint(self, server_id: int, number: int) -> Stint:
        rule = partial(take_stint, number=number, ticks=self._ticks)
        return await self._farmstead.change(server_id, rule)

    async def _judge(
        self, budget: Budget | None, server_id: int, number: int, stint: Stint
    ) -> tuple[State | None, str]:
        """How a task ends, and why. With no state, it has a new plan."""
        if stint["news"] == "finished":
            return "done", ""
        reason = stint["reason"]
        if not budget or not stint["can_replan"]:
            return "failed", reason

        def look(books: Books) -> tuple[Situation, Task | None]:
            return survey(books, self._farmstead.name), books.tasks.get(number)

        situation, task = await self._farmstead.change(server_id, look)
        try:
            async with budget.watch():
                plan = await self._mind.plan_again(task, reason, situation, budget) if task else ""
        except (CallFailed, ModelError, LimitReached) as trouble:
            if str(trouble) == STOPPED:
                raise
            return "failed", f"{reason}, and I could not think again: {trouble}"
        adopt = partial(_adopt, number=number, plan=plan, reason=reason)
        is_adopted = await self._farmstead.change(server_id, adopt, budget.journal)
        return (None, "") if is_adopted else ("failed", reason)


def _adopt(books: Books, number: int, plan: str, reason: str) -> bool:
    try:
        steps = expand(plans.parse(plan), books.knowledge.skills())
    except PlanError:
        return False
    task = books.tasks.get(number)
    if not task or plan == task.plan or plans.verbs_in(steps) & PARTING:
        return False
    task.plan, task.work.frames = plan, [Frame(plans.write(steps))]
    task.replans_left -= 1
    task.work.note(f"I planned again, because {reason}.")
    books.tasks.save(task)
    return True


def _close(
    books: Books, number: int, state: State | None, reason: str, is_draft: bool = False
) -> Report:
    if not (task := books.tasks.get(number)):
        return {"text": "That task is no longer on my list.", "status": "gave_up"}
    if state and task.state == "queued":
        task.state, task.reason = state, reason
    report = reports.of_task(books, task)
    if not is_draft:
        task.work.route = []  # it has been shown
        books.tasks.save(task)
        if task.state != "queued":
            books.world.inhabitant(task.farmer).activity = ""
    return report
