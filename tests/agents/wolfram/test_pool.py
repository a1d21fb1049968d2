import asyncio

from agents.wolfram.pool import WorkerPool
from parley.worker_loop import unpack

HARD = f"factor {(2**521 - 1) * (2**607 - 1)} + 2"


async def test_a_slow_query_does_not_block_another():
    pool = WorkerPool(seconds=100)
    await pool.answer("1")
    hard = asyncio.create_task(pool.answer(HARD))
    await asyncio.sleep(0)
    assert (await pool.answer("6*7")).result == "42"
    assert not hard.done()
    hard.cancel()
    await pool.close()


async def test_a_worker_that_takes_too_long_is_killed_and_the_next_query_works():
    pool = WorkerPool(seconds=1)
    assert "too hard" in (await pool.answer(HARD)).text()
    assert (await pool.answer("6*7")).result == "42"
    await pool.close()


async def test_a_result_is_sent_although_its_other_reading_takes_too_long(monkeypatch):
    def until_the_other_reading(parts):
        if b"radians" in parts[0]:
            raise TimeoutError
        return unpack(parts)

    monkeypatch.setattr("parley.workers.unpack", until_the_other_reading)
    pool = WorkerPool(seconds=100)
    found = await pool.answer("sin 90")
    await pool.close()
    assert (found.result, found.notes[0]) == ("1", "I read the angle as degrees.")
    assert "ran out of time" in found.notes[1]
