import asyncio

import pytest

from parley.budget import Budget
from parley.errors import LimitReached
from tests.support.unit_chat import new_budget


async def test_agents_on_one_chain_spend_one_budget(settings, store):
    settings = settings.model_copy(update={"max_tokens": 100})
    caller = await new_budget(settings, store)
    callee = Budget(settings, store, caller.chain, 60, depth=1)
    await caller.settle(await caller.reserve(50, 40), 50, 10)
    await callee.reserve(20, 20)
    with pytest.raises(LimitReached, match="100 tokens"):
        await callee.reserve(1, 0)
    with pytest.raises(LimitReached, match="100 tokens"):
        await caller.take_call()


async def test_the_clock_stands_still_while_paused(settings, store):
    budget = await new_budget(settings, store, seconds=0.05)
    waited = False
    with pytest.raises(LimitReached, match="seconds"):
        async with budget.watch():
            with budget.paused():
                await asyncio.sleep(0.2)
                waited = True
            await asyncio.Event().wait()
    assert waited


async def test_an_ended_chain_interrupts_even_a_pause(settings, store):
    budget = await new_budget(settings, store)
    asyncio.get_running_loop().call_soon(budget.end, "it was stopped")
    with pytest.raises(LimitReached, match="stopped"):
        async with budget.watch():
            with budget.paused():
                await asyncio.Event().wait()
