import asyncio
import threading
from functools import partial

import pytest

from parley.store.thread import StoreThread


@pytest.fixture
async def thread():
    yield (thread := StoreThread())
    await thread.close(lambda: None)


async def test_a_failure_reaches_its_caller_and_the_next_job_is_done(thread):
    failing, working = thread.submit(lambda: 1 / 0), thread.submit(threading.get_ident)
    with pytest.raises(ZeroDivisionError):
        await failing
    assert await working != threading.get_ident()


async def test_a_cancelled_job_is_finished_if_it_has_begun_and_else_is_skipped(thread):
    begun, may_end, done = threading.Event(), threading.Event(), []

    def slow():
        begun.set()
        may_end.wait()
        done.append("slow")

    jobs = thread.submit(slow), thread.submit(partial(done.append, "waiting"))
    await asyncio.to_thread(begun.wait)
    for job in jobs:
        job.cancel()
    may_end.set()
    assert await thread.submit(done.copy) == ["slow"]


async def test_closing_does_the_waiting_jobs_in_order_and_refuses_more():
    thread, done = StoreThread(), []
    for number in range(3):
        thread.submit(partial(done.append, number))
    await thread.close(partial(done.append, "last"))
    assert done == [0, 1, 2, "last"]
    with pytest.raises(RuntimeError, match="closed"):
        thread.submit(done.clear)
