"""Works out an order's times in the person's zone, which Host and Planner keep together."""

import time
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, select

from agents.host.orders import ORDERS, Moment, When
from agents.host.rounds import LOCK
from agents.host.tables import drafts
from agents.planner import times
from agents.planner.days import WEEKDAYS
from agents.planner.diary import Diary
from agents.planner.interpreter import zone_of
from agents.planner.replies import UNKNOWN_ZONE
from parley.agent import Request
from parley.errors import CallFailed
from parley.model import Model
from parley.store.database import upsert
from react.orders import Call

DRAFT_LASTS = 3600  # seconds


class ZoneNeeded(Exception):
    """The person has yet to say where they are."""


@dataclass(frozen=True)
class Clock:
    """Its methods raise CallFailed."""

    request: Request
    diary: Diary
    model: Model

    async def now(self) -> float:
        async def read() -> float:
            return time.time()

        return await self.request.journal.once("now", read)

    async def zone_for(self, when: When | None, otherwise: str = "") -> str:
        """The zone that it names, or `otherwise`, or the person's. Raises ZoneNeeded."""
        if isinstance(when, Moment) and when.zone:
            return await self._find(when.zone)
        look = partial(self.diary.zone, person_id=self.request.person.id)
        zone = otherwise or await self.request.journal.transact("zone", look)
        if isinstance(when, Moment) and not zone:
            raise ZoneNeeded
        return zone

    async def set_zone(self, place: str) -> str:
        zone = await self._find(place)
        keep = partial(self.diary.set_zone, person_id=self.request.person.id, zone=zone)
        await self.request.journal.transact("keep zone", keep)
        return zone

    async def keep_until_zone(self, order: Call) -> None:
        """It takes the place of any other that is waiting."""
        place = self.request.place
        key = {"backend": self.diary.backend, "person_id": self.request.person.id}
        row = {"server_id": place.server_id, "private_to": place.private_to}
        draft = {**row, "written_out": order.written_out(), "asked_at": time.time()}
        await self.request.journal.transact(
            "keep draft", lambda connection: upsert(connection, drafts, key | draft, *draft), LOCK
        )

    async def waiting(self) -> Call | None:
        """The order that waits for their zone, if it was given where the same people can read."""
        query = select(drafts.c.written_out).where(self._theirs)
        query = query.where(drafts.c.asked_at > time.time() - DRAFT_LASTS)
        text = await self.request.journal.transact("draft", lambda db: db.scalar(query))
        return ORDERS.read(text) if text else None

    async def drop_waiting(self) -> None:
        theirs = delete(drafts).where(self._theirs)
        await self.request.journal.transact("drop draft", lambda db: db.execute(theirs).rowcount)

    @property
    def _theirs(self) -> ColumnElement[bool]:
        place, row = self.request.place, drafts.c
        is_here = (row.server_id == place.server_id) & (row.private_to == place.private_to)
        return (
            is_here
            & (row.backend == self.diary.backend)
            & (row.person_id == self.request.person.id)
        )

    async def _find(self, place: str) -> str:
        if not (zone := await zone_of(place, self.request, self.model)):
            raise CallFailed(UNKNOWN_ZONE)
        return zone


def expire_drafts(connection: Connection) -> None:
    connection.execute(delete(drafts).where(drafts.c.asked_at < time.time() - DRAFT_LASTS))


def time_of(when: When, zone: str, now: float) -> int:
    if isinstance(when, Moment):
        return when.after(now, zone)
    return times.after({when.unit: when.amount}, zone, now)


def end_of(when: When, zone: str, now: float, start: int) -> int:
    """A length counts from the start. A time of day, or a weekday, is the first one after it."""
    if isinstance(when, Moment) and (end := when.after(now, zone)) > start:
        return end
    if isinstance(when, Moment) and when.day not in ("", *WEEKDAYS):
        raise CallFailed("It would end before it starts.")
    return time_of(when, zone, start)
