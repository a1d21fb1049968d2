"""The tasks that a bot has under way. A failure in one is logged, and stops no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from parley.errors import StoreError

log = logging.getLogger(__name__)

LONGEST_FIRST_WAIT = 30  # seconds. A bot that is restarted often must still run its hourly tasks


class Tasks:
    def __init__(self, has_started: asyncio.Event) -> None:
        """Periodic tasks wait for `has_started`."""
        self._has_started = has_started
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._on_done)
        return task

    def every(
        self, seconds: float, work: Callable[[], Awaitable[None]], at_once: bool = False
    ) -> None:
        self.spawn(self._repeat(seconds, work, 0 if at_once else min(seconds, LONGEST_FIRST_WAIT)))

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _repeat(
        self, seconds: float, work: Callable[[], Awaitable[None]], first_wait: float
    ) -> None:
        await self._has_started.wait()
        await asyncio.sleep(first_wait)
        while True:
            try:
                await work()
            except StoreError as outage:
                log.error("%s", outage)
            except Exception:
                log.exception("A periodic task failed")
            await asyncio.sleep(seconds)

    def _on_done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A task failed", exc_info=error)
