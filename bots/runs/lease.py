"""Keeps a process that may have been taken for dead from writing to Discord for its runs.

The journal refuses the writes of a process that has lost a run, but Discord would not. So a run's
writes wait while the heartbeat is late. If the run has by then gone to another process, it ends.
"""

import asyncio
import logging
import time
from contextvars import ContextVar
from types import SimpleNamespace
from weakref import WeakKeyDictionary, WeakSet

import aiohttp

from bots.api import LONGEST_IN_TRANSIT
from parley.errors import StoreError
from parley.store.directory import SILENCE_MEANS_DEAD, Instance
from parley.store.runs import Runs

log = logging.getLogger(__name__)

# Seconds from a heartbeat. What is sent within them arrives before a takeover, or never.
TERM = SILENCE_MEANS_DEAD - LONGEST_IN_TRANSIT
# Seconds for which a new message waits. It may be a retry, and Discord soon forgets a nonce. So the
# run is then put off, and looks for the message in the channel when it is resumed.
LONGEST_WAIT = 30

_run_task: ContextVar[asyncio.Task[object] | None] = ContextVar("run_task", default=None)


class Lease:
    def __init__(self, runs: Runs, instance: Instance) -> None:
        self.http_trace = aiohttp.TraceConfig()  # for the Discord client
        self.http_trace.on_request_start.append(self._before_request)
        self._runs = runs
        self._instance = instance
        self._until = 0.0
        self._renewed = asyncio.Event()
        self._covered: WeakKeyDictionary[asyncio.Task[object], int] = WeakKeyDictionary()
        self._lost: WeakSet[asyncio.Task[object]] = WeakSet()

    def cover(self, message_id: int) -> None:
        """Call this in the task that serves a run. The tasks that it starts are covered too."""
        task = asyncio.current_task()
        assert task
        _run_task.set(task)
        self._covered[task] = message_id

    async def renew(self, heartbeat_at: float) -> None:
        if self._has_lapsed():
            owned = await self._runs.owned_by(self._instance.id)
            for task, message_id in list(self._covered.items()):
                if message_id not in owned and task.cancel():
                    log.info("The run of message %d is no longer this process's", message_id)
                    self._lost.add(task)
        self._until = heartbeat_at + TERM
        self._renewed.set()
        self._renewed.clear()

    def _has_lapsed(self) -> bool:
        return time.time() > self._until  # a monotonic clock stands still while a machine sleeps

    async def _before_request(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        """It comes after every wait for a rate limit, and before every retry."""
        if sent.method == "GET" or not (task := _run_task.get()):
            return
        is_new_message = sent.url.name == "messages"
        try:
            async with asyncio.timeout(LONGEST_WAIT if is_new_message else None):
                while self._has_lapsed():
                    await self._renewed.wait()
        except TimeoutError:
            raise StoreError("the store has taken no heartbeat, so nothing is posted") from None
        if task in self._lost:
            raise asyncio.CancelledError
