"""Maths in a DM, where bots cannot mention each other: the controller runs Wolfram's code."""

import asyncio
from dataclasses import replace
from importlib import import_module

from agents.controller.files import held
from agents.roster import load_roster
from agents.wolfram import Wolfram
from parley.agent import Peer, Request, Result
from parley.errors import SetupError
from parley.roster import Options
from parley.settings import Settings
from parley.store import Store


class OwnMaths:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._agents: dict[str, Wolfram | None] = {}
        if settings.wolfram_alpha_appid:
            # This imports httpx. While a thread does that, the openai client fails.
            import_module("agents.wolfram.alpha")

    async def can_stand_in_for(self, peer: Peer) -> bool:
        if peer.kind == "wolfram" and peer.name not in self._agents:
            self._agents.setdefault(peer.name, await asyncio.to_thread(self._create, peer.name))
        return self.has(peer.name)

    def has(self, name: str) -> bool:
        return bool(self._agents.get(name))

    async def answer(self, name: str, request: Request, in_turn: asyncio.Lock, text: str) -> Result:
        """A resumed run must make its model calls in the same order, so a request has a lock."""
        agent = self._agents[name]
        assert agent
        async with in_turn:
            alone = replace(request, text=text, history=(), quoted=())
            reply = await agent.reply(alone, typeset=False)
        return Result(reply.text, list(map(held, reply.files)))

    async def close(self) -> None:
        await asyncio.gather(*(agent.close() for agent in self._agents.values() if agent))

    def _create(self, name: str) -> Wolfram | None:
        """None if the owner has restricted that agent, since a DM is on no allow-list."""
        try:
            entry = next((each for each in load_roster() if each.name == name), None)
        except SetupError:  # the owner is editing it
            return None
        if not entry:
            return None
        rules = entry.read_options(Options)
        if rules.approval or rules.allow_servers or rules.allow_channels or rules.allow_roles:
            return None
        return Wolfram(entry, self._settings, self._store)
