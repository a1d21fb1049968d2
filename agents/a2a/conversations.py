"""Lets a person's next request go on from the last, and answer a question that it left open."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from agents.a2a.tables import conversations
from parley.agent import Request
from parley.store import Store
from parley.store.database import upsert

KEPT_FOR = 3600  # seconds


@dataclass(frozen=True)
class Conversation:
    context_id: str = ""
    task_id: str = ""
    question: str = ""
    chain_id: str = ""


class Conversations:
    def __init__(self, store: Store, agent: str) -> None:
        self._database = store.database
        self._of_agent = {"backend": store.backend, "agent": agent}

    async def take(self, request: Request) -> Conversation:
        """An open question is given to only one later request, which is its answer."""
        key = self._key(request)

        def take(connection: Connection) -> list[str]:
            connection.execute(
                delete(conversations).where(conversations.c.kept_until < time.time())
            )
            columns = (conversations.c[name] for name in Conversation.__dataclass_fields__)
            row = connection.execute(select(*columns).filter_by(**key)).first()
            later = update(conversations).where(conversations.c.chain_id != request.budget.chain.id)
            connection.execute(later.filter_by(**key).values(task_id="", question="", chain_id=""))
            return list(row or ())

        found = Conversation(*await request.journal.transact("conversation", take, lock="a2a"))
        # A person with no history has used /reset, or has been away.
        return found if request.asker.agent or request.history or found.task_id else Conversation()

    async def keep(self, request: Request, conversation: Conversation) -> None:
        """A request that ends at the same time as another does not erase its question."""
        key, changed = (
            self._key(request),
            vars(conversation) | {"kept_until": time.time() + KEPT_FOR},
        )

        def keep(connection: Connection) -> None:
            waiting = connection.scalar(select(conversations.c.task_id).filter_by(**key))
            if conversation.task_id or not waiting:
                upsert(connection, conversations, key | changed, *changed)

        await self._database.transact(keep, lock="a2a")

    def _key(self, request: Request) -> dict[str, str | int]:
        """Each of the controller's calls is in a new thread, so threads count as their channel."""
        place = request.place
        channel_id = place.private_to or place.parent_id or place.channel_id
        return {**self._of_agent, "person_id": request.person.id, "channel_id": channel_id}
