"""Who is on the team, and who is online."""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select, update

from parley.store.database import Database
from parley.store.schema import bots

SILENCE_MEANS_OFFLINE = 10  # seconds without a heartbeat


@dataclass(frozen=True)
class Listing:
    name: str
    user_id: int
    kind: str
    description: str
    example: str
    time_limit: float
    seen_at: float = 0

    @property
    def online(self) -> bool:
        return time.time() - self.seen_at < SILENCE_MEANS_OFFLINE


class Directory:
    def __init__(self, database: Database, chat: str) -> None:
        self._database = database
        self._chat = chat
        self._here = bots.c.chat == chat

    async def heartbeat(self, listing: Listing) -> None:
        values = asdict(listing) | {"seen_at": time.time()}

        def record(connection: Connection) -> None:
            known = update(bots).where(self._here, bots.c.name == listing.name).values(values)
            if not connection.execute(known).rowcount:
                connection.execute(insert(bots).values(chat=self._chat, **values))

        await self._database.transact(record)

    async def mark_offline(self, name: str) -> None:
        listed = update(bots).where(self._here, bots.c.name == name)
        await self._database.execute(listed.values(seen_at=0))

    async def clear(self) -> None:
        await self._database.execute(delete(bots).where(self._here))

    async def listings(self) -> list[Listing]:
        columns = [bots.c[field] for field in Listing.__dataclass_fields__]
        rows = await self._database.rows(select(*columns).where(self._here).order_by(bots.c.name))
        return [Listing(*row) for row in rows]
