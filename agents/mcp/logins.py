"""One agent's sign-in, in the store, where every process and container of it can find it."""

import asyncio
import hashlib
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, select

from agents.mcp.options import Address
from agents.mcp.tables import logins
from parley.logs import hide
from parley.store import Store
from parley.store.database import upsert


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
        self.renewing = asyncio.Lock()  # a refresh token may be good for only one use
        self._database = store.database
        self._secrets = address.secrets
        self._key = {"agent": agent}
        self._key["server"] = hashlib.sha256(str(address.url).encode()).hexdigest()

    async def read(self) -> Login | None:
        """None too if the entry's `url` has changed, so that no token goes to another server."""
        query = select(logins.c.client, logins.c.tokens).filter_by(**self._key)
        rows = await self._database.rows(query)
        return self._hidden(Login(*rows[0])) if rows else None

    async def save(self, login: Login) -> None:
        row = self._key | vars(self._hidden(login))
        await self._database.transact(lambda connection: upsert(connection, logins, row, *row))

    async def delete(self) -> bool:
        return bool(await self._database.execute(delete(logins).filter_by(agent=self.agent)))

    def _hidden(self, login: Login) -> Login:
        """Keeps its secrets out of the log, and out of what a tool replies."""
        hide(login.secrets - self._secrets)
        self._secrets |= login.secrets
        return login
