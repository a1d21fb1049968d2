"""Batching saves transactions, and still stores each result before anything acts on it."""

import asyncio
import json

import pytest
from sqlalchemy import event, select

from agents import create_agent
from parley.agent import Request, Result
from parley.budget import Budget
from parley.errors import LimitReached
from parley.model import Model
from parley.roster import Entry
from parley.store.runs import Run
from parley.store.schema.core import journal
from tests.support.scripted_model import act, finish
from tests.support.unit_chat import ADA, GENERAL, UnitChat

HELLO = [{"role": "user", "content": "Hello"}]


async def claimed_budget(settings, store, id=1):
    claim = await store.runs.claim(Run("admin", id, str(id), 0, "person", 1, 10, 100), "me")
    chain = await store.chains.start(str(id), ADA, GENERAL)
    return Budget(settings, store, chain, 60, journal=claim)


async def stored_keys(store):
    return sorted(row.key for row in await store.database.rows(select(journal.c.key)))


@pytest.fixture
async def client(settings, model):
    model.brain = lambda body: "Hi."
    client = Model(settings.model_copy(update={"openai_base_url": model.url}))
    yield client
    await client.close()


async def test_each_further_step_of_a_run_takes_two_transactions(settings, store, model):
    class Chat(UnitChat):
        async def ask(self, agent, text, thought=""):
            async def call():
                await budget.take_call()
                return "Done.", None

            return Result(await budget.journal.once_with("call", call))

    settings = settings.model_copy(update={"openai_base_url": model.url})
    admin = create_agent(Entry(name="admin", kind="controller"), settings, store)
    commits, counts = [], []
    await store.database.read(lambda connection: event.listen(connection, "commit", commits.append))
    for steps in (1, 4):
        replies = iter([*(act(f"part {n}", agent="Tool") for n in range(steps)), finish("Fine.")])
        model.brain = lambda body, replies=replies: next(replies)
        budget = await claimed_budget(settings, store, steps)
        commits.clear()
        reply = await admin.respond(Request(steps, "Go", ADA, GENERAL, Chat(tool=None), budget))
        assert len(reply.transcript["Actions"]) == steps, json.dumps(reply.transcript)
        counts.append(len(commits))
    await admin.close()
    assert counts[1] - counts[0] == 3 * 2


@pytest.mark.parametrize("next_work", ["once", "transact", "call"])
async def test_a_model_reply_is_stored_before_the_next_work(settings, store, client, next_work):
    budget = await claimed_budget(settings, store)
    async with budget.journal.batching():
        await client.complete(HELLO, budget)
        assert await stored_keys(store) == []
        if next_work == "once":
            seen = await budget.journal.once("post", lambda: stored_keys(store))
        elif next_work == "transact":
            query = select(journal.c.key)
            seen = await budget.journal.transact("trade", lambda db: list(db.scalars(query)))
        else:
            await budget.take_call()
            seen = await stored_keys(store)
    assert seen == ["model 1"]


async def test_a_refused_booking_loses_neither_the_reply_nor_its_cost(settings, store, client):
    budget = await claimed_budget(settings.model_copy(update={"max_calls": 0}), store)
    with pytest.raises(LimitReached, match="0 calls"):
        async with budget.journal.batching():
            said = await client.complete(HELLO, budget)
            await budget.take_call()
    assert await stored_keys(store) == ["model 1"]
    assert (await store.chains.count("1", steps=0)).tokens == said.tokens


async def test_a_stop_during_a_refused_booking_loses_nothing_either(settings, store, client):
    budget = await claimed_budget(settings, store)
    async with budget.journal.batching():
        said = await client.complete(HELLO, budget)
        await store.chains.end(["1"], "it was stopped")
        booking = asyncio.create_task(budget.take_call())
        await asyncio.sleep(0)
        booking.cancel()
        await asyncio.wait([booking])
    assert (await store.chains.count("1")).tokens == said.tokens


async def test_no_parallel_call_gets_past_a_step_that_is_refused(settings, store):
    budget = await claimed_budget(settings.model_copy(update={"max_steps": 1}), store)
    await budget.take_step()
    await store.chains.count("1", steps=1)  # by another agent of the chain
    calls = await asyncio.gather(budget.take_call(), budget.take_call(), return_exceptions=True)
    assert [type(each) for each in calls] == [LimitReached, LimitReached]
