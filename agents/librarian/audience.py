"""Which servers get the files of the owner's folder."""

import logging
import re
from collections.abc import Sequence

from sqlalchemy import Connection, select

from agents.librarian.tables import homes
from parley.agent import Servers
from parley.people import Place
from parley.store.database import Database, upsert

log = logging.getLogger(__name__)

GENERAL = 0  # in place of a server's id, for the files of the folder that no subfolder assigns
SERVER_ID = re.compile(r"(?<!\d)[1-9]\d{14,}")
LARGEST_ID = 2**63 - 1


def server_of(name: str) -> int:
    """The first id in the names of a file's subfolders. A mistyped id gives it to nobody."""
    found = SERVER_ID.search(name.rpartition("/")[0])
    return min(int(found[0]), LARGEST_ID) if found else GENERAL


def title_of(name: str) -> str:
    """A file's path within the folder, less the id of its server."""
    folders, _, file = name.rpartition("/")
    if not SERVER_ID.search(folders):
        return name
    parts = (part.strip(" -_()[]") for part in SERVER_ID.sub("", folders, count=1).split("/"))
    return "/".join([*filter(None, parts), file])


class Audience:
    """The servers that get the general files: those that the owner names, or else one.

    That one is the first of the owner's that the bot joined. It is chosen once, so that the files
    do not pass to another server when the bot leaves it.
    """

    def __init__(self, named: Sequence[int] | None, backend: str, database: Database) -> None:
        """`named` is empty for all servers, and None if the owner has not said."""
        self._named = named
        self._backend = backend
        self._database = database
        self._is_told = False

    async def ids(self, servers: Servers | None = None) -> Sequence[int] | None:
        """None for every server. Without `servers`, no choice is made."""
        if self._named is not None:
            return self._named or None
        home = await self._database.read(self._home)
        if not home and servers and (first := await anext(servers.owners(), None)):
            row = {"backend": self._backend, "server_id": first}
            await self._database.transact(lambda connection: upsert(connection, homes, row))
            home = await self._database.read(self._home)
        return [home] if home else []

    async def shelves(
        self, place: Place, person_id: int, servers: Servers | None = None
    ) -> list[int]:
        """The values of `server_id` of the sources that may be searched there."""
        ids = await self.ids(servers)
        if place.server_id:
            is_among = ids is None or place.server_id in ids
            return [place.server_id, GENERAL] if is_among else [place.server_id]
        for id in ids or ():
            if servers and await servers.has_member(id, person_id):
                return [GENERAL]
        return [GENERAL] if ids is None else []

    async def warn_of_the_rest(self, servers: Servers) -> None:
        """Tells the owner once if the bot is in servers that the default leaves out."""
        if self._named is not None or self._is_told:
            return
        self._is_told, home = True, await self.ids(servers) or []
        if others := [id for id in servers.joined() if id not in home]:
            log.warning(
                "The library folder's files are for %s only, and not for %s. To name their "
                "servers, give Librarian's entry `servers: %s` or `servers: all`.",
                f"server {home[0]}" if home else "your own first server",
                ", ".join(map(str, others[:5])),
                [*home, *others[:5]],
            )

    def _home(self, connection: Connection) -> int:
        return connection.scalar(select(homes.c.server_id).filter_by(backend=self._backend)) or 0
