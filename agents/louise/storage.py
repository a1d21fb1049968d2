"""A farmer's access to the store. The world, tasks and knowledge change in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Connection

from agents.louise import farm
from agents.louise.knowledge import Knowledge
from agents.louise.tables import TABLES
from agents.louise.tasks import Tasks, servers_with_work
from agents.world import World, Worlds
from parley.store import Store
from parley.store.journal import Journal

T = TypeVar("T")


@dataclass(frozen=True)
class FarmData:
    """One server's stored data, as a rule sees it within a transaction."""

    world: World
    tasks: Tasks
    knowledge: Knowledge


class FarmStore:
    def __init__(self, name: str, store: Store) -> None:
        store.add_tables(TABLES)
        self.name = name
        self.worlds = Worlds(store)
        self._store = store

    async def change(
        self, server_id: int, rule: Callable[[FarmData], T], journal: Journal | None = None
    ) -> T:
        """Runs `rule` in one transaction. With a journal it runs once, and must return JSON."""

        def work(connection: Connection) -> T:
            where = connection, self._store.backend, server_id

            def settled(world: World) -> T:
                farm.move_in(world, self.name)
                return rule(FarmData(world, Tasks(*where), Knowledge(*where)))

            return self.worlds.apply(connection, server_id, settled)

        lock = self.worlds.lock(server_id)
        if journal:
            return await journal.transact("farm", work, lock)
        return await self._store.database.transact(work, lock)

    async def busy_servers(self) -> list[int]:
        backend = self._store.backend
        return await self._store.database.read(lambda c: servers_with_work(c, backend, self.name))
