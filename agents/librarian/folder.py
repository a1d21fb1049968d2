"""Keeps the library in step with the owner's folder."""

import asyncio
import logging
import os
import re
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from stat import S_ISREG

from sqlalchemy import Connection

from agents.librarian.library import EVERY_SERVER, WAITING, Library, Source
from agents.librarian.reading import read_file
from agents.librarian.tables import LOCK
from parley.agent import Attachment
from parley.documents.document import Unreadable
from parley.documents.reader import Reader
from parley.store.database import Database

log = logging.getLogger(__name__)

MOST_FILES = 20_000
LISTED_AT_ONCE = 100  # files in one transaction, for which the other bots may have to wait
SCANNING_SHARE = 0.05  # of the time, at most, so a huge folder is looked at less often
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
        self._next_scan = 0.0

    async def sync(self) -> None:
        """Each file is stored in one transaction, so after a kill only the others are read."""
        if (began := time.monotonic()) < self._next_scan:
            return
        folder, library = self._path, self._library
        files = await asyncio.to_thread(lambda: dict(_scan(folder)) if folder else {})
        self._next_scan = began + (time.monotonic() - began) / SCANNING_SHARE
        if files == self._files:
            return
        known = await self._database.read(lambda c: library.sources(c, "folder"))
        for source in known:
            if source.name not in files:
                await self._database.transact(partial(library.remove, ids=[source.id]), LOCK)
        stamps = {source.name: source.stamp for source in known}
        changed = [name for name, (stamp, _) in files.items() if stamps.get(name) != stamp]
        for start in range(0, len(changed), LISTED_AT_ONCE):
            some = changed[start : start + LISTED_AT_ONCE]
            await self._database.transact(partial(self._enlist, some), LOCK)
        for source in await self._database.read(lambda c: library.sources(c, "folder")):
            if source.stamp == WAITING and source.name in files:
                await self._read(source, *files[source.name])
        self._files = files

    def _enlist(self, names: list[str], connection: Connection) -> None:
        for name in names:
            own = SERVERS_OWN.match(name)
            self._library.enlist(connection, int(own[1]) if own else EVERY_SERVER, "folder", name)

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
