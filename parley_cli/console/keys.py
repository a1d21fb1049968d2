"""The two kinds of secret: a link, which works once, and the session that it is exchanged for."""

import hashlib
import secrets
import time
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from parley.store import Store
from parley.store.directory import DAY
from parley_cli.console.tables import TABLES, keys

Kind = Literal["link", "session"]
LIFETIMES: dict[Kind, int] = {"link": DAY, "session": 30 * DAY}


class Keys:
    def __init__(self, store: Store) -> None:
        store.add_tables(TABLES)
        self._database = store.database

    async def new(self, kind: Kind) -> str:
        token, now = secrets.token_urlsafe(32), time.time()
        row = {"digest": _digest(token), "kind": kind, "expires_at": now + LIFETIMES[kind]}

        def add(connection: Connection) -> None:
            connection.execute(delete(keys).where(keys.c.expires_at < now))
            connection.execute(insert(keys), row)

        await self._database.transact(add)
        return token

    async def new_link(self, host: str, port: int) -> str:
        """The token follows a #, so that no log has it and no preview of the link spends it."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"[{host}]" if ":" in host else host
        return f"http://{address}:{port}/sign-in#{await self.new('link')}"

    async def spend_link(self, token: str) -> bool:
        return bool(await self._database.execute(delete(keys).where(_is_valid("link", token))))

    async def is_session(self, token: str) -> bool:
        return bool(await self._database.rows(select(keys).where(_is_valid("session", token))))

    async def end_sessions(self) -> None:
        """And the links that have not been used."""
        await self._database.execute(delete(keys))


def _is_valid(kind: Kind, token: str) -> ColumnElement[bool]:
    is_current = keys.c.expires_at > time.time()
    return (keys.c.digest == _digest(token)) & (keys.c.kind == kind) & is_current


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
