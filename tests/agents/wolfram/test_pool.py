import asyncio

from agents.wolfram.pool import WorkerPool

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


async def test_a_result_is_sent_although_its_other_reading_takes_too_long():
    pool = WorkerPool(seconds=3)
    # The variance of the sample is 2, which leaves 6. That of the population leaves a hard one.
    found = await pool.answer(f"factor ({HARD.removeprefix('factor ')}) * (2 - variance(1, 3)) + 6")
    assert found.result == "2 × 3"
    assert found.notes[0] == "I read the numbers as a sample."
    assert "ran out of time" in found.notes[1]
    await pool.close()
