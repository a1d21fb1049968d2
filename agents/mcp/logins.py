"""One agent's sign-in, in the store, where every process and container of it can find it."""

import asyncio
import hashlib
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, select, update

from agents.mcp.options import Address
from agents.mcp.tables import logins
from parley.logs import hide
from parley.store import Store
from parley.store.database import upsert

LONGEST_RENEWAL = 60  # seconds, after which its process is taken to have died
RENEWAL_CHECK = 0.1  # seconds
LOCK = "mcp logins"


@dataclass(frozen=True)
class Login:
    """The SDK's records, as JSON."""

    client: dict[str, Any]
    tokens: dict[str, Any]

    @property
    def secrets(self) -> set[str]:
        tokens = map(self.tokens.get, ("access_token", "refresh_token"))
        return set(filter(None, [*tokens, self.client.get("client_secret")]))


class SavedLogin:
    def __init__(self, store: Store, agent: str, address: Address) -> None:
        self.agent = agent
        self._database = store.database
        self._secrets = address.secrets
        self._key = {"agent": agent}
        self._key["server"] = hashlib.sha256(str(address.url).encode()).hexdigest()
        self._change = update(logins).filter_by(**self._key)

    async def read(self) -> Login | None:
        """None too if the entry's `url` has changed, so that no token goes to another server."""
        query = select(logins.c.client, logins.c.tokens).filter_by(**self._key)
        rows = await self._database.rows(query)
        return self._hidden(Login(*rows[0])) if rows else None

    async def save(self, login: Login) -> None:
        row = self._key | vars(self._hidden(login)) | {"renewing_until": None}
        await self._database.transact(lambda c: upsert(c, logins, row, *row), LOCK)

    async def save_renewed(self, login: Login) -> None:
        """It ends the turn to renew, and does not undo a `parley logout` that came meanwhile."""
        change = self._change.values(**vars(self._hidden(login)), renewing_until=None)
        # The old tokens no longer work, so this must be done even if the request is cancelled.
        await asyncio.shield(self._database.transact(lambda c: c.execute(change), LOCK))

    @asynccontextmanager
    async def turn_to_renew(self, refused: Login) -> AsyncIterator[bool]:
        """Waits while another request renews these tokens. Gives False if they were replaced.

        A refresh token may be good for only one use, and a second use may end the sign-in. So the
        turn is taken in the store, where it holds for every process.
        """
        this = select(logins.c.tokens, logins.c.renewing_until).filter_by(**self._key)
        until = 0.0

        def take(connection: Connection) -> bool | None:
            nonlocal until
            row = connection.execute(this).first()
            if not row or row.tokens != refused.tokens:
                return False
            if (row.renewing_until or 0) > time.time():
                return None
            until = time.time() + LONGEST_RENEWAL
            connection.execute(self._change.values(renewing_until=until))
            return True

        def give_back(connection: Connection) -> None:
            ours = self._change.filter_by(renewing_until=until)
            connection.execute(ours.values(renewing_until=None))

        try:
            while (is_ours := await self._database.transact(take, LOCK)) is None:  # noqa: ASYNC110
                await asyncio.sleep(RENEWAL_CHECK)
            yield is_ours
        finally:
            await asyncio.shield(self._database.submit(give_back))

    async def delete(self) -> bool:
        return bool(await self._database.execute(delete(logins).filter_by(agent=self.agent)))

    def _hidden(self, login: Login) -> Login:
        """Keeps its secrets out of the log, and out of what a tool replies."""
        hide(login.secrets - self._secrets)
        self._secrets |= login.secrets
        return login
