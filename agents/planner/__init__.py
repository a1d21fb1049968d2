"""Planner keeps reminders and recurring jobs.

- interpreter.py has a model read a request as one of orders.py, and booking.py makes a plan of it.
- days.py, times.py and rules.py are the calendar: dates, single times, and repeats.
- diary.py keeps the plans in the store, and firing.py posts each when it is due.
- replies.py words what people are told.
"""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection

from agents.planner import replies
from agents.planner.booking import Booking, may_show
from agents.planner.diary import LOCK, Diary, Plan
from agents.planner.firing import Firing
from agents.planner.interpreter import (
    ZONE_WAS_ASKED,
    context_of_change,
    instructions,
    interpret,
    orders_for,
)
from agents.planner.orders import Cancel, Change, RunJob, SetZone, Several, Show, Timed
from parley.agent import Agent, Reply, Request, Venue
from parley.commands import Command, Invocation, Parameter
from parley.completions import turn
from parley.errors import GIVING_UP, CallFailed
from parley.field_types import Count
from parley.model import Model
from parley.passages.attachments import pass_on
from parley.people import Asker, Place
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store
from parley.store.directory import DAY

EXPIRE_EVERY = 3600  # seconds


class PlannerOptions(Options):
    most_per_person: Count = 25


class Planner(Agent):
    example = "remind me in 2 hours to stretch"
    default_time_limit = 300  # the local model reads slowly
    options_type = PlannerOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(PlannerOptions)
        self._most_per_person = options.most_per_person
        self._model = Model(settings, options.model)
        self._database = store.database
        self._retention = settings.retention_days * DAY
        self._diary = Diary(store.backend, self.name)

    async def respond(self, request: Request) -> Reply:
        """A person needs no receipt, since the text says the same."""
        reply = await self._carry_out(request)
        return reply if request.asker.agent else replace(reply, receipts=())

    async def _carry_out(self, request: Request) -> Reply:
        async def read_clock() -> float:
            return time.time()

        now, person = await request.journal.once("now", read_clock), request.person
        booking = Booking(request, self._diary, self._model, self._most_per_person, now)
        number = replies.being_changed(request.history[-1].answer) if request.history else None
        changing = await self._own_plan(number, request) if number else None
        try:
            context = await self._context(request, changing, now)
            match await interpret(request, self._model, context):
                case Timed() as order:
                    return await booking.take(order, changing)
                case Several(messages=messages):
                    reply = await booking.take_each(messages)
                    return replies.joined([reply, replies.kept(changing)]) if changing else reply
                case SetZone(place=place):
                    reply = await booking.set_zone(place)
                    if changing and changing.zone:
                        return replies.joined([reply, await booking.ask_what_to_change(changing)])
                    return reply
                case RunJob() as job:
                    return await self._run(job, request)
                case Change(number=number, how=how) if not request.asker.agent:
                    if plan := await self._own_plan(number, request):
                        return await booking.amend(plan, how)
                    return Reply(f"You have no number {number} that I can change from here.")
                case Cancel(number=number) if not request.asker.agent:
                    cancel = partial(self._cancel, number, person, request.place)
                    return Reply(await request.journal.transact("cancel", cancel, LOCK))
                case Show() | Cancel() | Change():
                    listing = await self._list(person, request.place, is_private=False)
                    return replace(listing, receipts=[replies.ONLY_LISTED])
            reply = Reply(replies.ASK_TIME, "gave_up", receipts=[replies.NO_TIME])
            if context == ZONE_WAS_ASKED:
                reply = replace(reply, text=f"{reply.text}\n{replies.STILL_WAITING}")
        except CallFailed as failure:
            reply = Reply(str(failure), "gave_up", receipts=[f"Nothing is set. {failure}"])
        return replies.still_changing(reply, changing) if changing else reply

    def commands(self) -> Sequence[Command]:
        cancel = Parameter("cancel", "The number of one to cancel", "integer", required=False)
        description = "List your reminders and jobs, or cancel one"
        return [Command(replies.COMMAND, description, self._command, [cancel], in_dms=True)]

    async def declare_prompts(self) -> None:
        prompt = instructions(orders_for(self._model))
        await self._model.declare_fixed(self.name, [[turn("system", prompt)]])

    async def background(self, venue: Venue) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(Firing(self._diary, self._database, venue).run())
            while True:
                expire = partial(self._diary.expire, before=time.time() - self._retention)
                await self._database.transact(expire, LOCK)
                await asyncio.sleep(EXPIRE_EVERY)

    async def close(self) -> None:
        await self._model.close()

    async def _context(self, request: Request, changing: Plan | None, now: float) -> str:
        """What the model must know to read an answer to Planner's own question."""
        if changing:
            return context_of_change(changing, now)
        if request.history and request.history[-1].answer == replies.ASK_TIME:
            return request.history[-1].question
        count = partial(self._diary.count_drafts, person_id=request.person.id)
        waiting = await request.journal.once("waiting", partial(self._database.read, count))
        return ZONE_WAS_ASKED if waiting else ""

    async def _own_plan(self, number: int, request: Request) -> Plan | None:
        """A job runs in its author's name, so not even a moderator may change another's."""

        def find(connection: Connection) -> dict[str, Any] | None:
            plan = self._diary.own(connection, request.person.id, number)
            return asdict(plan) if plan and may_show(plan.place, request.place) else None

        row = await request.journal.transact("plan", find)
        return Plan(**row) if row else None

    async def _run(self, job: RunJob, request: Request) -> Reply:
        result = await request.chat.ask(job.callee.lower(), job.text, "This job is due.")
        files, _ = await pass_on(result.files)
        has_given_up = result.text.startswith(GIVING_UP)
        return Reply(result.text, "gave_up" if has_given_up else "answered", files)

    async def _command(self, call: Invocation) -> Reply:
        if (number := call.arguments.get("cancel")) is None:
            return await self._list(call.asker, call.place, is_private=True)
        cancel = partial(self._cancel, number, call.asker, call.place)
        return Reply(await self._database.transact(cancel, LOCK))

    async def _list(self, person: Asker, place: Place, is_private: bool) -> Reply:
        """`is_private` is whether the person alone sees the reply."""
        plans = await self._database.read(partial(self._open_to, person, place))
        shows_own = is_private or not place.server_id
        readable = [
            plan
            for plan in plans
            if plan.private_to in (None, place.private_to)
            or (shows_own and plan.person_id == person.id)
        ]
        return replies.listing(plans, person.id, readable, is_private)

    def _cancel(self, number: int, person: Asker, place: Place, connection: Connection) -> str:
        for plan in self._open_to(person, place, connection):
            if plan.id == number:
                self._diary.remove(connection, number)
                return f"{plan.noun} {number} is cancelled."
        return f"You have no number {number} here. It may be over, or cancelled already."

    def _open_to(self, person: Asker, place: Place, connection: Connection) -> list[Plan]:
        return self._diary.open_to(connection, person.id, place.server_id, person.is_moderator)


AGENT = Planner
