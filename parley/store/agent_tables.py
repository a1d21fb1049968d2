"""The tables that an agent keeps in the store, and how they are created and brought up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, insert, inspect, select, update

from parley.errors import SetupError
from parley.store.schema.core import table_versions

if TYPE_CHECKING:
    from alembic.operations import Operations

Forget = Callable[[Connection, str, int], None]  # takes the backend and the person's id
Rename = Callable[[Connection, str, str], None]  # takes an agent's old name and its new one
Migration = Callable[["Operations"], None]


@dataclass(frozen=True)
class AgentTables:
    """`metadata` has today's tables. Once they are in use, any change also needs a migration."""

    name: str
    metadata: MetaData
    forget: Forget | None = None  # deletes what the tables hold about a person
    migrations: Sequence[Migration] = ()
    agent_column: Column[str] | None = None  # the name of the agent to which a row belongs
    before_rename: Rename | None = None  # whatever else `parley rename` must change

    def agents(self, connection: Connection, backend: str) -> list[str]:
        """The names under which something is stored."""
        if (column := self.agent_column) is None:
            return []
        names = select(column).distinct().order_by(column)
        if "backend" in column.table.c:
            names = names.filter_by(backend=backend)
        return list(connection.scalars(names))

    def rename_agent(self, connection: Connection, old: str, new: str) -> int:
        """Gives the number of rows that were the agent's."""
        if (column := self.agent_column) is None:
            return 0
        self.install(connection)
        if self.before_rename:
            self.before_rename(connection, old, new)
        moving = update(column.table).where(column == old).values({column: new})
        return connection.execute(moving).rowcount

    def install(self, connection: Connection) -> None:
        """Creates the tables in a store that has none, or runs the migrations that it lacks."""
        latest = len(self.migrations)
        version = connection.scalar(select(table_versions.c.version).filter_by(name=self.name))
        if version is None:
            # Tables with no version were made by the store's own migrations, up to 0006.
            exists = any(map(inspect(connection).has_table, self.metadata.tables))
            version = 0 if exists else latest
            if not exists:
                self.metadata.create_all(connection)
            connection.execute(insert(table_versions).values(name=self.name, version=version))
        if version > latest:
            raise SetupError(f"The store's {self.name} tables were written by a newer version.")
        if version < latest:
            _migrate(connection, self.migrations[version:])
            ours = update(table_versions).filter_by(name=self.name)
            connection.execute(ours.values(version=latest))


def _migrate(connection: Connection, migrations: Sequence[Migration]) -> None:
    # Imported here, so that only a process with something to migrate holds Alembic in memory.
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    operations = Operations(MigrationContext.configure(connection))
    for migration in migrations:
        migration(operations)
