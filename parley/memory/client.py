"""Starts a worker process on demand and sends it queries.

That keeps numpy and the small models out of the bot's own process.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

from parley.errors import CallFailed
from parley.settings import Settings
from parley.store.database import url_of
from parley.workers import Worker

log = logging.getLogger(__name__)

IDLE_SECONDS = 900
RETRY_SECONDS = 300
QUIET = {"HF_HUB_DISABLE_PROGRESS_BARS": "1", "HF_HUB_VERBOSITY": "error"}
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class OnDemandWorker:
    def __init__(self, module: str, *setup: str, loss: str, rest: float = RETRY_SECONDS) -> None:
        """If the worker fails, `loss` is logged, and none is started for `rest` seconds."""
        self._module = module
        self._loss = loss
        self._rest = rest
        self._setup = setup
        self._questions: asyncio.Queue[tuple[object, asyncio.Future[Any]]] = asyncio.Queue()
        self._is_serving = False
        self._tasks: set[asyncio.Task[None]] = set()  # one may be ending as the next begins
        self._retry_at = 0.0

    async def ask(self, question: object, seconds: float | None) -> Any:
        """Returns the worker's answer, or None if there is none within `seconds`.

        A worker that is still loading goes on after the time-out, so a later query can use it.
        """
        if time.monotonic() < self._retry_at:
            return None
        answer = asyncio.get_running_loop().create_future()
        self._questions.put_nowait((question, answer))
        if not self._is_serving:
            self._is_serving = True
            self._tasks.add(task := asyncio.create_task(self._serve()))
            task.add_done_callback(self._tasks.discard)
        with suppress(TimeoutError):
            return await asyncio.wait_for(answer, seconds)
        return None

    async def close(self) -> None:
        if self._is_serving:
            for task in self._tasks:
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _serve(self) -> None:
        worker, answer = Worker(self._module, object, QUIET | ONE_THREAD), None
        try:
            await worker.start(*self._setup)
            while waiting := await self._next():
                question, answer = waiting
                if not answer.done():
                    _resolve(answer, await worker.ask(question))
        except (OSError, CallFailed) as error:
            log.warning("%s %s", self._loss, error)
            self._retry_at = time.monotonic() + self._rest
        finally:
            self._is_serving = False
            if answer:
                _resolve(answer, None)
            while not self._questions.empty():
                _resolve(self._questions.get_nowait()[1], None)
            await worker.close()

    async def _next(self) -> tuple[object, asyncio.Future[Any]] | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_SECONDS):
                return await self._questions.get()
        return None


class EmbedderClient(OnDemandWorker):
    def __init__(
        self, settings: Settings, module: str, *setup: str, loss: str, rest: float = RETRY_SECONDS
    ) -> None:
        """The worker is set up with the embedding model, the store's URL, and then `setup`."""
        url = url_of(settings).render_as_string(hide_password=False)
        super().__init__(module, settings.embedding_model, url, *setup, loss=loss, rest=rest)


def _resolve(answer: asyncio.Future[Any], value: object) -> None:
    if not answer.done():
        answer.set_result(value)
