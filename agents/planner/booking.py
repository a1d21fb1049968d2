"""Turns one request's orders into stored plans, and changes those.

What a model read is shown to the person, who can change it. Where it would act elsewhere or ask an
agent before they can be expected to have seen that, they approve it first.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from agents.planner import replies, rules, times
from agents.planner.days import other_reading
from agents.planner.diary import LOCK, Diary, Draft, Plan
from agents.planner.interpreter import propose, zone_of
from agents.planner.orders import HERE, MY_ZONE, NO_AGENT, ORDERS, RemindAt, Repeat, Timed, Zoned
from parley.agent import Reply, Request
from parley.approval import request_approval
from parley.errors import CallFailed
from parley.model import Model
from parley.people import Place

TIME_TO_NOTICE = 15 * 60  # seconds


@dataclass(frozen=True)
class Booking:
    """Its methods raise CallFailed."""

    request: Request
    diary: Diary
    model: Model
    most: int  # plans of one person
    now: float

    async def take(
        self, order: Timed, changing: Plan | None, is_one_of_several: bool = False
    ) -> Reply:
        """Sets the order, or keeps it until the person's zone is known.

        It replaces the plan that they are `changing` only if it has the same text, so that a
        misreading, or a request for something else, loses nothing.
        """
        request = self.request
        if isinstance(order, Repeat) and not request.person.is_moderator:
            raise CallFailed("Only a server's moderators can set things that repeat.")
        old = changing if changing and changing.text.casefold() == order.text.casefold() else None
        notes: list[str] = []
        place = await self._place(order, old, notes)
        found = {"ask": await self._callee(order, notes) or (old.callee if old else "")}
        if isinstance(order, Zoned):
            found["zone"] = await self._named_zone(order, notes)
        order = order.model_copy(update=found)
        draft = Draft(
            request.person.id,
            *(place.server_id, place.channel_id, place.private_to),
            order.written_out(),
            asked_at=self.now,
            asked_in=request.budget.chain.channel_id,
            is_relayed=bool(request.asker.agent),
            replaces=old.id if old else None,
        )
        zone, waiting = found.get("zone") or (old.zone if old else ""), 0
        if not zone:
            look = partial(self._zone_or_wait, draft, order.needs_zone(self.now))
            zone, waiting = await request.journal.transact("own zone", look, LOCK)
        if waiting:
            reply = replies.zone_question(waiting)
        else:
            reply = await self._set(draft, zone, is_one_of_several)
        reply = replies.with_notes(reply, notes)
        return replies.joined([reply, replies.kept(changing)]) if changing and not old else reply

    async def take_each(self, messages: Sequence[str]) -> Reply:
        """One that cannot be set is named, and the others are set all the same."""
        said = []
        for message in messages:
            try:
                order = await propose(message, self.request, self.model, ORDERS)
                if not isinstance(order, Timed):
                    raise CallFailed(replies.WHAT_AND_WHEN)
                said.append(await self.take(order, None, is_one_of_several=True))
            except CallFailed as failure:
                said.append(replies.not_set(message, str(failure)))
        return replies.joined(replies.with_one_zone_question(said))

    async def set_zone(self, place: str) -> Reply:
        """Also sets every order that waited for it, wherever that was given."""
        person_id = self.request.person.id
        if not (zone := await zone_of(place, self.request, self.model)):
            raise CallFailed(replies.UNKNOWN_ZONE)

        def keep(connection: Connection) -> list[dict[str, Any]]:
            self.diary.set_zone(connection, person_id, zone)
            return list(map(asdict, self.diary.take_drafts(connection, person_id)))

        rows = await self.request.journal.transact("keep zone", keep, LOCK)
        said = [replies.zone_kept(zone)]
        for draft in (Draft(**row) for row in rows):
            try:
                said.append(await self._set(draft, zone, is_one_of_several=len(rows) > 1))
            except CallFailed as failure:
                text = _order_in(draft).text if self._may_show(draft) else replies.PRIVATE
                said.append(replies.not_set(text, str(failure)))
        return replies.joined(said)

    async def amend(self, plan: Plan, how: str) -> Reply:
        """Makes a change that needs no model, or else asks what to change."""
        if how == HERE:
            if (plan.rule or plan.callee) and not self.request.place.server_id:
                raise CallFailed("A job can run only in a server.")
            here = await self._channel("")
            where = {key: getattr(here, key) for key in ("server_id", "channel_id", "private_to")}
            plan = replace(plan, **where)
        elif how == NO_AGENT:
            plan = replace(plan, callee="")
        elif how == MY_ZONE and plan.zone and (zone := await self._own_zone()):
            plan = replace(plan, zone=zone, due_at=self._same_time_in(zone, plan))
        elif how and how != MY_ZONE and plan.zone and not plan.rule:
            at = times.local(plan.due_at, plan.zone).time()
            plan = replace(plan, due_at=times.next_time(how, at, plan.zone, self.now))
        else:
            return await self.ask_what_to_change(plan)
        return replies.confirmation(await self._store(plan))

    async def ask_what_to_change(self, plan: Plan) -> Reply:
        here = self.request.budget.chain.channel_id
        return replies.change_question(plan, here, await self._own_zone())

    async def _set(self, draft: Draft, zone: str, is_one_of_several: bool = False) -> Reply:
        order = _order_in(draft)
        rule, due_at = await asyncio.to_thread(order.schedule, zone, draft.asked_at)
        if draft.asked_at < self.now and due_at <= self.now:
            due_at = self._next_after_waiting(rule, zone, due_at)
        where = draft.server_id, draft.channel_id, draft.private_to
        plan = Plan(draft.person_id, *where, order.text, order.ask, rule, zone, due_at)
        shown = plan if self._may_show(draft) else replace(plan, text=replies.PRIVATE)
        if self._needs_approval(plan, draft, was_read=bool(order.when)):
            await request_approval(self.request.chat, *replies.approval_terms(shown))
        stored = await self._store(replace(plan, id=draft.replaces or 0))
        today = times.local(draft.asked_at, zone).date()
        reading = replies.Reading(
            words=order.when if shown is plan else "",
            names_zone=isinstance(order, Zoned) and bool(order.zone),
            is_elsewhere=draft.channel_id != draft.asked_in,
            other_day=other_reading(order.day, today) if isinstance(order, RemindAt) else None,
        )
        return replies.confirmation(replace(shown, id=stored.id), reading, is_one_of_several)

    def _needs_approval(self, plan: Plan, draft: Draft, was_read: bool) -> bool:
        reaches_others = bool(plan.callee) or plan.channel_id != draft.asked_in
        if draft.is_relayed:  # the person may never see our reply
            return reaches_others or bool(plan.rule)
        return reaches_others and was_read and plan.due_at < self.now + TIME_TO_NOTICE

    def _next_after_waiting(self, rule: str, zone: str, missed: int) -> int:
        if rule:
            return rules.first_occurrence(rule, zone, self.now)
        raise CallFailed(f"{times.stamp(missed)} has already passed.")

    def _same_time_in(self, zone: str, plan: Plan) -> int:
        if plan.rule:
            return rules.first_occurrence(plan.rule, zone, self.now)
        moment = times.local(plan.due_at, plan.zone).replace(tzinfo=ZoneInfo(zone))
        return times.still_ahead(moment, self.now)

    async def _store(self, plan: Plan) -> Plan:
        def write(connection: Connection) -> int | None:
            is_replaced = plan.id and self.diary.replace(connection, plan)
            return plan.id if is_replaced else self.diary.add(connection, plan, self.most)

        if not (id := await self.request.journal.transact("add", write, LOCK)):
            raise CallFailed(f"You have {self.most} already, which is the most. See `/reminders`.")
        return replace(plan, id=id)

    def _zone_or_wait(
        self, draft: Draft, needs_zone: bool, connection: Connection
    ) -> tuple[str, int]:
        """The person's zone, or else how many orders now wait for it.

        This is one transaction, since an agent may send the zone and the order at the same time.
        """
        if (zone := self.diary.zone(connection, draft.person_id)) or not needs_zone:
            return zone, 0
        if (waiting := self.diary.count_drafts(connection, draft.person_id)) >= self.most:
            raise CallFailed(f"{waiting} are waiting, which is the most. {replies.ASK_ZONE}")
        self.diary.add_draft(connection, draft)
        return "", waiting + 1

    async def _own_zone(self) -> str:
        look = partial(self.diary.zone, person_id=self.request.person.id)
        return await self.request.journal.transact("zone", look)

    def _may_show(self, draft: Draft) -> bool:
        place = Place(draft.server_id, draft.channel_id, private_to=draft.private_to)
        is_same_conversation = draft.asked_in == self.request.budget.chain.channel_id
        return is_same_conversation or may_show(place, self.request.place)

    async def _place(self, order: Timed, old: Plan | None, notes: list[str]) -> Place:
        if name := order.channel.lstrip("#"):
            try:
                return await self._channel(name)
            except CallFailed as failure:
                notes.append(_note(order, str(failure)))
        return old.place if old else await self._channel("")

    async def _channel(self, name: str) -> Place:
        if self.request.channels:
            return await self.request.channels.to_post_in(name)
        if name:
            raise CallFailed("From a DM, I can remind you only here.")
        return self.request.place

    async def _callee(self, order: Timed, notes: list[str]) -> str:
        if (name := order.ask.lstrip("@").lower()) in ("", self.diary.agent):
            return ""
        if not self.request.place.server_id:
            problem = "I can ask other agents only in a server."
        elif name not in {peer.name for peer in await self.request.chat.peers()}:
            problem = f"There is no agent {replies.quoted(order.ask)} that I can ask here."
        else:
            return name
        notes.append(_note(order, problem))
        return ""

    async def _named_zone(self, order: Zoned, notes: list[str]) -> str:
        zone = order.zone and await zone_of(order.zone, self.request, self.model)
        if zone is None:
            problem = f"I could not find the time zone {replies.quoted(order.zone)}."
            notes.append(_note(order, problem))
        return zone or ""


def may_show(kept_for: Place, here: Place) -> bool:
    """Whether a person's own plan for one place may be quoted to them in another."""
    is_open = kept_for.private_to in (None, here.private_to)
    return not here.server_id or (kept_for.server_id == here.server_id and is_open)


def _order_in(draft: Draft) -> Timed:
    order = ORDERS.read(draft.written_out)
    assert isinstance(order, Timed)
    return order


def _note(order: Timed, problem: str) -> str:
    """A model may have made up what is missing, so only a written-out call fails for it."""
    if not order.when:
        raise CallFailed(problem)
    return f"{problem} So I left that out."
