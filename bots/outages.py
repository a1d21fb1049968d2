"""Outages of the store or of Discord, for work that no stored run would bring back."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from bots.api import FAILURES, is_outage
from parley.errors import CallFailed, Outage, StoreError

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


@asynccontextmanager
async def named_failures() -> AsyncIterator[None]:
    """Turns Discord's failures into those that an agent knows."""
    try:
        yield
    except FAILURES as failure:
        if is_outage(failure):
            raise Outage(f"Discord is not answering: {failure}") from None
        raise CallFailed(refusal_of(failure)) from None


def refusal_of(failure: Exception) -> str:
    return f"Discord refused: {getattr(failure, 'text', failure)}."
