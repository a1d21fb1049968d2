"""Who is on the team, which of their processes are alive, and how far each has read."""

import os
import secrets
import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import psutil
from sqlalchemy import Connection, bindparam, delete, select, update

from parley.examples import Example
from parley.settings import DISCORD_API
from parley.store.database import Database, upsert
from parley.store.schema.core import bots, cursors, instances, leases, logins

DAY = 86_400
SILENCE_MEANS_DEAD = 10  # seconds without a heartbeat
# Seconds for which a crashed bot is still called, since it is presumably restarting.
SILENCE_MEANS_OFFLINE = 30

# A waiting process has yet to get its turn to log in. A draining one finishes its own requests, and
# a drained one still takes its teammates' calls. A retired one takes nothing new.
State = Literal["waiting", "connecting", "online", "draining", "drained", "retired"]
Declaration = dict[str, Any]  # a command, as Discord wants it


@dataclass(frozen=True)
class Listing:
    name: str
    user_id: int
    kind: str
    description: str
    example: str
    time_limit: float
    commands: Sequence[str] = ()
    seen_at: float = 0
    online: bool = False
    offered_in: Sequence[int] | None = None  # the ids of servers, or None for all
    is_shared: bool = False  # whether it logs in with the shared token
    examples: Sequence[Example] = ()
    aliases: Sequence[str] = ()
    is_starting: bool = False  # whether a process of it waits for its turn to log in

    @property
    def was_seen_today(self) -> bool:
        return self.seen_at > time.time() - DAY

    def is_offered_in(self, server_id: int | None) -> bool:
        return self.offered_in is None or server_id in self.offered_in


@dataclass(frozen=True)
class Instance:
    """One process of a bot."""

    name: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    host: str = field(default_factory=socket.gethostname)
    pid: int = field(default_factory=os.getpid)
    born_at: float = field(default_factory=lambda: psutil.Process().create_time())


@dataclass(frozen=True)
class Process:
    """What an instance said in its last heartbeat."""

    name: str
    state: State
    queued: int  # requests that wait for their turn


# Built once, since every call reads them.
LIVING = select(instances.c.id).where(instances.c.seen_at > bindparam("since"))
_PRESENT = select(instances.c.name).where(
    instances.c.chat == bindparam("chat"), instances.c.seen_at > bindparam("since")
)
_COMPUTED = {
    name: bots.c.name.in_(_PRESENT.where(instances.c.state.in_(states)))
    for name, states in [
        ("online", ["online", "draining", "drained"]),
        ("is_starting", ["waiting"]),
    ]
}
_LISTINGS = (
    select(*((_COMPUTED | dict(bots.c))[name] for name in Listing.__dataclass_fields__))
    .where(bots.c.chat == bindparam("chat"))
    .order_by(bots.c.joined_at)
)


def alive_since() -> float:
    """The value of "since" for LIVING."""
    return time.time() - SILENCE_MEANS_DEAD


