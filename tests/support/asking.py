"""An agent of any kind, asked with no Discord behind it."""

from contextlib import AsyncExitStack

from agents import create_agent
from parley.agent import Attachment
from parley.profiles import Profile
from parley.roster import Entry
from tests.support.unit_chat import UnitChat, new_request


class Desk(AsyncExitStack):
    def __init__(self, settings, store, model):
        super().__init__()
        self.settings = settings.model_copy(update={"openai_base_url": model.url})
        self.store = store

    def configure(self, **settings):
        self.settings = self.settings.model_copy(update=settings)

    def hire(self, kind, profiles=None, **options):
        """Gives a function that asks the agent."""
        entry = Entry(**{"name": "aide", "kind": kind, "description": "Helps."} | options)
        entry._profiles = {name: Profile(**each) for name, each in (profiles or {}).items()}
        agent = create_agent(entry, self.settings, self.store)
        self.push_async_callback(agent.close)

        async def ask(text, chat=None, **fields):
            request = await new_request(self.settings, self.store, text, chat, **fields)
            return await agent.respond(request)

        return ask


def attachment(name, data=b"", size=None):
    """With a `size`, it is one that must not be downloaded."""

    async def read():
        assert size is None, f"{name} was downloaded"
        return data

    return Attachment(name, size or len(data), read)


class TeamChat(UnitChat):
    """With peers that have kinds and descriptions. Those without a tool say their names."""

    def __init__(self, peers, **tools):
        super().__init__(**{p.name: lambda text, p=p: f"I am {p.name}." for p in peers} | tools)
        self._peers = peers

    async def peers(self):
        return list(self._peers)
