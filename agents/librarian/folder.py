"""Keeps the library in step with the owner's folder."""

import asyncio
import logging
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from stat import S_ISREG

from sqlalchemy import Connection

from agents.librarian.library import EVERY_SERVER, Library, Source
from agents.librarian.reading import read_file
from agents.librarian.tables import LOCK
from parley.agent import Attachment
from parley.documents.document import Unreadable
from parley.documents.reader import Reader
from parley.store.database import Database

log = logging.getLogger(__name__)

MOST_FILES = 20_000
HIDDEN = (".", "~$")  # the second is how Office names its lock files
SERVERS_OWN = re.compile(r"([1-9]\d{14,18})/")  # a subfolder that is named with a server's id
REFUSED = "refused"  # a stamp that no file has, so that it is tried again at the next start


class Folder:
    def __init__(
        self, path: Path | None, library: Library, database: Database, reader: Reader
    ) -> None:
        """With no path, the files of an earlier folder are removed."""
        self._path = path
        self._library = library
        self._database = database
        self._reader = reader
        self._files: dict[str, tuple[str, int]] | None = None

    async def sync(self) -> None:
        """Each file is stored in one transaction, so after a kill only the others are read."""
        folder = self._path
        files = await asyncio.to_thread(lambda: dict(_scan(folder)) if folder else {})
        if files == self._files:
            return
        for source in await self._database.transact(partial(self._compare, files), LOCK):
            await self._read(source, *files[source.name])
        self._files = files

    def _compare(self, files: dict[str, tuple[str, int]], connection: Connection) -> list[Source]:
        """Removes the files that are gone, and gives those that are new or changed."""
        library = self._library
        known = {source.name: source for source in library.sources(connection, "folder")}
        library.remove(connection, [each.id for name, each in known.items() if name not in files])
        for name, (stamp, _) in files.items():
            if name not in known or known[name].stamp != stamp:
                own = SERVERS_OWN.match(name)
                library.enlist(connection, int(own[1]) if own else EVERY_SERVER, "folder", name)
        return [source for source in library.sources(connection, "folder") if not source.stamp]

    async def _read(self, source: Source, stamp: str, size: int) -> None:
        assert self._path
        read = partial(asyncio.to_thread, (self._path / source.name).read_bytes)
        try:
            entries, problem = await read_file(Attachment(source.name, size, read), self._reader)
        except Unreadable as why:
            entries, problem = [], f"I did not read it: {why}."
        except OSError as error:
            entries, problem, stamp = [], f"I did not read it: {error.strerror}.", REFUSED
        if problem:
            log.warning("%s: %s", self._path / source.name, problem)
        await self._database.transact(
            lambda connection: self._library.fill(connection, source.id, stamp, entries, problem),
            LOCK,
        )


def title_of(name: str) -> str:
    """A file's path within the folder, less the id of its server."""
    return name[own.end() :] if (own := SERVERS_OWN.match(name)) else name


def _scan(folder: Path) -> Iterator[tuple[str, tuple[str, int]]]:
    """Each file's path within the folder, with a stamp that changes when it does, and its size."""
    count = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(HIDDEN))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(HIDDEN)):
            try:
                status = path.stat()
            except OSError:  # it was deleted just now, or is a link to nothing
                continue
            if (count := count + 1) > MOST_FILES:
                log.warning("%s has over %d files. The rest are left out.", folder, MOST_FILES)
                return
            if S_ISREG(status.st_mode):
                name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
                yield name, (f"{status.st_mtime_ns} {status.st_size}", status.st_size)
