"""A request with no Discord behind it."""

import inspect
import secrets

from parley.agent import Peer, Request, Result
from parley.budget import Budget
from parley.people import Asker, Place

ADA = Asker(1, "ada")
GENERAL = Place(10, 100)


class UnitChat:
    """`tools` are functions from an input to a result or its text, by the name of their agent."""

    def __init__(self, **tools):
        self.tools = tools
        self.calls = []
        self.said = []
        self.clicks = []  # what the person will choose

    async def peers(self):
        return [Peer(name, name, f"The {name} agent.") for name in self.tools]

    async def ask(self, agent, text, thought=""):
        self.calls.append((agent, text))
        result = self.tools[agent](text)
        result = await result if inspect.isawaitable(result) else result
        return Result(result) if isinstance(result, str) else result

    async def say(self, text, files=(), persona=None):
        self.said.append(f"{persona}: {text}" if persona else text)

    async def choose(self, question, options, seconds=600, only_asker=False):
        self.said.append(question)
        return self.clicks.pop(0) if self.clicks else None


class UnitVenue:
    servers = None

    def __init__(self, settings, store):
        self.said = []
        self._made_of = settings, store

    async def say(self, place, text, files=(), persona=None):
        self.said.append(f"{persona}: {text}" if persona else text)

    async def budget(self, place, person, seconds):
        return await Budget.fresh(*self._made_of, person, place, seconds)

    async def hold(self, job, place):
        return True


async def new_budget(settings, store, seconds=60, person=ADA, place=GENERAL):
    return await Budget.fresh(settings, store, person, place, seconds)


async def new_request(
    settings, store, text, chat=None, seconds=60, asker=ADA, place=GENERAL, **more
):
    budget = await new_budget(settings, store, seconds, asker, place)
    return Request(secrets.randbits(60), text, asker, place, chat or UnitChat(), budget, **more)
