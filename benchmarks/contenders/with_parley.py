"""Parley's controller, with each run claimed, journalled and counted against the limits."""

import asyncio
import itertools
import secrets
import tempfile
from functools import partial

from harness import DESCRIPTION, MODEL, TASK, URL, serve, wolfram

from agents import create_agent
from parley.agent import Peer, Reply, Request, Result
from parley.budget import Budget
from parley.people import Asker, Place
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley.store.chains import Call
from parley.store.runs import Run


class Chat:
    """In place of Discord. It counts and journals a call as the real one does."""

    def __init__(self, budget):
        self._budget = budget

    async def peers(self):
        return [Peer("wolfram", "wolfram", DESCRIPTION)]

    async def ask(self, agent, text, thought=""):
        async def call():
            ids = secrets.token_hex(6), self._budget.chain.id
            await self._budget.take_call(Call(*ids, 1, 2, 1, "admin", "wolfram"))
            return wolfram(text), None

        return Result(await self._budget.journal.once_with("call", call))


async def main(folder):
    settings = Settings(openai_base_url=URL, openai_model=MODEL, data_dir=folder)
    ids = itertools.count(1)
    async with Store(settings) as store:
        agent = create_agent(Entry(name="admin", kind="controller"), settings, store)

        async def run():
            id = next(ids)
            person, place = Asker(id, "ada"), Place(1, 1)
            claimed = Run("admin", id, str(id), 0, "person", id, 1, 1)
            journal = await store.runs.claim(claimed, "me")
            chain = await store.chains.start(str(id), person, place)
            budget = Budget(settings, store, chain, 60, journal=journal)
            request = Request(id, TASK, person, place, Chat(budget), budget)

            async def work_out():
                reply = await agent.respond(request)
                return reply.packed(), partial(store.runs.record_reply, claimed, TASK, [], reply)

            reply = Reply.unpacked(await journal.once_with("reply", work_out))
            await store.runs.close(claimed, [])
            return reply.text

        await serve(run)
        await agent.close()


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(folder))
