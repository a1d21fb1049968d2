"""The store: what the bots must agree on, and what has to outlive them."""

from typing import Self

from sqlalchemy import Connection

from parley.settings import Settings
from parley.store.activity import Activity
from parley.store.agent_tables import AgentTables
from parley.store.chains import Chains
from parley.store.choices import Choices
from parley.store.database import SCHEMA_LOCK, Database
from parley.store.directory import Directory
from parley.store.gaps import Gaps
from parley.store.history import History
from parley.store.inspection import missing_parts
from parley.store.runs import Runs
from parley.store.schema import charges, core, feedback, memory, metadata, quoted
from parley.store.schema.base import Prose
from parley.store.servers import Servers
from parley.store.usage import Usage
from parley.store.votes import Votes

__all__ = ["AgentTables", "Prose", "Store"]


class Store:
    """An agent with tables of its own uses `database`, and keys its rows by `backend`."""

    def __init__(self, settings: Settings) -> None:
        self.database = database = Database(settings)
        self.backend = backend = settings.backend
        self.directory = Directory(database, backend, settings.discord_api_base)
        self.runs = Runs(database, backend, settings.discord_api_base)
        self.history = History(database, backend)
        self.servers = Servers(database, backend)
        self.usage = Usage(database, settings)
        self.activity = Activity(database)
        self.chains = Chains(database, backend, self.usage)
        self.choices = Choices(database, backend)
        self.votes = Votes(database, backend)
        self.gaps = Gaps(database, backend)
        self._agent_tables: dict[str, AgentTables] = {}

    async def __aenter__(self) -> Self:
        try:
            await self.database.open()
        except BaseException:
            await self.database.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.database.close()

    def add_tables(self, tables: AgentTables) -> None:
        """The tables are created, or brought up to date, before the store is next used."""
        if tables.name not in self._agent_tables:
            self._agent_tables[tables.name] = tables
            self.database.change_schema(tables.install)

    async def missing_parts(self) -> list[str]:
        """What the store lacks of the base's tables and the added ones."""
        schemas = [metadata, *(tables.metadata for tables in self._agent_tables.values())]
        return await self.database.read(lambda connection: missing_parts(connection, schemas))

    async def agents_with_data(self) -> list[str]:
        """The names under which the added tables hold something."""

        def read(connection: Connection) -> list[str]:
            added = self._agent_tables.values()
            return [name for tables in added for name in tables.agents(connection, self.backend)]

        return await self.database.read(read)

    async def forget(self, person_id: int) -> None:
        """Deletes a person from the base's tables and the added ones. Their daily sums are kept."""
        of_agents = [tables.forget for tables in self._agent_tables.values() if tables.forget]

        def remove(connection: Connection) -> None:
            of_base = [each.forget for each in (feedback, core, quoted, charges, memory)]
            for forget in (*of_base, *of_agents):
                forget(connection, self.backend, person_id)

        await self.database.transact(remove)

    async def forget_in(self, tables: AgentTables, person_id: int) -> None:
        """For another bot's tables. They are not added, so a fault in them cannot stop this bot."""

        def remove(connection: Connection) -> None:
            if tables.forget:
                tables.install(connection)
                tables.forget(connection, self.backend, person_id)

        await self.database.transact(remove, SCHEMA_LOCK)
