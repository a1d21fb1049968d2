"""What one person's request may spend, however many agents work on it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import NoReturn, Protocol

from parley.errors import LimitReached
from parley.settings import Settings


@dataclass(frozen=True)
class Spent:
    steps: int = 0
    calls: int = 0
    tokens: int = 0
    ended: str | None = None  # why the chain was ended, if it was


class Tally(Protocol):
    """The running total of a chain of calls, shared by every process that works on it."""

    async def add(self, *, steps: int = 0, calls: int = 0, tokens: int = 0) -> Spent: ...

    async def end(self, reason: str) -> None: ...


class Budget:
    """One agent's view of the chain's limits, with that agent's own clock."""

    def __init__(self, settings: Settings, tally: Tally, seconds: float, depth: int = 0) -> None:
        self.depth = depth
        self._settings = settings
        self._tally = tally
        self._seconds = seconds
        self._loop = asyncio.get_running_loop()
        self._deadline = self._loop.time() + seconds
        self._alarms: dict[asyncio.Timeout, float] = {}
        self._pauses = 0
        self._paused_at = 0.0
        self.ended: str | None = None

    async def take_step(self) -> None:
        limit = self._settings.max_steps
        if (await self._add(steps=1)).steps > limit:
            await self._exceed(f"{limit} steps")

    async def take_call(self) -> None:
        if self.depth >= self._settings.max_depth:
            await self._exceed(f"{self._settings.max_depth} calls within calls")
        if (await self._add(calls=1)).calls > self._settings.max_calls:
            await self._exceed(f"{self._settings.max_calls} calls to other agents")

    async def reserve_tokens(self, count: int) -> None:
        """Books a model call before it is made, so that the limit is never passed."""
        limit = self._settings.max_tokens
        if (await self._add(tokens=count)).tokens > limit:
            await self._tally.add(tokens=-count)
            await self._exceed(f"{limit:,} tokens")

    async def settle_tokens(self, reserved: int, used: int) -> None:
        await self._tally.add(tokens=used - reserved)

    def end(self, reason: str) -> None:
        """Interrupts the work, because the chain has ended."""
        if not self.ended:
            self.ended = reason
            self._deadline = self._loop.time()
            self._set_alarms()

    @asynccontextmanager
    async def watch(self, grace: float = 0) -> AsyncIterator[None]:
        """Interrupts the block with LimitReached when time runs out or the chain ends.

        An outer watch takes some `grace`, so that an inner one can report what was done so far.
        """
        try:
            async with asyncio.timeout(None) as alarm:
                self._alarms[alarm] = grace
                self._set_alarms()
                try:
                    yield
                finally:
                    del self._alarms[alarm]
        except TimeoutError:
            if not alarm.expired():
                raise
            raise LimitReached(self.ended or _reached(f"{self._seconds:g} seconds")) from None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the clock, for a wait that is not the agent's doing."""
        if not self._pauses:
            self._paused_at = self._loop.time()
        self._pauses += 1
        self._set_alarms()
        try:
            yield
        finally:
            self._pauses -= 1
            if not self._pauses and not self.ended:
                self._deadline += self._loop.time() - self._paused_at
            self._set_alarms()

    def _set_alarms(self) -> None:
        running = self.ended or not self._pauses
        for alarm, grace in self._alarms.items():
            if not alarm.expired():
                alarm.reschedule(self._deadline + grace if running else None)

    async def _add(self, **amounts: int) -> Spent:
        spent = await self._tally.add(**amounts)
        if spent.ended:
            self.ended = spent.ended
            raise LimitReached(spent.ended)
        return spent

    async def _exceed(self, limit: str) -> NoReturn:
        self.ended = _reached(limit)
        await self._tally.end(self.ended)
        raise LimitReached(self.ended)


def _reached(limit: str) -> str:
    return f"this request reached its limit of {limit}"
