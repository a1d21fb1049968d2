import asyncio

import pytest

from parley.budget import Budget
from parley.errors import LimitReached
from tests.support.unit_chat import new_budget


async def test_agents_on_one_chain_spend_one_budget(settings, store):
    settings = settings.model_copy(update={"max_tokens": 100})
    chain = store.chains.get("shared")
    await chain.start(1)
    caller, callee = Budget(settings, chain, 60), Budget(settings, chain, 60, depth=1)
    await caller.reserve_tokens(90)
    await caller.settle_tokens(90, 60)
    await callee.reserve_tokens(40)
    with pytest.raises(LimitReached, match="100 tokens"):
        await callee.reserve_tokens(1)
    with pytest.raises(LimitReached, match="100 tokens"):
        await caller.take_step()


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
