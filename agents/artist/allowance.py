"""The daily cap on one person's pictures."""

from sqlalchemy import Connection, delete, update

from agents.artist.tables import counts
from parley.errors import CallFailed
from parley.store import Store
from parley.store.database import upsert
from parley.store.usage import today


class Allowance:
    """It is for one request, and stays with the day on which that began."""

    def __init__(self, store: Store, agent: str, person_id: int, most: int) -> None:
        self._database = store.database
        self._most = most
        self._key = {"backend": store.backend, "agent": agent, "person_id": person_id}
        self._key["day"] = today()
        self._change = update(counts).filter_by(**self._key)

    async def take(self) -> int:
        """Gives the number of this picture. Raises CallFailed if the person has had them all."""

        def count(connection: Connection) -> int:
            connection.execute(delete(counts).where(counts.c.day < today()))
            upsert(connection, counts, self._key | {"pictures": 0})
            one_more = self._change.values(pictures=counts.c.pictures + 1)
            allowed = one_more.where(counts.c.pictures < self._most)
            return int(connection.scalar(allowed.returning(counts.c.pictures)) or 0)

        if not (number := await self._database.transact(count)):
            raise CallFailed(
                f"You have reached today's limit on pictures, which is {self._most}. "
                "It resets at 00:00 UTC."
            )
        return number

    async def give_back(self) -> None:
        await self._database.execute(self._change.values(pictures=counts.c.pictures - 1))
