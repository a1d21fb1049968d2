"""Starts the check of each site and repository when it is due."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from agents.librarian.library import Library
from agents.librarian.remote import records
from agents.librarian.remote.crawl import Crawl
from agents.librarian.remote.page_text import PageReader
from agents.librarian.remote.records import Remote
from agents.librarian.remote.repository import Repository, RepositoryCheck
from agents.librarian.remote.sites import Sites
from agents.librarian.remote.visitor import Pace, Visitor
from agents.librarian.tables import LOCK
from agents.scout.guard import Guard
from parley.agent import Venue
from parley.documents.reader import Reader
from parley.errors import CallFailed, Outage
from parley.people import Place
from parley.store.database import Database

log = logging.getLogger(__name__)

RETRY = 3600  # seconds after a failed check
MOST_AT_ONCE = 8


class RemoteSources:
    def __init__(
        self,
        library: Library,
        database: Database,
        reader: Reader,
        guard: Guard,
        repositories: Sequence[Repository],
    ) -> None:
        self._library = library
        self._database = database
        self._reader = PageReader(reader)
        self._new_visitor = partial(Visitor, guard, Pace())
        self._repositories = {(each.server, each.name): each for each in repositories}
        self._has_enlisted = False
        self._checks: dict[int, asyncio.Task[None]] = {}  # by source
        self.sites = Sites(library, database, self._new_visitor)

    async def sync(self, venue: Venue) -> None:
        """The checks go on by themselves, so a large site holds up no other."""
        if not self._has_enlisted:
            await self._database.transact(self._enlist_repositories, LOCK)
            self._has_enlisted = True
        self._checks = {id: check for id, check in self._checks.items() if not check.done()}
        if not self._checks:
            await self._reader.close()
        for remote in await self._database.read(lambda c: records.listed(c, self._library, True)):
            has_room = remote.id not in self._checks and len(self._checks) < MOST_AT_ONCE
            if has_room and await self._is_ours(remote, venue):
                self._checks[remote.id] = asyncio.create_task(self._outlast_store(remote))

    async def close(self) -> None:
        for check in self._checks.values():
            check.cancel()
        await asyncio.gather(*self._checks.values(), return_exceptions=True)
        await self._reader.close()

    async def _is_ours(self, remote: Remote, venue: Venue) -> bool:
        if remote.kind == "repository":
            is_wanted = (remote.server_id, remote.name) in self._repositories
        else:
            is_wanted = remote.server_id in venue.servers.joined()
        return is_wanted and await venue.hold("remote", Place(remote.server_id or None, 0))

    def _enlist_repositories(self, connection: Connection) -> None:
        """Each start checks them, since the owner may have just mended an entry."""
        library, named = self._library, self._repositories
        known = library.sources(connection, "repository")
        library.remove(connection, [s.id for s in known if (s.server_id, s.name) not in named])
        for each in named.values():
            records.enlist(connection, library, each.server, "repository", each.name, each.url)

    async def _outlast_store(self, remote: Remote) -> None:
        try:
            if failure := await self._check(remote):
                await self._database.transact(
                    lambda connection: records.put_off(connection, remote, RETRY, failure), LOCK
                )
        except Outage as outage:  # it is still due
            log.warning("%s", outage)

    async def _check(self, remote: Remote) -> CallFailed | None:
        made_of = remote, self._library, self._database
        try:
            if remote.kind == "repository":
                repository = self._repositories[remote.server_id, remote.name]
                await RepositoryCheck(repository, *made_of, self._reader).run()
            else:
                await Crawl(*made_of, self._new_visitor(), self._reader).run()
        except CallFailed as failure:
            log.warning("%s: %s", remote.name, getattr(failure, "__notes__", [failure])[0])
            return failure
        except Outage:
            raise
        except Exception:  # or the site would be asked again every few seconds
            log.exception("The check of %s failed", remote.name)
            return CallFailed("something went wrong on my side, and it is in my log")
        return None
