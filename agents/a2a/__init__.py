"""Someone else's agent as a teammate, over the Agent2Agent (A2A) protocol.

remote.py holds the connection, cards.py describes the agent to the team, errand.py sees one task
through, results.py reads what it produced, and conversations.py links one request to the next.
The SDK is imported only by a bot of this kind, since `/forget` imports this folder for its tables.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from yarl import URL

from agents.a2a.cards import description_in, examples_in
from agents.a2a.conversations import Conversation, Conversations
from agents.scout.fetching import Fetcher
from agents.scout.guard import Guard
from parley.agent import Agent, Reply, Request, Venue
from parley.errors import CallFailed, NeedsOwner
from parley.field_types import Url
from parley.logs import hide
from parley.roster import Entry, Options, Words
from parley.settings import Settings
from parley.store import Store
from parley.variables import Variables, without_secrets

UNKNOWN = "An outside agent, which is not answering at the moment."
FOR_THE_PERSON = "Its question is for {name}, so I sent nothing. Pass the question on, and stop."
CARD_RETRY = 60  # seconds
LAST_CANCELS = 2  # seconds for which a bot that is shutting down waits for them


class A2aOptions(Options):
    url: Url
    headers: dict[str, str] = {}  # noqa: RUF012
    allow_hosts: Words = ()


class A2aAgent(Agent):
    default_time_limit = 300
    guards_its_actions = True
    options_type = A2aOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        from agents.a2a.errand import Errand
        from agents.a2a.remote import Remote

        super().__init__(entry, settings, store)
        self.description = entry.description or UNKNOWN
        self._options = options = entry.read_options(A2aOptions)
        variables = Variables(entry)
        url = variables.expand("url", options.url)
        headers = {name: variables.expand("headers", v) for name, v in options.headers.items()}
        hide(variables.secrets)
        self._hide = partial(without_secrets, secrets=variables.secrets)
        own_host = f"{URL(url).host_subcomponent}:{URL(url).port}"
        guard = Guard([own_host, *options.allow_hosts], settings.public_web)
        self._fetcher = Fetcher(guard)
        self._remote = Remote(self.name, url, headers, guard)
        self._errand = partial(Errand, remote=self._remote, spawn=self._spawn, hide=self._hide)
        self._conversations = Conversations(store, self.name)
        self._cancels: set[asyncio.Task[None]] = set()

    async def respond(self, request: Request) -> Reply:
        try:
            await self._read_card()
            return await self._pass_on(request, await self._conversations.take(request))
        except CallFailed as failure:
            if isinstance(failure, NeedsOwner):
                await request.budget.report(failure)
            return Reply(self._hide(str(failure)), "failed")

    async def prepare(self) -> None:
        with suppress(CallFailed):
            await self._read_card()

    async def background(self, venue: Venue) -> None:
        while self.description == UNKNOWN:
            await asyncio.sleep(CARD_RETRY)
            await self.prepare()

    async def close(self) -> None:
        if self._cancels:
            await asyncio.wait(self._cancels, timeout=LAST_CANCELS)
        await self._remote.close()

    async def _pass_on(self, request: Request, earlier: Conversation) -> Reply:
        if earlier.chain_id == request.budget.chain.id:  # a model must not answer in their place
            return Reply(FOR_THE_PERSON.format(name=request.person.name), "gave_up")
        if earlier.task_id and request.text.lower().strip(" .!") in ("stop", "cancel"):
            await self._remote.cancel(earlier.task_id)
            return Reply("Stopped.", "stopped")
        errand = self._errand(request)
        try:
            task = await errand.run(earlier, self._options.safe_to_repeat)
        except CallFailed:
            if not errand.is_answered:  # an open question still waits for this answer
                await self._conversations.keep(request, earlier)
            raise
        await self._conversations.keep(request, errand.conversation_after(task))
        return await errand.reply(task, self._fetcher)

    async def _read_card(self) -> None:
        """What the owner wrote in the entry comes first."""
        card = await self._remote.card()
        if self.description == UNKNOWN:
            self.description = description_in(card) or "An outside agent."
        self.examples = self.examples or examples_in(card)
        self.example = self.example or next((each["request"] for each in self.examples), "")

    def _spawn(self, cancel: Coroutine[Any, Any, None]) -> None:
        self._cancels.add(task := asyncio.create_task(cancel))
        task.add_done_callback(self._cancels.discard)


AGENT = A2aAgent
