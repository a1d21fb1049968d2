"""The thread on which the store works, so that the event loop never waits for a disk or a lock."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class StoreThread:
    """Does one job at a time, in order.

    An executor would chain two futures for each job, which costs about as much as a transaction.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]
        self._jobs = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="store", daemon=True)
        self._is_closed = False

    def submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """A job that is cancelled before its turn is not done."""
        if self._is_closed:
            raise RuntimeError("The store is closed.")
        if not self._thread.ident:
            self._thread.start()
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((job, outcome))
        return outcome

    async def close(self, last_job: Callable[[], None]) -> None:
        """Ends the thread, after the jobs that are waiting and then this one."""
        done = self.submit(last_job)
        self._is_closed = True
        self._jobs.put(None)
        await asyncio.shield(done)

    def _serve(self) -> None:
        for job, outcome in iter(self._jobs.get, None):
            if outcome.cancelled():
                continue
            result = failure = None
            try:
                result = job()
            except BaseException as error:
                failure = error
            with suppress(RuntimeError):  # the loop has closed
                outcome.get_loop().call_soon_threadsafe(_hand_back, outcome, result, failure)


def _hand_back(outcome: asyncio.Future[Any], result: object, failure: BaseException | None) -> None:
    if outcome.cancelled():
        return
    if failure is None:
        outcome.set_result(result)
    else:
        outcome.set_exception(failure)
