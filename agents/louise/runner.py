"""Runs tasks: first within the request that set them, and then in the background."""

import asyncio
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from agents.louise import plans, reports
from agents.louise.batches import BatchResult, run_batch
from agents.louise.model_planner import ModelPlanner
from agents.louise.plans import PlanError
from agents.louise.reports import Report
from agents.louise.selling import sell
from agents.louise.situation import Situation, read_situation
from agents.louise.skills import expand
from agents.louise.storage import FarmData, FarmStore
from agents.louise.tasks import State, Task, next_task
from agents.louise.work import Frame
from parley.agent import Request, Venue
from parley.budget import Budget
from parley.errors import STOPPED, CallFailed, LimitReached, ModelError

log = logging.getLogger(__name__)

BATCH_SECONDS = 0.2  # the shortest pause between batches
POLL_SECONDS = 2  # seconds between checks for tasks that another process added
REPLAN_TIMEOUT = 120  # seconds
READY_TO_SELL = "ready to sell"


class TaskRunner:
    def __init__(self, farm_store: FarmStore, planner: ModelPlanner, pace: float) -> None:
        self._farm_store = farm_store
        self._planner = planner
        self._ticks = math.ceil(pace * BATCH_SECONDS)
        self._interval = self._ticks / pace
        self._claimed: set[int] = set()
        self._wake_up = asyncio.Event()

    @contextmanager
    def claim_tasks(self, request: Request) -> Iterator[None]:
        """Keeps the background loop away from this request's tasks while the request runs."""
        self._claimed.add(request.id)
        try:
            yield
        finally:
            self._claimed.discard(request.id)
            self._wake_up.set()

    async def run_in_request(
        self, request: Request, server_id: int, number: int, seconds: float
    ) -> Report:
        """Works on a task for up to `seconds`, and reports how far it got."""
        deadline, journal = time.monotonic() + seconds, request.journal
        state: State | None = None
        reason = ""
        try:
            async with request.budget.watch():
                while not state:
                    run_batches = partial(self._run_batches, server_id, number, deadline)
                    batch = await journal.once("shift", run_batches)
                    if batch["news"] == "sale":
                        reason = await sell(request, self._farm_store, server_id, number, batch)
                        state = "failed" if reason else None
                    elif batch["news"] in ("stuck", "finished"):
                        state, reason = await self._settle_or_replan(
                            request.budget, server_id, number, batch
                        )
                    else:
                        break
        except LimitReached as limit:
            state = "paused" if str(limit) == STOPPED else None
        close = partial(_close, number=number, state=state, reason=reason)
        return await self._farm_store.change(server_id, close, journal)

    async def run_in_background(self, venue: Venue) -> None:
        workers: dict[int, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake_up.wait(), POLL_SECONDS)
                self._wake_up.clear()
                workers = {id: worker for id, worker in workers.items() if not worker.done()}
                for server_id in set(await self._farm_store.busy_servers()) - set(workers):
                    workers[server_id] = group.create_task(self._run_queue(venue, server_id))

    async def _run_batches(self, server_id: int, number: int, deadline: float) -> BatchResult:
        """Runs batches until the task needs a decision or cannot go on before the deadline."""

        def resume_sale(data: FarmData) -> None:
            # After a restart, the background may have come to the buyer before this request did.
            task = data.tasks.get(number)
            if task and (task.state, task.reason) == ("paused", READY_TO_SELL):
                task.state = "queued"
                data.tasks.save(task)

        await self._farm_store.change(server_id, resume_sale)
        while True:
            batch = await self._run_batch(server_id, number)
            left = deadline - time.monotonic()
            if batch["news"] not in ("working", "waiting") or batch.get("seconds", 0) >= left:
                return batch
            await asyncio.sleep(min(1, batch.get("seconds", self._interval)))

    async def _run_queue(self, venue: Venue, server_id: int) -> None:
        def first(data: FarmData) -> Task | None:
            return next_task(data.tasks.queue(self._farm_store.name), data.world.clock.real)

        try:
            while task := await self._farm_store.change(server_id, first):
                if task.request_id in self._claimed or not await venue.hold("farm", task.place):
                    return
                batch = await self._run_batch(server_id, task.number)
                if batch["news"] in ("finished", "stuck", "sale"):
                    await self._report_result(venue, server_id, task, batch)
                await asyncio.sleep(self._interval)
        except Exception:
            log.exception("The work on server %d was interrupted", server_id)

    async def _report_result(
        self, venue: Venue, server_id: int, task: Task, batch: BatchResult
    ) -> None:
        """Tells the asker before it stores the result, so a crash cannot lose the message."""
        state: State | None = "paused"
        reason = READY_TO_SELL  # a call to another agent has to be part of someone's request
        if batch["news"] != "sale":
            budget = None
            if batch.get("can_replan"):
                budget = await venue.budget(task.place, task.person, REPLAN_TIMEOUT)
            state, reason = await self._settle_or_replan(budget, server_id, task.number, batch)
        if state:
            close = partial(_close, number=task.number, state=state, reason=reason)
            report = await self._farm_store.change(server_id, partial(close, is_draft=True))
            files = await reports.illustrate(self._farm_store, server_id, report)
            with suppress(CallFailed):
                await venue.say(task.place, f"For {task.asker.name}. {report['text']}", files)
            await self._farm_store.change(server_id, close)

    async def _run_batch(self, server_id: int, number: int) -> BatchResult:
        rule = partial(run_batch, number=number, ticks=self._ticks)
        return await self._farm_store.change(server_id, rule)

    async def _settle_or_replan(
        self, budget: Budget | None, server_id: int, number: int, batch: BatchResult
    ) -> tuple[State | None, str]:
        """Returns the task's final state and the reason, or no state if it was given a new plan."""
        if batch["news"] == "finished":
            return "done", ""
        reason = batch["reason"]
        if not budget or not batch["can_replan"]:
            return "failed", reason

        def look(data: FarmData) -> tuple[Situation, Task | None]:
            return read_situation(data, self._farm_store.name), data.tasks.get(number)

        situation, task = await self._farm_store.change(server_id, look)
        try:
            async with budget.watch():
                plan = (
                    await self._planner.plan_again(task, reason, situation, budget) if task else ""
                )
        except (CallFailed, ModelError, LimitReached) as error:
            if str(error) == STOPPED:
                raise
            return "failed", f"{reason}, and I could not think again: {error}"
        replace_plan = partial(_replace_plan, number=number, plan=plan, reason=reason)
        is_replaced = await self._farm_store.change(server_id, replace_plan, budget.journal)
        return (None, "") if is_replaced else ("failed", reason)


def _replace_plan(data: FarmData, number: int, plan: str, reason: str) -> bool:
    try:
        steps = expand(plans.parse(plan), data.knowledge.skills())
    except PlanError:
        return False
    task = data.tasks.get(number)
    if not task or plan == task.plan or plans.transfers_in(steps):
        return False
    task.plan, task.work.frames = plan, [Frame(plans.write(steps))]
    task.replans_left -= 1
    task.work.note(f"I planned again, because {reason}.")
    data.tasks.save(task)
    return True


def _close(
    data: FarmData, number: int, state: State | None, reason: str, is_draft: bool = False
) -> Report:
    if not (task := data.tasks.get(number)):
        return {"text": "That task is no longer on my list.", "status": "gave_up"}
    if state and task.state == "queued":
        task.state, task.reason = state, reason
    report = reports.of_task(data, task)
    if not is_draft:
        task.work.route = []  # it has been shown
        data.tasks.save(task)
        if task.state != "queued":
            data.world.inhabitant(task.farmer).activity = ""
    return report
