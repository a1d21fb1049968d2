"""Posts each plan when it falls due, once.

One copy of the bot holds a server's lease. It notes each attempt in the store before it posts, and
ends the occurrence afterwards. If it dies in between, the next attempt first looks in the channel.
"""

import asyncio
import logging
import time
from dataclasses import replace

from agents.planner.diary import LOCK, Diary, Plan
from agents.planner.orders import RunJob
from agents.planner.rules import next_occurrence
from agents.planner.times import stamp
from parley.agent import Notice, Venue
from parley.errors import CallFailed, Outage
from parley.people import Place
from parley.store.database import Database
from react.tools import title

log = logging.getLogger(__name__)

CHECK_EVERY = 0.5  # seconds
RETRY_AFTER = 5
LATE_AFTER = 60
MOST_CHANNELS_AT_ONCE = 20


class Firing:
    def __init__(self, diary: Diary, database: Database, venue: Venue) -> None:
        self._diary = diary
        self._database = database
        self._venue = venue
        self._turns = asyncio.Semaphore(MOST_CHANNELS_AT_ONCE)

    async def run(self) -> None:
        """Each channel has its own task, so that a busy one delays no other."""
        busy: dict[int, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                busy = {id: task for id, task in busy.items() if not task.done()}
                for place in await self._database.read(
                    lambda connection: self._diary.places_due(connection, time.time())
                ):
                    if place.channel_id not in busy:
                        busy[place.channel_id] = tasks.create_task(self._attend(place))
                await asyncio.sleep(CHECK_EVERY)

    async def fire_next(self, place: Place) -> bool:
        """False if nothing there is due, or if another copy is the one to post it."""
        if not await self._venue.hold("plans", place):
            return False
        plan = await self._database.transact(
            lambda c: self._diary.take_due(c, place.channel_id, time.time()), LOCK
        )
        if not plan:
            return False
        next_due = None
        try:
            await self._post(plan)
            # It counts from now, so that after downtime a recurring job runs once.
            next_due = next_occurrence(plan.rule, plan.zone, time.time()) if plan.rule else None
        except CallFailed as failure:
            if not await self._tell_in_private(plan, why := str(failure)):
                await self._database.transact(
                    lambda c: self._diary.fail(c, plan, why, time.time()), LOCK
                )
                return True
        await self._database.transact(lambda c: self._diary.finish(c, plan, next_due), LOCK)
        return True

    async def _attend(self, place: Place) -> None:
        try:
            while True:
                async with self._turns:
                    if not await self.fire_next(place):
                        return
        except Outage as outage:
            log.warning("A reminder is put off: %s", outage)
        except Exception:
            log.exception("A reminder is put off")
        await asyncio.sleep(RETRY_AFTER)

    async def _post(self, plan: Plan) -> None:
        if not (person := await self._venue.member(plan.place, plan.person_id)):
            raise CallFailed("You may no longer post there.")
        if plan.rule and not person.is_moderator:
            raise CallFailed("Recurring jobs are for moderators, and you are no longer one there.")
        notice = self._notice(plan)
        if plan.callee:
            job = RunJob(callee=title(plan.callee), text=plan.text)
            notice = replace(notice, text=f"asks {job.callee}: {notice.text}")
            await self._venue.begin(plan.place, person, notice, job.written_out())
        else:
            await self._venue.notify(plan.place, notice)

    async def _tell_in_private(self, plan: Plan, why: str) -> bool:
        notice = self._notice(plan)
        outcome = "I could not post this" if plan.noun == "Reminder" else "I have ended this job"
        text = f"{notice.text}\n-# {outcome} in <#{plan.channel_id}>. {why}"
        try:
            await self._venue.notify(None, replace(notice, text=text))
        except CallFailed as failure:
            log.warning("%s %d reached nobody. %s As a DM: %s", plan.noun, plan.id, why, failure)
            return False
        return True

    def _notice(self, plan: Plan) -> Notice:
        is_late = time.time() - plan.due_at > LATE_AFTER
        text = plan.text + "\n-# This is late: I could not post it on time." * is_late
        label = f"{plan.noun} {plan.id}, due {stamp(plan.due_at, 'f')}"
        return Notice(plan.person_id, text, label, plan.tried_at)
