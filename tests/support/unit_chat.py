"""A request with no Discord behind it."""

import inspect
import secrets

from parley.agent import Asker, Peer, Place, Request, Result
from parley.budget import Budget


class UnitChat:
    """`tools` are functions from an input to a result's text, by the name of their agent."""

    def __init__(self, **tools):
        self.tools = tools
        self.calls = []
        self.said = []

    async def peers(self):
        return [Peer(name, name, f"The {name} agent.") for name in self.tools]

    async def ask(self, agent, text, thought=""):
        self.calls.append((agent, text))
        result = self.tools[agent](text)
        return Result(await result if inspect.isawaitable(result) else result)

    async def say(self, text, files=()):
        self.said.append(text)


async def new_budget(settings, store, seconds=60):
    chain = store.chains.get(secrets.token_hex())
    await chain.start(1)
    return Budget(settings, chain, seconds)


async def new_request(settings, store, text, chat=None, seconds=60, **fields):
    fields = {"asker": Asker(1, "ada"), "place": Place(10, 100)} | fields
    budget = await new_budget(settings, store, seconds)
    return Request(text, chat=chat or UnitChat(), budget=budget, **fields)
