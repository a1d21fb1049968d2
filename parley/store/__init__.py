"""The store: what the bots must agree on, and what has to outlive them."""

from parley.settings import Settings
from parley.store.chains import Chains
from parley.store.database import Database
from parley.store.directory import Directory
from parley.store.runs import Runs


class Store:
    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings.data_dir / "parley.db")
        self.directory = Directory(self._database, settings.discord_api_base)
        self.chains = Chains(self._database, settings.backend)
        self.runs = Runs(self._database, settings.backend)

    async def __aenter__(self) -> "Store":
        await self._database.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._database.close()
