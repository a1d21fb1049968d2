"""Host makes polls, quizzes and scheduled events, and pins messages.

- interpreter.py has a model read a request as one of orders.py, and clock.py works out its times.
- polls.py, votes.py, events.py and pins.py carry an order out, through `parley.hosting`.
- rounds.py keeps the polls in the store, and reporting.py posts their results when they close.
- replies.py words what people are told.
"""

import asyncio
import time
from dataclasses import replace
from functools import partial

from agents.host import replies
from agents.host.clock import Clock, ZoneNeeded, expire_drafts
from agents.host.errand import Errand
from agents.host.events import make_event
from agents.host.interpreter import INSTRUCTIONS, interpret
from agents.host.orders import (
    Close,
    Events,
    MakeEvent,
    MakePoll,
    MakeQuiz,
    Pin,
    Results,
    Unpin,
    written_out,
)
from agents.host.pins import set_pin
from agents.host.polls import Polls
from agents.host.reporting import Reporting
from agents.host.rounds import LOCK, Rounds
from agents.host.votes import Votes
from agents.planner import replies as planner_replies
from agents.planner.diary import Diary
from agents.planner.orders import SetZone
from agents.planner.tables import TABLES as PLANNER_TABLES
from parley.agent import Agent, Reply, Request, Venue
from parley.approval import NotApproved
from parley.completions import turn
from parley.errors import CallFailed
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley.store.directory import DAY
from react.orders import Call

LONGEST_MESSAGE = 4000  # characters
EXPIRE_EVERY = 3600  # seconds


class Host(Agent):
    example = "poll: pizza, sushi or tacos, closes in an hour"
    default_time_limit = 300  # the local model writes a quiz slowly
    guards_its_actions = True
    reports_withheld = True  # to pin a message, it need not read it

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self._model = Model(settings, entry.read_options(self.options_type).model)
        self._database = store.database
        self._retention = settings.retention_days * DAY
        self._rounds = Rounds(store.backend, self.name)
        self._diary = Diary(store.backend, self.name)
        store.database.change_schema(PLANNER_TABLES.install)  # they have people's time zones

    async def respond(self, request: Request) -> Reply:
        """A person needs no receipt, since the text says the same."""
        try:
            reply = await self._read_and_carry_out(request)
        except NotApproved as denial:
            reply = replies.not_done(f"{denial} {replies.WHAT_TO_CHANGE}")
        except CallFailed as failure:
            reply = replies.not_done(str(failure))
        return reply if request.asker.agent else replace(reply, receipts=())

    async def declare_prompts(self) -> None:
        await self._model.declare_fixed(self.name, [[turn("system", INSTRUCTIONS)]])

    async def background(self, venue: Venue) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(Reporting(self._rounds, self._database, venue).run())
            while True:
                expire = partial(self._rounds.expire, before=time.time() - self._retention)
                await self._database.transact(expire, LOCK)
                await self._database.transact(expire_drafts, LOCK)
                await asyncio.sleep(EXPIRE_EVERY)

    async def close(self) -> None:
        await self._model.close()

    async def _read_and_carry_out(self, request: Request) -> Reply:
        if not request.hosting:
            raise CallFailed(replies.ONLY_IN_SERVERS)
        if len(request.text) > LONGEST_MESSAGE:
            raise CallFailed(f"I read requests of up to {LONGEST_MESSAGE:,} characters.")
        clock = Clock(request, self._diary, self._model)
        waiting = await clock.waiting()
        exact = await asyncio.to_thread(written_out, request.text)
        order = exact or await interpret(request, self._model, bool(waiting))
        errand = Errand(request, request.hosting, clock, bool(exact) and not request.asker.agent)
        if isinstance(order, SetZone):
            kept = planner_replies.zone_kept(await clock.set_zone(order.place))
            if not waiting:
                return kept
            await clock.drop_waiting()
            reply = await self._carry_out(replace(errand, is_exact=False), waiting)
            return planner_replies.joined([kept, reply])
        if waiting and isinstance(order, MakePoll | MakeQuiz | MakeEvent):
            await clock.drop_waiting()
        try:
            return await self._carry_out(errand, order)
        except ZoneNeeded:
            await clock.keep_until_zone(order)
            return planner_replies.zone_question(waiting=1)

    async def _carry_out(self, errand: Errand, order: Call) -> Reply:
        polls, votes = Polls(errand, self._rounds), Votes(errand, self._rounds)
        match order:
            case MakePoll():
                return await polls.make_poll(order)
            case MakeQuiz():
                return await polls.make_quiz(order)
            case Results(poll=id):
                return await votes.show(id)
            case Close(poll=id):
                return await votes.close(id)
            case MakeEvent():
                return await make_event(errand, order)
            case Events():
                return replies.listing(await errand.hosting.events())
            case Pin() | Unpin():
                return await set_pin(errand, isinstance(order, Pin))
        raise CallFailed("\n-# ".join([replies.WHAT_I_DO, *errand.request.withheld]))


AGENT = Host
