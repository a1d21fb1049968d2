"""In a DM, bots cannot mention each other. There the controller runs what agents it may itself."""

import asyncio
from contextlib import suppress

from agents import create_agent
from agents.kinds import manifest_of
from agents.roster import load_roster
from parley.agent import Agent
from parley.errors import SetupError
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store

RESTRICTIONS = ("approval", "allow_servers", "allow_channels", "allow_roles")


class StandIns:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._agents: dict[str, Agent] = {}

    def allowed(self) -> dict[str, Agent]:
        """By name. It reads the roster, and creates those that are new there, so it blocks."""
        allowed = {}
        with suppress(SetupError):  # the owner is editing it
            for entry in filter(_may_run_here, load_roster()):
                if entry.name not in self._agents:
                    agent = create_agent(entry, self._settings, self._store)
                    self._agents.setdefault(entry.name, agent)
                allowed[entry.name] = self._agents[entry.name]
        return allowed

    async def close(self) -> None:
        await asyncio.gather(*(agent.close() for agent in self._agents.values()))


def _may_run_here(entry: Entry) -> bool:
    """Not if the owner has restricted that agent, since a DM is on no allow-list."""
    return manifest_of(entry.kind).runs_in_caller and not any(map(entry.given.get, RESTRICTIONS))
