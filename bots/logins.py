"""Spaces the log-ins of all the processes that share a token, and keeps them within its day."""

import asyncio
import logging
from collections.abc import Sequence

from parley.store.directory import Directory

log = logging.getLogger(__name__)

SPACING = 5.3  # seconds. Discord takes one log-in in 5 s
# Discord resets a token after 1,000 log-ins in a day. These allow 200 + 86,400 / 120 = 920.
MOST_QUICK = 200
SLOW_SPACING = 120


def next_login(earlier: Sequence[float], now: float) -> float:
    """`earlier` has the times of the last day's log-ins, in order."""
    if not earlier:
        return now
    return max(now, earlier[-1] + (SPACING if len(earlier) < MOST_QUICK else SLOW_SPACING))


class Logins:
    """No turn is booked ahead, so a process that ends while it waits holds nobody up."""

    def __init__(self, directory: Directory, user_id: int) -> None:
        self._directory = directory
        self._user_id = user_id
        self._has_turn = False  # from the wait until the IDENTIFY

    async def wait_for_turn(self) -> None:
        while not self._has_turn:
            if not (seconds := await self._directory.claim_login(self._user_id, next_login)):
                self._has_turn = True
                return
            if seconds > SLOW_SPACING / 2:
                log.warning("Waiting %d s for a turn to log in with the shared token", seconds)
            await asyncio.sleep(seconds)

    async def take_turn(self) -> None:
        """Call this just before each IDENTIFY."""
        await self.wait_for_turn()
        self._has_turn = False
