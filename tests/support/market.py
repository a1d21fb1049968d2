"""Model outputs, roster entries and a market with no Discord behind it, for the traders' tests."""

import json
from dataclasses import replace

from agents import create_agent
from agents.world import Worlds
from parley.people import Asker
from parley.roster import Entry
from tests.support.scripted_model import completion
from tests.support.unit_chat import ADA, GENERAL, UnitChat, new_request

MARIA = {
    "holdings": {"euros": 40, "bread": 12},
    "values": {"apples": 1.3, "bread": 1.35},
}
ADMIN = Asker(5, "Admin", "admin")


def _call(name, arguments):
    return {"name": name, "arguments": {key.rstrip("_"): value for key, value in arguments.items()}}


def move(name, **arguments):
    """Returns a model's output for a turn of one call, in the default prompt mode."""
    steps = {"situation": "A customer.", "plan": "I scheme at 0.80.", "action": name}
    return steps | {"calls": [_call(name, arguments)]}


def wants(verb, amount, item, euros=None, each=False):
    unit = "per piece" if each else "total"
    return move(f"customer{verb}s", item=item, amount=amount, euros=euros, priceIs=unit)


def answers(answer, euros=None):
    return move("answersOffer", answer=answer, euros=euros, priceIs="total")


def says(content, volume="normal"):
    return move("talk", volume=volume, content=content)


def call(name, **arguments):
    """Returns a call in a <tool_call> tag, as models write it when they have no schema."""
    return f"<tool_call>{json.dumps(_call(name, arguments))}</tool_call>"


def ignoring_schema(text):
    """A scripted reply from a server that ignores schemas."""
    return lambda body: completion(text)


_IMAGINED_CALLS = [
    call("talk", volume="normal", content="Hello Maria!"),
    call("take", objectName="10 euros"),
    call("drop", objectName="10 apples"),
    call("goTo", location="forest"),
]
IMAGINED_DIALOGUE = (
    "\nShe agrees, so:\n".join(_IMAGINED_CALLS) + "\nTo recap:\n" + "\n".join(_IMAGINED_CALLS)
)


class TraderChat(UnitChat):
    async def peers(self):
        return [replace(peer, kind="trader") for peer in await super().peers()]


class Market:
    def __init__(self, settings, store):
        self.settings, self.store, self.agents = settings, store, {}
        self.chat = TraderChat(maria=self._ask_maria)
        self.place = GENERAL

    def add(self, name, **options):
        entry = Entry(name=name, kind="trader", options=options)
        self.agents[name] = create_agent(entry, self.settings, self.store)

    async def request(self, text, asker=ADA, place=None, **more):
        person, place = ADA if asker.agent else asker, place or self.place
        made = await new_request(self.settings, self.store, text, self.chat, 60, person, place)
        return replace(made, asker=asker, **more)

    async def say(self, text, to="trader", **more):
        """Sends a message or a written-out call to a trader, and returns the reply."""
        text = text if isinstance(text, str) else text.written_out()
        return await self.agents[to].respond(await self.request(text, **more))

    async def change(self, rule):
        return await Worlds(self.store).change(self.place.server_id, rule)

    async def world(self):
        return await Worlds(self.store).snapshot(self.place.server_id)

    async def holdings(self, owner="trader"):
        return (await self.world()).ledger.holdings(owner)

    async def _ask_maria(self, text):
        return (await self.say(text, "maria", asker=Asker(2, "Trader", "trader"))).text
