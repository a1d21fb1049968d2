"""Keeps the library in step with the channels that moderators chose."""

import asyncio
import time
from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection

from agents.librarian.library import Library, Source
from agents.librarian.reading import read_messages
from agents.librarian.tables import LOCK
from parley.agent import Venue
from parley.errors import CallFailed
from parley.people import Place
from parley.store.database import Database

MOST_MESSAGES = 1000
READ_EVERY = 300  # seconds
PATIENCE = 30  # seconds for which a question waits for channels that are being read


class ChannelSources:
    def __init__(self, library: Library, database: Database) -> None:
        self._library = library
        self._database = database
        self._followed: set[int] | None = None  # the channels' ids, once they are known
        self._changed: set[int] = set()  # the messages that changed during the current reading
        self._gaps = 0

    async def sync(self, venue: Venue) -> None:
        """A channel is read whole each time, which finds what is new or no longer pinned."""
        sources = await self._sources()
        self._followed = {source.channel_id for source in sources}
        for source in sources:
            place = Place(source.server_id, source.channel_id)
            is_due = not source.stamp or time.time() - float(source.stamp) >= READ_EVERY
            if is_due and await venue.hold("channels", place):
                await self._read(source, place, venue)

    async def withdraw(self, channel_id: int, message_ids: Collection[int]) -> None:
        """For messages that were deleted or edited. An edited one is back at the next reading."""
        if self._followed is None or channel_id in self._followed:
            self._changed.update(message_ids)
            withdraw = partial(self._library.withdraw, channel_id=channel_id, ids=message_ids)
            await self._database.transact(withdraw, LOCK)

    async def distrust(self) -> None:
        """For when deletions may have been missed. No channel is quoted until it is read again."""
        self._gaps += 1
        await self._database.transact(self._library.mark_channels_waiting, LOCK)

    async def current(self, among: Collection[int]) -> list[int]:
        """Those of these channels that are up to date. It waits a while for the others."""
        deadline = time.monotonic() + PATIENCE
        while among:
            waiting = {source.channel_id for source in await self._sources() if not source.stamp}
            if waiting.isdisjoint(among) or time.monotonic() > deadline:
                return [id for id in among if id not in waiting]
            await asyncio.sleep(0.2)
        return []

    async def _sources(self) -> list[Source]:
        return await self._database.read(lambda c: self._library.sources(c, "pins", "messages"))

    async def _read(self, source: Source, place: Place, venue: Venue) -> None:
        self._changed, gaps = set(), self._gaps
        try:
            quotes = await venue.read(place, MOST_MESSAGES, only_pins=source.kind == "pins")
            entries, problem = await asyncio.to_thread(read_messages, quotes), ""
        except CallFailed as failure:
            entries, problem = [], f"I did not read it. {failure}"
        changed = list(self._changed)

        def keep(connection: Connection) -> None:
            self._library.fill(connection, source.id, str(time.time()), entries, problem)
            self._library.withdraw(connection, source.channel_id, changed)

        if gaps == self._gaps:
            await self._database.transact(keep, LOCK)
