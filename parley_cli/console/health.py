"""How each agent of the roster is doing, as far as the store can tell."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from agents.kinds import not_set_up
from agents.roster import load_roster
from parley.errors import SetupError
from parley.roster import Entry, mistakes_in
from parley.settings import Settings
from parley.store import Store
from parley.store.directory import State
from parley.store.history import Record

# With several processes, the first of these that any of them is in.
STATES: dict[State, str] = {
    "online": "Online",
    "connecting": "Connecting",
    "waiting": "Starting",
    "draining": "Stopping",
    "drained": "Stopping",
    "retired": "Stopping",
}


@dataclass(frozen=True)
class Health:
    name: str
    state: str
    advice: str
    at_work: int
    queued: int
    failure: Record | None  # the last


async def read_roster() -> tuple[list[Entry], list[str]]:
    """The entries that can be read, and the mistakes."""
    try:
        roster = await asyncio.to_thread(load_roster)
    except SetupError as mistake:
        return [], [str(mistake)]
    return [entry for entry in roster if not entry.mistake], mistakes_in(roster)


async def team_health(roster: Sequence[Entry], settings: Settings, store: Store) -> list[Health]:
    """A bot that runs is shown even if the roster has lost it."""
    processes, unfinished = await store.directory.processes(), await store.runs.unfinished()
    running = [process.name for process in processes]
    absent = [entry for entry in roster if entry.name not in running]
    unmet = await asyncio.to_thread(not_set_up, absent, settings)
    found = []
    for name in dict.fromkeys([*(e.name for e in roster if not e.is_external), *running]):
        own = [process for process in processes if process.name == name]
        states = (word for state, word in STATES.items() if any(p.state == state for p in own))
        state = next(states, "Not set up" if name in unmet else "Offline")
        # What an absent bot has not finished waits for its return.
        count = unfinished.get(name, 0)
        queued = min(sum(process.queued for process in own), count) if own else count
        failure = await store.history.last_failure(name)
        found.append(Health(name, state, unmet.get(name, ""), count - queued, queued, failure))
    return found