class Directory:
    def __init__(self, database: Database, backend: str, chat: str) -> None:
        self._database = database
        self._backend = backend
        self._chat = chat
        self._last_heartbeat: float | None = None
        self._outage = (0.0, 0.0)  # the last long gap between this process's heartbeats

    async def join(self, listing: Listing, declarations: Sequence[Declaration] = ()) -> None:
        known = asdict(listing) | {"seen_at": time.time(), "declarations": declarations}
        known = {name: value for name, value in known.items() if name not in _COMPUTED}
        row = known | {"chat": self._chat, "joined_at": time.time()}
        await self._database.transact(lambda connection: upsert(connection, bots, row, *known))

    async def heartbeat(
        self,
        instance: Instance,
        state: State,
        offered_in: Sequence[int] | None = None,
        queued: int = 0,
    ) -> float:
        """Gives the time at which it was written."""
        row = asdict(instance) | {"chat": self._chat, "state": state, "queued": queued}
        listed = update(bots).where(bots.c.chat == self._chat, bots.c.name == instance.name)

        def record(connection: Connection) -> float:
            now = time.time()  # in an outage, this may run long after it was asked for
            upsert(connection, instances, row | {"seen_at": now}, "state", "seen_at", "queued")
            connection.execute(listed.values(seen_at=now, offered_in=offered_in))
            return now

        written_at = await self._database.transact(record)
        self._outage, self._last_heartbeat = self._last_outage(), time.time()
        return written_at

    async def leave(self, instance: Instance) -> None:
        await self._database.execute(delete(instances).where(instances.c.id == instance.id))

    async def remove_dead(self, name: str) -> None:
        """Removes this machine's dead processes at once, without waiting for missed heartbeats."""

        def remove(connection: Connection) -> None:
            local = select(instances).filter_by(name=name, host=socket.gethostname())
            dead = [row.id for row in connection.execute(local) if not _runs(row.pid, row.born_at)]
            connection.execute(delete(instances).where(instances.c.id.in_(dead)))

        await self._database.transact(remove)

    async def remove(self, name: str) -> None:
        await self._database.execute(delete(bots).filter_by(chat=self._chat, name=name))

    async def clear(self) -> None:
        for table in (bots, logins):
            await self._database.execute(delete(table).filter_by(chat=self._chat))

    async def listings(self) -> list[Listing]:
        """The team's bots, in the order in which they first joined."""

        def read(connection: Connection) -> list[Listing]:
            # Nobody could be heard while the store was away, so that silence does not count.
            (began, ended), now = self._last_outage(), time.time()
            heard_until = began if now - ended < SILENCE_MEANS_OFFLINE else now
            values = {"chat": self._chat, "since": heard_until - SILENCE_MEANS_OFFLINE}
            return [Listing(*row) for row in connection.execute(_LISTINGS, values)]

        return await self._database.read(read)

    async def processes(self) -> list[Process]:
        """Those that are alive on this backend, at any playground's address."""
        is_discord = instances.c.chat == DISCORD_API
        query = select(instances.c.name, instances.c.state, instances.c.queued).where(
            is_discord if self._backend == "discord" else ~is_discord,
            instances.c.seen_at > time.time() - SILENCE_MEANS_OFFLINE,
        )
        rows = await self._database.rows(query)
        return [Process(name, state, queued or 0) for name, state, queued in rows]

    async def running(self) -> set[str]:
        return {process.name for process in await self.processes()}

    async def declarations(self, user_id: int) -> dict[str, list[Declaration]]:
        """The commands of each bot that logs in as that user."""
        query = select(bots.c.name, bots.c.declarations).filter_by(chat=self._chat, user_id=user_id)
        return {row.name: row.declarations for row in await self._database.rows(query)}

    async def claim_login(self, user_id: int, due: Callable[[list[float], float], float]) -> float:
        """Records a log-in and gives 0, or else gives the seconds until one is due.

        `due` is given the times of the last day's log-ins, in order, and the time now.
        """
        key = {"chat": self._chat, "user_id": user_id}

        def claim(connection: Connection) -> float:
            connection.execute(delete(logins).where(logins.c.at < time.time() - DAY))
            earlier = select(logins.c.at).filter_by(**key).order_by(logins.c.at)
            times, now = list(connection.scalars(earlier)), time.time()
            if (seconds := due(times, now) - now) > 0:
                return seconds
            upsert(connection, logins, key | {"at": now})
            return 0

        return await self._database.transact(claim, lock="logins")

    async def is_anyone_draining(self) -> bool:
        values = {"chat": self._chat, "since": time.time() - SILENCE_MEANS_OFFLINE}
        draining = _PRESENT.where(instances.c.state == "draining")
        return bool(await self._database.read(lambda c: c.execute(draining, values).first()))

    async def hold(self, lease: str, instance: Instance) -> bool:
        """Takes or keeps a lease. True for only one living process at a time."""
        this = (leases.c.backend == self._backend) & (leases.c.name == lease)
        row = {"backend": self._backend, "name": lease, "owner": instance.id}

        def take(connection: Connection) -> bool:
            lapsed = delete(leases).where(this, leases.c.owner.not_in(LIVING))
            connection.execute(lapsed, {"since": alive_since()})
            upsert(connection, leases, row)
            return bool(connection.scalar(select(leases.c.owner).where(this)) == instance.id)

        return await self._database.transact(take, lock="leases")

    async def cursor(self, bot: str, shards: str) -> tuple[float, float]:
        """When the bot first started, and the time up to which it has read every message."""
        key = {"chat": self._chat, "bot": bot, "shards": shards}

        def read(connection: Connection) -> tuple[float, float]:
            upsert(connection, cursors, key | {"began_at": time.time(), "read_until": time.time()})
            row = connection.execute(select(cursors).filter_by(**key)).one()
            return row.began_at, row.read_until

        return await self._database.transact(read)

    async def advance_cursor(self, bot: str, shards: str, until: float) -> None:
        this = update(cursors).filter_by(chat=self._chat, bot=bot, shards=shards)
        await self._database.execute(this.values(read_until=until))

    def _last_outage(self) -> tuple[float, float]:
        if self._last_heartbeat and self._last_heartbeat < alive_since():
            return self._last_heartbeat, time.time()
        return self._outage


def _runs(pid: int, born_at: float) -> bool:
    try:
        process = psutil.Process(pid)
        return abs(process.create_time() - born_at) < 2 and process.status() != "zombie"
    except psutil.NoSuchProcess:
        return False
