"""The store: what the bots must agree on, and what has to outlive them."""

from typing import Self

from sqlalchemy import Connection

from parley.settings import Settings
from parley.store.chains import Chains
from parley.store.choices import Choices
from parley.store.database import Database
from parley.store.directory import Directory
from parley.store.history import History
from parley.store.runs import Runs
from parley.store.schema import SUBJECTS
from parley.store.servers import Servers
from parley.store.usage import Usage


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
        self.chains = Chains(database, backend, self.usage)
        self.choices = Choices(database, backend)

    async def __aenter__(self) -> Self:
        try:
            await self.database.open()
        except BaseException:
            await self.database.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.database.close()

    async def forget(self, person_id: int) -> None:
        """Removes what is kept about a person, except the count of what they spent."""

        def remove(connection: Connection) -> None:
            for subject in SUBJECTS:
                if forget := getattr(subject, "forget", None):
                    forget(connection, self.backend, person_id)

        await self.database.transact(remove)
