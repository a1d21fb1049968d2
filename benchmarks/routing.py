"""Whom Admin asks first on the real model, with an agent that was added in YAML beside the others.

    python -m benchmarks.routing

The requests are model-written, and no prompt was tuned on them.
"""

import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from agents import create_agent
from agents.roster import load_roster
from parley.agent import Peer
from parley.local import with_a_model
from parley.roster import Entry
from parley.settings import load_settings
from parley.store import Store
from parley_cli.team import able_to_work
from tests.support.unit_chat import UnitChat, new_request

ADDED = Entry(
    name="barista",
    kind="prompt",
    description="Advice on brewing coffee.",
    prompt="You are a barista.",
    examples=["why is my espresso sour"],
)
REQUESTS = {
    "barista": [
        "my french press always tastes muddy, help",
        "how fine do i grind for a moka pot",
        "cold brew came out way too weak :(",
        "best water temp for pour over?",
        "cant get my milk to foam for lattes",
    ],
    "librarian": [
        "are we allowed to post ads on this server",
        "whats our membership fee again",
        "when's the club's next AGM according to the notes",
        "do the rules say anything about spoilers",
        "how many guests can i bring to our meetups",
    ],
    "scout": [
        "whats this about https://example.com/news/42",
        "any news on the rail strike today",
        "who won the match last night, arsenal or spurs",
        "look up the newest python release pls",
        "search the web for reviews of the framework laptop",
    ],
}


class FirstCall(UnitChat):
    def __init__(self, peers):
        super().__init__()
        self._peers, self.callee = peers, asyncio.get_running_loop().create_future()

    async def peers(self):
        return self._peers

    async def ask(self, agent, *_, **__):
        self.callee.set_result(agent)
        await asyncio.Event().wait()


async def first_asked(admin, peers, settings, store, text):
    request = await new_request(settings, store, text, chat := FirstCall(peers), seconds=900)
    answering = asyncio.create_task(admin.respond(request))
    await asyncio.wait([answering, chat.callee], return_when=asyncio.FIRST_COMPLETED)
    answering.cancel()
    with suppress(asyncio.CancelledError):
        await answering
    return chat.callee.result() if chat.callee.done() else "nobody"


async def main(folder):
    lead, *others = able_to_work([*load_roster(), ADDED], load_settings())
    settings = load_settings().model_copy(update={"data_dir": folder})
    async with AsyncExitStack() as stack:
        settings = await stack.enter_async_context(with_a_model(settings))
        store = await stack.enter_async_context(Store(settings))
        peers = []
        for entry in sorted(others, key=lambda entry: entry.name):
            agent = create_agent(entry, settings, store)
            peers.append(Peer(entry.name, entry.kind, entry.description, examples=agent.examples))
            await agent.close()
        stack.push_async_callback((admin := create_agent(lead, settings, store)).close)
        for name, texts in REQUESTS.items():
            asked = [await first_asked(admin, peers, settings, store, text) for text in texts]
            print(f"Requests for {name} went to", dict(Counter(asked)), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
