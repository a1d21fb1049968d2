"""The roster's agents that cannot work in this deployment. They have no process to say so."""

import asyncio

from agents.kinds import not_set_up
from agents.roster import WatchedRoster
from parley.agent import Peer
from parley.settings import Settings
from parley.store.directory import Directory


async def peers_not_set_up(
    roster: WatchedRoster | None, settings: Settings, directory: Directory
) -> list[Peer]:
    """The absence of each says what the owner must set."""
    if not roster:
        return []
    entries = await roster.entries()
    if not (unmet := await asyncio.to_thread(not_set_up, entries, settings)):
        return []
    # One that has other settings than ours may be running after all.
    running = {bot.name for bot in await directory.listings() if bot.online}
    return [
        Peer(entry.name, entry.kind, entry.description, f"is not set up: {unmet[entry.name]}")
        for entry in entries
        if entry.name in unmet.keys() - running
    ]
