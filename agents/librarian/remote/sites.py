"""`/library site`, with which a moderator adds a documentation site."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection
from yarl import URL

from agents.librarian.library import Library
from agents.librarian.remote import records
from agents.librarian.remote.records import MOST_PAGES
from agents.librarian.remote.scope import Scope
from agents.librarian.remote.visitor import Visitor
from agents.librarian.tables import LOCK
from parley.agent import Reply
from parley.commands import Command, Invocation, Parameter
from parley.errors import CallFailed
from parley.store.database import Database

MOST_SITES = 5  # of one server


@dataclass(frozen=True)
class Sites:
    library: Library
    database: Database
    new_visitor: Callable[[], Visitor]

    def commands(self) -> list[Command]:
        address = Parameter("address", "Such as https://example.org/docs/, or a sitemap's address")
        about = "Add a documentation site, or check one again now"
        return [Command("library site", about, self._run, [address], moderators_only=True)]

    async def add(self, server_id: int, address: str) -> str:
        """Gives the source's name. Raises CallFailed, after which nothing has changed."""
        start = await self._start_of(address)
        name = Scope.around(start).name

        def enlist(connection: Connection) -> bool:
            sites = self.library.sources(connection, "site", shelves=[server_id])
            if has_room := sum(each.name != name for each in sites) < MOST_SITES:
                records.enlist(connection, self.library, server_id, "site", name, str(start))
            return has_room

        if not await self.database.transact(enlist, LOCK):
            raise CallFailed(f"I follow up to {MOST_SITES} sites. Remove one first")
        return name

    async def _run(self, call: Invocation) -> Reply:
        try:
            name = await self.add(call.place.server_id or 0, call.arguments["address"])
        except CallFailed as why:
            return Reply(f"I did not add that site: {why}.")
        return Reply(
            f"I am reading the pages under `{name}`, up to {MOST_PAGES:,} of them at one a second, "
            "and will check them daily. Everyone in this server can ask about them. "
            "`/library list` shows how far I am."
        )

    async def _start_of(self, address: str) -> URL:
        """Where it redirects to, if that is elsewhere.

        This is settled now, so that a later redirect to a status page cannot move the site.
        """
        address = address.strip("<>`\"' ")
        address = address if "://" in address else f"https://{address}"
        landing = (await self.new_visitor().follow(address)).url
        start = URL(address) if Scope.around(URL(address)).holds(landing) else landing
        return start.with_query(None).with_fragment(None)
