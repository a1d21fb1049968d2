"""Planner keeps reminders and recurring jobs.

- orders.py has a model read a request, and times.py works out and checks the time.
- diary.py keeps the plans in the store, and firing.py posts each when it is due.
- replies.py words what people are told.
"""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import time as TimeOfDay
from functools import partial

from sqlalchemy import Connection

from agents.planner import replies, times
from agents.planner.diary import LOCK, Diary, Plan
from agents.planner.firing import Firing
from agents.planner.orders import (
    ORDERS,
    Cancel,
    RemindAt,
    RemindIn,
    Repeat,
    RunJob,
    SetZone,
    Show,
    Timed,
    instructions,
    interpret,
    zone_of,
)
from parley.agent import Agent, Reply, Request, Venue
from parley.approval import request_approval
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
from react.tools import title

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
        try:
            order = await interpret(request, self._model, _open_question(request))
            if isinstance(order, Timed):
                return await self._plan(order, request, now)
            match order:
                case SetZone(place=place):
                    return await self._set_zone(place, request, now)
                case RunJob() as job:
                    return await self._run(job, request)
                case Cancel(number=number) if not request.asker.agent:
                    cancel = partial(self._cancel, number, person, request.place)
                    return Reply(await request.journal.transact("cancel", cancel, LOCK))
                case Show() | Cancel():
                    listing = await self._list(person, request.place, is_private=False)
                    return replace(listing, receipts=[replies.ONLY_LISTED])
            return Reply(replies.ASK_TIME, "gave_up", receipts=[replies.NO_TIME])
        except CallFailed as failure:
            return Reply(str(failure), "gave_up", receipts=[f"Nothing is set. {failure}"])

    def commands(self) -> Sequence[Command]:
        cancel = Parameter("cancel", "The number of one to cancel", "integer", required=False)
        description = "List your reminders and jobs, or cancel one"
        return [Command(replies.COMMAND, description, self._command, [cancel], in_dms=True)]

    async def declare_prompts(self) -> None:
        await self._model.declare_fixed(self.name, [[turn("system", instructions())]])

    async def background(self, venue: Venue) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(Firing(self._diary, self._database, venue).run())
            while True:
                expire = partial(self._diary.expire_failures, before=time.time() - self._retention)
                await self._database.transact(expire, LOCK)
                await asyncio.sleep(EXPIRE_EVERY)

    async def close(self) -> None:
        await self._model.close()

    async def _plan(self, order: Timed, request: Request, now: float) -> Reply:
        person, diary, journal = request.person, self._diary, request.journal
        if isinstance(order, Repeat) and not person.is_moderator:
            raise CallFailed("Only a server's moderators can set things that repeat.")
        place, callee = await _place(order, request), await self._callee(order, request)
        if isinstance(order, RemindIn):
            zone, due_at = "", times.after(order.length, now)
        else:
            if order.zone:
                zone = await zone_of(order.zone, request, self._model)
            elif not (zone := await journal.transact("zone", lambda c: diary.zone(c, person.id))):
                waiting = person.id, request.budget.chain.channel_id, order.written_out(), now
                await journal.transact("put off", lambda c: diary.put_off(c, *waiting))
                return Reply(replies.ASK_ZONE, receipts=[replies.NO_ZONE])
            due_at = _first_time(order, zone, now)
        rule = order.cron if isinstance(order, Repeat) else ""
        where = place.server_id, place.channel_id, place.private_to
        plan = Plan(person.id, *where, order.text, callee, rule, zone, due_at)
        if request.asker.agent and (rule or callee):  # it will act in the person's name
            when = times.explain(rule, zone) if rule else "once"
            details = f"{title(callee)}: {plan.text}" if callee else plan.text
            await request_approval(request.chat, f"post this for you, {when}", details)
        most = self._most_per_person
        if not (id := await journal.transact("add", lambda c: diary.add(c, plan, most), LOCK)):
            raise CallFailed(f"You have {most} already, which is the most. See `/reminders`.")
        return replies.confirmation(replace(plan, id=id))

    async def _callee(self, order: Timed, request: Request) -> str:
        if not (name := order.ask.lower()) or name == self.name:
            return ""
        if not request.place.server_id:
            raise CallFailed("I can ask other agents only in a server.")
        if name not in {peer.name for peer in await request.chat.peers()}:
            raise CallFailed(f'There is no agent "{order.ask[:40]}" that I can ask here.')
        return name

    async def _set_zone(self, place: str, request: Request, now: float) -> Reply:
        zone, diary, id = await zone_of(place, request, self._model), self._diary, request.person.id

        def keep(connection: Connection) -> str:
            order, channel_id = diary.waiting(connection, id, now) or ("", 0)
            diary.set_zone(connection, id, zone)
            is_here = channel_id in (request.budget.chain.channel_id, request.place.parent_id)
            return order if is_here else ""

        kept = f"Your time zone is {times.zone_name(zone)}. Tell me if that changes."
        order = ORDERS.read(await request.journal.transact("set zone", keep))
        if not isinstance(order, Timed):
            return Reply(kept, receipts=[kept])
        try:
            reply = await self._plan(order, request, now)
        except CallFailed as failure:
            return Reply(
                f"{kept}\n{failure}", "gave_up", receipts=[kept, f"Nothing is set. {failure}"]
            )
        return replace(reply, text=f"{kept}\n{reply.text}")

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


def _open_question(request: Request) -> str:
    """What the model must know to read an answer to Planner's own question."""
    last = request.history[-1] if request.history else None
    if last and replies.ASK_ZONE in last.answer:
        return "(You asked the person for their time zone.)"
    return last.question if last and last.answer == replies.ASK_TIME else ""


async def _place(order: Timed, request: Request) -> Place:
    if request.channels:
        return await request.channels.to_post_in(order.channel)
    if order.channel:
        raise CallFailed("From a DM, I can remind you only here.")
    return request.place


def _first_time(order: RemindAt | Repeat, zone: str, now: float) -> int:
    if isinstance(order, Repeat):
        return times.first_occurrence(order.cron, zone, now)
    return times.next_time(order.day, TimeOfDay.fromisoformat(order.time), zone, now)


AGENT = Planner
