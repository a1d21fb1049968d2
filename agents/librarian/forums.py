"""The help forums that moderators chose, and which of their posts were handed to people."""

from dataclasses import asdict, dataclass, fields

from sqlalchemy import delete, select, update

from agents.librarian.tables import forums, handovers
from parley.store import Store
from parley.store.database import upsert


@dataclass(frozen=True)
class Forum:
    """It may be a text channel too."""

    channel_id: int
    server_id: int
    role_id: int  # of the people who help
    tag_id: int  # for solved posts. 0 in a text channel
    since: float  # earlier posts are left alone


class Forums:
    def __init__(self, store: Store, agent: str) -> None:
        self._database = store.database
        self._backend = store.backend
        self._ours = {"backend": store.backend, "agent": agent}

    async def listed(self, **wanted: int) -> list[Forum]:
        query = select(*(forums.c[field.name] for field in fields(Forum)))
        rows = await self._database.rows(query.filter_by(**self._ours, **wanted))
        return [Forum(*row) for row in rows]

    async def add(self, forum: Forum) -> None:
        """Choosing it again changes only its role and its tag."""
        row, changed = self._ours | asdict(forum), ("agent", "role_id", "tag_id")
        await self._database.transact(lambda connection: upsert(connection, forums, row, *changed))

    async def remove(self, server_id: int, channel_id: int) -> bool:
        this = delete(forums).filter_by(**self._ours, server_id=server_id, channel_id=channel_id)
        return bool(await self._database.execute(this))

    async def is_handed_over(self, post_id: int) -> bool:
        query = select(handovers).filter_by(backend=self._backend, post_id=post_id, is_done=True)
        return bool(await self._database.rows(query))

    async def begin_handover(self, post_id: int) -> bool:
        """False if one was begun before, and so the ping may have gone out."""
        row = {"backend": self._backend, "post_id": post_id, "is_done": False}
        return await self._database.transact(lambda connection: upsert(connection, handovers, row))

    async def end_handover(self, post_id: int) -> None:
        this = update(handovers).filter_by(backend=self._backend, post_id=post_id)
        await self._database.execute(this.values(is_done=True))
