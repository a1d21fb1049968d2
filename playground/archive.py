"""Keeps the playground's history across restarts, and its files out of memory."""

import asyncio
import json
import logging
import os
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from playground.records import (
    Attachment,
    Channel,
    Event,
    Message,
    Overwrite,
    Poll,
    ScheduledEvent,
    Tag,
    User,
)

log = logging.getLogger(__name__)

FORMAT = 2
TABLES = ("users", "channels", "messages", "events", "files")

Kept = tuple[list[User], list[Channel], list[Message], list[ScheduledEvent]]


class ArchiveError(Exception):
    pass


class Archive:
    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept after closing."""
        self._path = path
        self._thread = ThreadPoolExecutor(1, "archive")

    async def open(self) -> Kept:
        try:
            return await asyncio.wrap_future(self._thread.submit(self._load))
        except (sqlite3.DatabaseError, OSError) as error:
            raise ArchiveError(f"{self._path} cannot be opened: {error}") from None

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._database.close))
        self._thread.shutdown()

    def record(self, event: Event) -> None:
        if event.message and not event.message.is_ephemeral:
            self._save("messages", event.message, event.name == "MESSAGE_DELETE")
        elif event.scheduled:
            self._save("events", event.scheduled)
        elif event.name.startswith("GUILD_MEMBER") and event.user:
            self._save("users", event.user)
        elif event.name.startswith(("CHANNEL", "THREAD")) and event.channel:
            self._save("channels", event.channel, event.name.endswith("DELETE"))
        if event.name == "MESSAGE_DELETE" and event.message:
            for attachment in event.message.attachments:
                self._run("DELETE FROM files WHERE id = ?", attachment.id)

    def keep_file(self, id: int, data: bytes) -> None:
        self._run("INSERT INTO files VALUES (?, ?)", id, data)

    def copy_file(self, id: int, copy_id: int) -> None:
        self._run("INSERT INTO files SELECT ?, data FROM files WHERE id = ?", copy_id, id)

    async def read_file(self, id: int) -> bytes | None:
        rows = await asyncio.wrap_future(self._run("SELECT data FROM files WHERE id = ?", id))
        return bytes(rows[0][0]) if rows else None

    def _save(
        self, table: str, record: User | Channel | Message | ScheduledEvent, deleted: bool = False
    ) -> None:
        if deleted:
            self._run(f"DELETE FROM {table} WHERE id = ?", record.id)
        elif self._path:
            self._run(f"REPLACE INTO {table} VALUES (?, ?)", record.id, json.dumps(asdict(record)))

    def _run(self, statement: str, *values: object) -> Future[list[Any]]:
        def run() -> list[Any]:
            try:
                return self._database.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                log.error("The playground's history could not be kept: %s", error)
                return []

        return self._thread.submit(run)

    def _load(self) -> Kept:
        if self._path:
            _make_private(self._path)
        self._database = database = sqlite3.connect(self._path or "", isolation_level=None)
        if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise ArchiveError(f"{self._path} was written by a newer Parley")
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            f"PRAGMA user_version = {FORMAT};"
            + "".join(
                f"CREATE TABLE IF NOT EXISTS {t} (id INTEGER PRIMARY KEY, data);" for t in TABLES
            )
        )
        users, channels, messages, events = (
            [json.loads(data) for (data,) in database.execute(f"SELECT data FROM {t} ORDER BY id")]
            for t in TABLES[:4]
        )
        for channel in channels:
            channel["overwrites"] = [Overwrite(**fields) for fields in channel["overwrites"]]
            channel["tags"] = [Tag(**fields) for fields in channel.get("tags", [])]
        for message in messages:
            message["attachments"] = [Attachment(**fields) for fields in message["attachments"]]
            message["poll"] = message.get("poll") and Poll(**message["poll"])
        return (
            [User(**fields) for fields in users],
            [Channel(**fields) for fields in channels],
            [Message(**fields) for fields in messages],
            [ScheduledEvent(**fields) for fields in events],
        )


def _make_private(path: Path) -> None:
    """The file has every conversation, DMs included."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)
    for file in (Path(f"{path}{ending}") for ending in ("", "-wal", "-shm")):
        with suppress(OSError):  # there is no log, or the disk keeps no rights
            if os.name == "posix" and (status := file.stat()).st_uid == os.geteuid():
                file.chmod(status.st_mode & 0o700)
