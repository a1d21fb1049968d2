"""`parley rename`: moves what an agent has stored to its new name in the roster."""

import asyncio
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from agents.kinds import all_tables
from parley.errors import SetupError
from parley.roster import ROSTER, Entry, select
from parley.settings import Settings
from parley.store import AgentTables, Store, servers
from parley.store.database import SCHEMA_LOCK
from parley.store.schema import memory


async def rename(old: str, new: str, roster: list[Entry], settings: Settings) -> None:
    old, [entry] = old.strip().lstrip("@").lower(), select(roster, [new])
    if any(each.name == old for each in roster):
        raise SetupError(f"{old} is still in {ROSTER}. Change its name there first.")
    move = partial(_move, await asyncio.to_thread(all_tables), old, entry.name)
    async with Store(settings) as store:
        try:
            counts = await store.database.transact(move, SCHEMA_LOCK)
        except IntegrityError:
            raise SetupError(
                f"Nothing was moved, since {entry.name} already has something that it can have "
                f"only one of, such as a town in the same server. To get {old}'s back, give the "
                "agent its old name, or a third one."
            ) from None
    if not (moved := [f"{what}: {count:,}" for what, count in counts.items() if count]):
        raise SetupError(f'Nothing is stored under the name "{old}".')
    print(f"Moved from {old} to {entry.name}. Records of {', '.join(moved)}.")


def _move(kinds: list[AgentTables], old: str, new: str, connection: Connection) -> dict[str, int]:
    """In the playground and on Discord alike, since they have the same roster."""
    counts = {tables.name: tables.rename_agent(connection, old, new) for tables in kinds}
    counts["memory"] = memory.rename_agent(connection, old, new)
    counts["allow-lists"] = servers.rename_agent(connection, old, new)
    return counts
