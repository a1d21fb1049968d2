"""What each server's moderators have set with /config, and which alerts they have had."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from pydantic import BaseModel
from sqlalchemy import Connection, select

from parley.people import Place
from parley.settings import SHARES
from parley.store.database import Database, run_sql, upsert
from parley.store.schema.core import alerts, servers

EVERY_AGENT = "*"
_CONFIG = "SELECT CAST(config AS TEXT) FROM servers WHERE backend = :b AND id = :i"


class ChannelConfig(BaseModel):
    """How the controller behaves in one channel and its threads."""

    persona: str = ""  # the names of one of the roster's personas, and of one of its models
    model: str = ""
    listens_since: float | None = None  # from then on, a message there needs no mention


class ServerConfig(BaseModel):
    # Allow-lists, by agent. An empty list allows everything.
    channels: dict[str, list[int]] = {}
    roles: dict[str, list[int]] = {}
    # These can only lower the owner's limits.
    tokens_per_person: int | None = None
    tokens_per_server: int | None = None
    quiet: bool = False
    history: bool = True  # whether the bots may read a channel's earlier messages
    alert_channel: int | None = None
    by_channel: dict[int, ChannelConfig] = {}
    is_owners: bool | None = None  # set by the bots: whether it is one of their owner's servers
    name: str = ""  # set by the bots too

    @property
    def tokens_for_a_person(self) -> int | None:
        """A share of the server's limit, unless moderators have given people one of their own."""
        if self.tokens_per_person is None and self.tokens_per_server is not None:
            return self.tokens_per_server // SHARES
        return self.tokens_per_person

    def of_channel(self, place: Place) -> ChannelConfig:
        """A thread takes its channel's persona and model, but a mention is needed there."""
        parent = self.by_channel.get(place.parent_id or 0, ChannelConfig())
        inherited = parent.model_copy(update={"listens_since": None})
        return self.by_channel.get(place.channel_id, inherited)


def read_config(connection: Connection, backend: str, server_id: int | None) -> ServerConfig:
    row = run_sql(connection, _CONFIG, {"b": backend, "i": server_id}).fetchone()
    return ServerConfig.model_validate_json(row[0] if row else "{}")


def rename_agent(connection: Connection, old: str, new: str) -> int:
    """Moves an agent's allow-lists, unless moderators have already made some for its new name."""
    moved = 0
    for row in connection.execute(select(servers).with_for_update()).all():
        config = ServerConfig.model_validate(row.config)
        for lists in [each for each in (config.channels, config.roles) if old in each]:
            lists[new] = lists.get(new) or lists[old]
            del lists[old]
            moved += 1
            upsert(connection, servers, {**row._mapping, "config": config.model_dump()}, "config")
    return moved


def _set_name(name: str, config: ServerConfig) -> None:
    config.name = name


class Servers:
    def __init__(self, database: Database, backend: str) -> None:
        self._database = database
        self._backend = backend

    async def config(self, server_id: int | None) -> ServerConfig:
        return await self._database.read(lambda c: read_config(c, self._backend, server_id))

    async def configure(
        self, server_id: int, change: Callable[[ServerConfig], None]
    ) -> ServerConfig:
        def record(connection: Connection) -> ServerConfig:
            change(config := read_config(connection, self._backend, server_id))
            row = {"backend": self._backend, "id": server_id, "config": config.model_dump()}
            upsert(connection, servers, row, "config")
            return config

        return await self._database.transact(record, lock="servers")

    async def names(self) -> dict[int, str]:
        """By server, as the bots last saw them."""
        rows = await self._database.rows(select(servers).filter_by(backend=self._backend))
        return {row.id: name for row in rows if (name := row.config.get("name"))}

    async def note_names(self, names: Mapping[int, str]) -> None:
        for id, name in names.items() - (await self.names()).items():
            await self.configure(id, partial(_set_name, name))

    async def alert_channels(self) -> dict[int, int]:
        """By server."""
        rows = await self._database.rows(select(servers).filter_by(backend=self._backend))
        return {row.id: id for row in rows if (id := row.config.get("alert_channel"))}

    async def owners(self) -> list[int]:
        """The servers that were last found to be the owner's."""
        rows = await self._database.rows(select(servers).filter_by(backend=self._backend))
        return sorted(row.id for row in rows if row.config.get("is_owners"))

    async def listening_channels(self) -> dict[int, float]:
        """The channels in which the controller needs no mention, and since when."""
        rows = await self._database.rows(select(servers).filter_by(backend=self._backend))
        return {
            int(id): channel["listens_since"]
            for row in rows
            for id, channel in row.config.get("by_channel", {}).items()
            if channel["listens_since"]
        }

    async def is_first_time(self, key: str) -> bool:
        """True the first time only, whichever process asks."""
        row = {"backend": self._backend, "key": key, "raised_at": time.time()}
        return await self._database.transact(lambda connection: upsert(connection, alerts, row))
