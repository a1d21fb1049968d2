"""Runs the built-in engine in processes that can be killed, so no query can block the bot."""

import asyncio
import base64
import json
from asyncio.subprocess import Process
from contextlib import suppress

from agents.wolfram.answer import Answer, Step
from parley.processes import read_line, spawn, stop

MOST_WORKERS = 3
# Most answers take milliseconds, so a query waits this long before another worker is started.
GROW_AFTER_SECONDS = 0.5


class WorkerPool:
    def __init__(self, seconds: float = 10) -> None:
        self._seconds = seconds
        self._idle: asyncio.Queue[Process] = asyncio.Queue()
        self._processes: set[Process] = set()
        self._starting: set[asyncio.Task[None]] = set()

    def grow(self) -> None:
        if not self._starting and len(self._processes) < MOST_WORKERS:
            task = asyncio.create_task(self._start())
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)

    async def answer(self, query: str) -> Answer:
        worker = await self._take()
        assert worker.stdin
        latest, is_done = None, False
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds):
                    worker.stdin.write(json.dumps(query).encode() + b"\n")
                    # The result comes first. Other readings and steps follow if there is time.
                    while (line := await read_line(worker)) and not (is_done := line == "null"):
                        latest = line
        finally:
            if is_done:
                self._idle.put_nowait(worker)
            else:
                await self._discard(worker)
        if not is_done:
            self.grow()
        if not latest:
            return Answer(query, notes=[f"That is too hard: I gave up after {self._seconds:g} s."])
        fields = json.loads(latest)
        fields["pictures"] = list(map(base64.b64decode, fields["pictures"]))
        fields["steps"] = [Step(**step) for step in fields["steps"]]
        if not is_done:
            fields["notes"].append("I ran out of time for any steps or other readings.")
        return Answer(**fields)

    async def close(self) -> None:
        for task in self._starting:
            task.cancel()
        await asyncio.gather(*map(self._discard, list(self._processes)))

    async def _take(self) -> Process:
        while True:
            try:
                async with asyncio.timeout(GROW_AFTER_SECONDS):
                    worker = await self._idle.get()
            except TimeoutError:
                self.grow()
                continue
            if worker.returncode is None:
                return worker
            self._processes.discard(worker)

    async def _start(self) -> None:
        worker = await spawn("agents.wolfram.engine.worker", str(self._seconds + 1))
        self._processes.add(worker)
        if await read_line(worker):
            self._idle.put_nowait(worker)
        else:
            await self._discard(worker)

    async def _discard(self, worker: Process) -> None:
        self._processes.discard(worker)
        await stop(worker, patience=0)
