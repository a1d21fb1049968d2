"""Waits out an outage of the store or of Discord, for work that no stored run would bring back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bots.api import FAILURES, is_outage
from parley.errors import StoreError

log = logging.getLogger(__name__)

T = TypeVar("T")
PAUSE = 2  # seconds between attempts


async def outlasting_outages(work: Callable[[], Awaitable[T]]) -> T:
    """The work must be safe to repeat."""
    while True:
        try:
            return await work()
        except (*FAILURES, StoreError) as failure:
            if not is_outage(failure):
                raise
            log.warning("Trying again in %d s: %s", PAUSE, failure)
        await asyncio.sleep(PAUSE)
