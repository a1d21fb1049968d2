"""An agent of any kind, asked with no Discord behind it."""

from contextlib import AsyncExitStack

from agents import create_agent
from parley.agent import Attachment
from parley.roster import Entry
from tests.support.unit_chat import new_request


class Desk(AsyncExitStack):
    def __init__(self, settings, store, model):
        super().__init__()
        self.settings = settings.model_copy(update={"openai_base_url": model.url})
        self.store = store

    def configure(self, **settings):
        self.settings = self.settings.model_copy(update=settings)

    def hire(self, kind, **options):
        """Gives a function that asks the agent."""
        entry = Entry(**{"name": "aide", "kind": kind, "description": "Helps."} | options)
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
