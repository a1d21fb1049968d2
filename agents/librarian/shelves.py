"""Adds files to a server's library, and says how far each source is indexed.

It needs no Discord, so `/library` and the console both use it.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection

from agents.librarian.audience import title_of
from agents.librarian.library import Library, Source
from agents.librarian.reading import EDITION, read_file
from agents.librarian.remote.records import Progress, progress
from agents.librarian.tables import LOCK
from parley.agent import Attachment
from parley.documents.document import Unreadable
from parley.documents.reader import Reader
from parley.errors import CallFailed
from parley.store.database import Database

ADDED = f"added {EDITION}"  # the stamp of a file that was added. The file itself is not kept
MOST_ADDED = 50_000  # passages, of one server's added files
OWNERS = ("folder", "repository")  # the kinds of source that the owner names


@dataclass(frozen=True)
class Described:
    source: Source
    passages: int
    embedded: int  # of those
    check: Progress | None  # of a site or a repository

    @property
    def title(self) -> str:
        return title_of(self.source.name)

    @property
    def origin(self) -> str:
        return {"folder": "owner's folder", "file": "added"}.get(self.source.kind, self.source.kind)

    @property
    def state(self) -> str:
        source, count = self.source, self.passages
        state = f"{count:,} passage{'s' * (count != 1)}."
        if source.missing_since:
            state = "missing from the folder, so it is not searched."
        elif not (source.stamp or self.check):
            state = "waiting to be read."
        elif self.embedded < count:
            state += f" {self.embedded * 100 // count}% indexed by meaning."
        elif source.problem and not count:
            state = ""
        if self.check:
            state = f"{self.check} {state}"
        if source.kind == "file" and source.stamp != ADDED:
            state += " An earlier release read it. Add it again if it has tables or formulas."
        return f"{state} {source.problem}".strip()


@dataclass(frozen=True)
class Shelves:
    library: Library
    database: Database
    reader: Reader
    embedding_model: str

    async def add_file(self, server_id: int, file: Attachment) -> str:
        """Says what was done. Raises CallFailed, after which nothing has changed."""
        library = self.library
        try:
            entries, gaps = await read_file(file, self.reader)
        except (Unreadable, CallFailed) as why:
            raise CallFailed(f"I did not add {file.name}: {str(why).rstrip('.')}.") from None

        def add(connection: Connection) -> str:
            added = library.sources(connection, "file", shelves=[server_id])
            others = [each.id for each in added if each.name != file.name]
            sizes = library.sizes(connection, [server_id], self.embedding_model)
            if len(entries) + sum(sizes.get(id, (0, 0))[0] for id in others) > MOST_ADDED:
                raise CallFailed(
                    f"I keep up to {MOST_ADDED:,} passages for a server. Remove a file first."
                )
            id = library.enlist(connection, server_id, "file", file.name)
            library.fill(connection, id, ADDED, entries, gaps)
            verb = "Added" if len(others) == len(added) else "Replaced"
            return f"{verb} {file.name}. Everyone in this server can now ask about it. {gaps}"

        return await self.database.transact(add, LOCK)

    async def remove(self, server_id: int, id: int) -> Source | None:
        """None unless it is that server's, and was added by a moderator or in the console."""

        def remove(connection: Connection) -> Source | None:
            for source in self.library.sources(connection, shelves=[server_id]):
                if source.id == id and source.kind not in OWNERS:
                    self.library.remove(connection, [id])
                    return source
            return None

        return await self.database.transact(remove, LOCK)

    async def described(self, shelves: Collection[int]) -> tuple[str, list[Described]]:
        """A line on them all, and each source."""

        def describe(connection: Connection) -> list[Described]:
            sources = self.library.sources(connection, shelves=shelves)
            sizes = self.library.sizes(connection, shelves, self.embedding_model)
            checks = progress(connection, {source.id for source in sources})
            return [Described(s, *sizes.get(s.id, (0, 0)), checks.get(s.id)) for s in sources]

        found = await self.database.read(describe)
        summary = (
            f"Sources read: {sum(bool(each.source.stamp) for each in found):,} of {len(found):,}. "
            f"Passages that can be found by their words: {sum(e.passages for e in found):,}. "
            f"By their meaning too: {sum(each.embedded for each in found):,}."
        )
        return summary, found
