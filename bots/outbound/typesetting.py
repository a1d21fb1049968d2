"""Draws formulas as one picture, in a process that lives only as long as that takes.

The libraries and their font thus never enter a bot's memory, and a slow formula can be killed.
"""

import asyncio
import logging
from collections.abc import Sequence
from weakref import WeakValueDictionary

from parley.workers import Worker, ask_once

log = logging.getLogger(__name__)

MOST_DRAWN = 8  # Discord shrinks a taller picture until it cannot be read
SECONDS = 10  # including the wait for an earlier picture

_LOCKS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by event loop


async def typeset(formulas: Sequence[str]) -> bytes | None:
    """A PNG of the first formulas, without any that cannot be drawn. None if that leaves none."""
    lock = _LOCKS.setdefault(id(asyncio.get_running_loop()), asyncio.Lock())
    try:
        async with asyncio.timeout(SECONDS), lock:
            worker = Worker("bots.outbound.typesetting_worker", bytes)
            return await ask_once(worker, formulas[:MOST_DRAWN], seconds=SECONDS) or None
    except OSError as error:  # which a timeout and a worker's death both are
        log.warning("The formulas could not be drawn: %r", error)
        return None
