"""Keeps the library in step with the channels that moderators chose."""

import asyncio
import time

from agents.librarian.library import Library, Source
from agents.librarian.reading import read_messages
from agents.librarian.tables import LOCK
from parley.agent import Venue
from parley.errors import CallFailed
from parley.people import Place
from parley.store.database import Database

MOST_MESSAGES = 1000
READ_EVERY = 300  # seconds


async def sync_channels(library: Library, database: Database, venue: Venue) -> None:
    """A channel is read whole each time, which also finds what was edited or deleted."""
    for source in await database.read(lambda c: library.sources(c, "pins", "messages")):
        place = Place(source.server_id, source.channel_id)
        is_due = not source.stamp or time.time() - float(source.stamp) >= READ_EVERY
        if is_due and await venue.hold("channels", place):
            await _read(source, place, library, database, venue)


async def _read(
    source: Source, place: Place, library: Library, database: Database, venue: Venue
) -> None:
    try:
        quotes = await venue.read(place, MOST_MESSAGES, only_pins=source.kind == "pins")
        entries, problem = await asyncio.to_thread(read_messages, quotes), ""
    except CallFailed as failure:
        entries, problem = [], f"I did not read it. {failure}"
    stamp = str(time.time())
    await database.transact(lambda c: library.fill(c, source.id, stamp, entries, problem), LOCK)
