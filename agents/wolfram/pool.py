"""Runs the built-in engine in processes that can be killed, so no query can block the bot."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from agents.wolfram.answer import Answer
from parley.workers import Worker

ENGINE = "agents.wolfram.engine.worker"
MOST_WORKERS = 3
# Most answers take milliseconds, so a query waits this long before another worker is started.
GROW_AFTER_SECONDS = 0.5
OUT_OF_TIME = "I ran out of time for any steps or other readings."


class WorkerPool:
    def __init__(self, seconds: float = 10) -> None:
        self._seconds = seconds
        self._idle: asyncio.Queue[Worker[Answer]] = asyncio.Queue()
        self._workers: list[Worker[Answer]] = []
        self._starting: asyncio.Task[None] | None = None

    def grow(self) -> None:
        if not self._starting or self._starting.done():
            self._workers = [worker for worker in self._workers if worker.is_alive]
            if len(self._workers) < MOST_WORKERS:
                self._starting = asyncio.create_task(self._start())

    async def answer(self, query: str) -> Answer:
        worker = await self._take()
        so_far: list[Answer] = []
        try:
            answer = await worker.ask(query, seconds=self._seconds, on_answer=so_far.append)
        except (TimeoutError, ChildProcessError):
            self.grow()
            if so_far:
                return replace(so_far[-1], notes=[*so_far[-1].notes, OUT_OF_TIME])
            return Answer(query, notes=[f"That is too hard: I gave up after {self._seconds:g} s."])
        self._idle.put_nowait(worker)
        return answer

    async def close(self) -> None:
        if self._starting:
            self._starting.cancel()
            await asyncio.wait([self._starting])
        await asyncio.gather(*(worker.close() for worker in self._workers))

    async def _take(self) -> Worker[Answer]:
        while True:
            try:
                async with asyncio.timeout(GROW_AFTER_SECONDS):
                    if (worker := await self._idle.get()).is_alive:
                        return worker
            except TimeoutError:
                self.grow()

    async def _start(self) -> None:
        self._workers.append(worker := Worker(ENGINE, Answer))
        with suppress(ChildProcessError):
            await worker.start()
            self._idle.put_nowait(worker)
