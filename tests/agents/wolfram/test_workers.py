import asyncio

from agents.wolfram.workers import Workers

HARD = f"factor {(2**521 - 1) * (2**607 - 1)} + 2"


async def test_15_a_hard_sum_holds_up_no_other():
    workers = Workers(seconds=100)
    await workers.answer("1")
    hard = asyncio.create_task(workers.answer(HARD))
    await asyncio.sleep(0)
    assert (await workers.answer("6*7")).result == "42"
    assert not hard.done()
    hard.cancel()
    await workers.close()


async def test_a_worker_that_takes_too_long_is_killed_and_the_next_query_works():
    workers = Workers(seconds=1)
    assert "too hard" in (await workers.answer(HARD)).text()
    assert (await workers.answer("6*7")).result == "42"
    await workers.close()
