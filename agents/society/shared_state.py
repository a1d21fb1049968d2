"""What the two bots share through the store: a session's record so far, and people's notes.

Instructions and solutions travel as Discord messages. The stored record only gives the solver the
earlier rounds.
"""

import hashlib
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from agents.society.record import Record
from agents.society.tables import sessions
from parley.agent import Request
from parley.store import Store
from parley.store.schema.core import chains

LOCK = "society"
LONGEST_NOTE = 500
MOST_NOTES = 5  # the most that can be waiting to be read


class SharedState:
    """One request's access to the sessions. It is journalled, so a restart repeats nothing."""

    def __init__(self, store: Store, request: Request) -> None:
        self._backend = store.backend
        self._database = store.database
        self._request = request
        self._journal = request.journal
        self._key = {"backend": store.backend, "id": request.id}

    async def open(self) -> None:
        request, place = self._request, self._request.place
        row = {
            "chain_id": request.budget.chain.id,
            "thread_id": place.channel_id if place.parent_id else request.id,
            "person_id": request.person.id,
        }

        def insert_row(connection: Connection) -> None:
            # Remove stale rows: a session never closes if its question was deleted while its bot
            # was down.
            connection.execute(delete(sessions).filter_by(backend=self._backend).where(~self._live))
            connection.execute(insert(sessions).values(**self._key, **row, record={}, notes=[]))

        await self._journal.transact("session opened", insert_row, LOCK)

    async def post(self, record: Record, message: str) -> str:
        """Stores the record, and returns the message with a line that identifies the session."""
        values = {"record": record.model_dump(mode="json")}

        def write(connection: Connection) -> None:
            connection.execute(update(sessions).filter_by(**self._key).values(values))

        await self._journal.transact("record posted", write)
        return f"{message}\n-# session {_tag(self._request.id)}"

    async def take_notes(self, closing: bool = False) -> list[str]:
        def take(connection: Connection) -> list[str]:
            notes = connection.scalar(select(sessions.c.notes).filter_by(**self._key))
            clear = delete(sessions) if closing else update(sessions).values(notes=[])
            connection.execute(clear.filter_by(**self._key))
            return list(notes or [])

        return await self._journal.transact("notes taken", take, LOCK)

    async def read_call(self) -> tuple[Record, str] | None:
        """Returns the record and the message, or None if the request is not from an instructor."""
        message, _, tag = self._request.text.rpartition("\n-# session ")
        chain = {"backend": self._backend, "chain_id": self._request.budget.chain.id}
        query = select(sessions.c.id, sessions.c.record).filter_by(**chain)

        async def find() -> Any:
            rows = await self._database.rows(query)
            return next((row.record for row in rows if _tag(row.id) == tag), None)

        found = await self._journal.once("record", find)
        return (Record.model_validate(found), message) if found else None

    async def leave_note(self) -> str | None:
        """Adds the request's text as a note to the session that is running in its thread.

        Returns the reply for the person, or None if no session is running there.
        """
        person, text = self._request.asker, " ".join(self._request.text.split())
        here = {"backend": self._backend, "thread_id": self._request.place.channel_id}
        query = select(sessions.c.id, sessions.c.person_id, sessions.c.notes).filter_by(**here)

        def leave(connection: Connection) -> str | None:
            found = connection.execute(query.where(self._live).order_by(sessions.c.id.desc())).all()
            if not found:
                return None
            session = next((each for each in found if each.person_id == person.id), found[0])
            if session.person_id != person.id and not person.is_moderator:
                return "Only the person who began this session, or a moderator, can steer it."
            if not 0 < len(text) <= LONGEST_NOTE:
                return f"A note is text, of up to {LONGEST_NOTE} characters."
            if len(session.notes) >= MOST_NOTES:
                return f"{MOST_NOTES} notes are waiting. Send this one after the next instruction."
            this = update(sessions).filter_by(**here, id=session.id)
            connection.execute(this.values(notes=[*session.notes, text]))
            return "Noted. It goes into the next instruction."

        return await self._journal.transact("note left", leave, LOCK)

    @property
    def _live(self) -> ColumnElement[bool]:
        running = select(chains.c.id).filter_by(backend=self._backend, ended=None)
        return sessions.c.chain_id.in_(running.where(chains.c.id == sessions.c.chain_id))


def _tag(session_id: int) -> str:
    """Returns a short id for a session, since two in one chain may give the same instruction."""
    return hashlib.sha256(str(session_id).encode()).hexdigest()[:6]
