"""Transactions on SQLite that are safe between processes and stay off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Executable, Row, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from parley.errors import SetupError
from parley.processes import read_line, spawn
from parley.store.schema import REVISION

T = TypeVar("T")


def connect(path: Path) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 30})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None
        # Switching to WAL ignores the busy timeout, so processes take turns.
        with FileLock(path.with_suffix(".lock")):
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
        connection.execute("PRAGMA synchronous = NORMAL")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # With a deferred BEGIN, two processes that read and then write lose updates.
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = connect(path)
        self._thread = ThreadPoolExecutor(1, "store")

    async def open(self) -> None:
        try:
            await asyncio.to_thread(self._path.parent.mkdir, parents=True, exist_ok=True)
            revision = await self.transact(_revision)
        except (OSError, DBAPIError) as error:
            reason = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise SetupError(f"DATA_DIR: {self._path} cannot be opened: {reason}") from None
        if revision != REVISION:
            migration = await spawn("parley.store.migrate", str(self._path))
            problem = await read_line(migration)
            await migration.communicate(b"")
            if migration.returncode:
                raise SetupError(f"DATA_DIR: {self._path} cannot be migrated. {problem}")

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._engine.dispose))
        self._thread.shutdown()

    async def transact(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        return await asyncio.wrap_future(self._thread.submit(run))

    async def execute(self, statement: Executable) -> None:
        await self.transact(lambda connection: connection.execute(statement).close())

    async def rows(self, statement: Executable) -> list[Row[*tuple[Any, ...]]]:
        return await self.transact(lambda connection: list(connection.execute(statement)))


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
