"""Questions put to a person as buttons. Any process of the bot may hear the click."""

from sqlalchemy import select, update

from parley.store.database import Database, upsert
from parley.store.schema.core import choices

NOTHING = -1  # what was chosen when time ran out


class Choices:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    async def offer(self, id: str, chain_id: str) -> None:
        row = {"backend": self._backend, "id": id, "chain_id": chain_id}
        await self._database.transact(lambda connection: upsert(connection, choices, row))

    async def find(self, id: str) -> tuple[str, int | None] | None:
        """The id of the choice's chain, and the index of the option chosen."""
        query = select(choices).filter_by(backend=self._backend, id=id)
        return next(((row.chain_id, row.chosen) for row in await self._database.rows(query)), None)

    async def settle(self, id: str, chosen: int) -> bool:
        """Records the option chosen. False if one was recorded before."""
        still_open = update(choices).filter_by(backend=self._backend, id=id, chosen=None)
        return bool(await self._database.execute(still_open.values(chosen=chosen)))
