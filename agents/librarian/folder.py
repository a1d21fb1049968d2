"""Keeps the library in step with the owner's folder."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from stat import S_ISREG
from typing import NamedTuple

from sqlalchemy import Connection

from agents.librarian.audience import server_of
from agents.librarian.library import WAITING, Library, Source
from agents.librarian.reading import EDITION, read_file
from agents.librarian.tables import LOCK
from parley.agent import Attachment
from parley.documents.document import Unreadable
from parley.documents.reader import Reader
from parley.store.database import Database
from parley.store.directory import DAY
from parley.text import clean

log = logging.getLogger(__name__)

MOST_FILES = 20_000
LISTED_AT_ONCE = 100  # files in one transaction, for which the other bots may have to wait
SCANNING_SHARE = 0.05  # of the time, at most, so a huge folder is looked at less often
HIDDEN = (".", "~$")  # the second is how Office names its lock files
KEPT_DAYS = 7  # for which the files of a missing or empty folder stay indexed, in case it returns
REFUSED = "refused"  # a stamp that no file has, so that it is tried again at the next start


class Found(NamedTuple):
    path: Path
    stamp: str  # changes when the file does, or the way in which files are read
    size: int


class Folder:
    def __init__(
        self, path: Path | None, library: Library, database: Database, reader: Reader
    ) -> None:
        """With no path, the files of an earlier folder are removed."""
        self._path = path
        self._library = library
        self._database = database
        self._reader = reader
        self._files: dict[str, Found] | None = None
        self._next_scan = 0.0
        self._next_review = math.inf  # when to sync again, even if the scan finds no change

    async def servers(self) -> set[int]:
        """The values of `server_id` that its files will have, without reading any."""
        files = _scan(self._path) if self._path else ()
        return await asyncio.to_thread(lambda: {server_of(name) for name, _ in files})

    async def sync(self) -> None:
        """Each file is stored in one transaction, so after a kill only the others are read."""
        if (began := time.monotonic()) < self._next_scan:
            return
        folder, library = self._path, self._library
        files = await asyncio.to_thread(lambda: dict(_scan(folder)) if folder else {})
        self._next_scan = began + (time.monotonic() - began) / SCANNING_SHARE
        if files == self._files and time.time() < self._next_review:
            return
        known = await self._database.read(lambda c: library.sources(c, "folder"))
        await self._see_to_absent([each for each in known if each.name not in files], files)
        stamps = {source.name: source.stamp for source in known}
        changed = [name for name, found in files.items() if stamps.get(name) != found.stamp]
        for start in range(0, len(changed), LISTED_AT_ONCE):
            some = changed[start : start + LISTED_AT_ONCE]
            await self._database.transact(partial(self._enlist, some), LOCK)
        back = [each for each in known if each.missing_since and each.name in files]
        await self._set_missing(back, None)
        for source in await self._database.read(lambda c: library.sources(c, "folder")):
            if source.stamp == WAITING and source.name in files:
                await self._read(source, files[source.name])
        self._files = files

    async def _see_to_absent(self, absent: list[Source], files: Collection[str]) -> None:
        """A file that went with its whole folder may be on a disk that is away for the moment."""
        now, keeping = time.time(), KEPT_DAYS * DAY
        filled = {folder for name in files for folder in PurePosixPath(name).parents}
        away, self._next_review = [], math.inf
        for source in absent:
            is_away = source.missing_since or PurePosixPath(source.name).parent not in filled
            if self._path and is_away and (expiry := (source.missing_since or now) + keeping) > now:
                away.append(source)
                self._next_review = min(self._next_review, expiry)
            else:
                await self._database.transact(partial(self._library.remove, ids=[source.id]), LOCK)
        newly = [source for source in away if not source.missing_since]
        await self._set_missing(newly, now)
        if self._path and (told := away if self._files is None else newly):
            log.warning(
                "%s is missing or empty, or lacks whole subfolders. Files that are not searched "
                "until they are back: %d. Their index is kept for %d days.",
                self._path,
                len(told),
                KEPT_DAYS,
            )

    async def _set_missing(self, sources: list[Source], since: float | None) -> None:
        if ids := [source.id for source in sources]:
            await self._database.transact(lambda c: self._library.set_missing(c, ids, since), LOCK)

    def _enlist(self, names: list[str], connection: Connection) -> None:
        for name in names:
            self._library.enlist(connection, server_of(name), "folder", name)

    async def _read(self, source: Source, found: Found) -> None:
        path, stamp, size = found
        read = partial(asyncio.to_thread, path.read_bytes)
        try:
            entries, problem = await read_file(Attachment(source.name, size, read), self._reader)
        except Unreadable as why:
            entries, problem = [], f"I did not read it: {why}."
        except FileNotFoundError:  # it went after the scan. The next one decides what that means
            self._next_review = 0
            return
        except OSError as error:
            entries, problem, stamp = [], f"I did not read it: {error.strerror}.", REFUSED
        if problem:
            log.warning("%s: %s", path, problem)
        await self._database.transact(
            lambda connection: self._library.fill(connection, source.id, stamp, entries, problem),
            LOCK,
        )


def _scan(folder: Path) -> Iterator[tuple[str, Found]]:
    """Each file, by its path within the folder."""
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
                name = clean(path.relative_to(folder).as_posix())
                stamp = f"{status.st_mtime_ns} {status.st_size} {EDITION}"
                yield name, Found(path, stamp, status.st_size)
