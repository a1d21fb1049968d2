"""Transactions on SQLite or PostgreSQL that are safe between processes and off the event loop."""

import asyncio
import importlib
import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import tenacity
from filelock import FileLock
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Row,
    Table,
    Transaction,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError, OperationalError

from parley.errors import SetupError, StoreError
from parley.optional_parts import lack_of
from parley.processes import read_line, spawn, stop
from parley.settings import Settings
from parley.store.schema import REVISION, metadata
from parley.store.thread import StoreThread

T = TypeVar("T")

SCHEMA_LOCK = "schema"
WAITS = (0.1, 0.5, 1, 2, 4, 8)  # seconds between attempts, for a server that is restarting
PASSING_FAULTS = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PROTOCOL,
)
BUSY_TIMEOUT = 30  # seconds
# Each end drops a connection whose other end has been silent for 6 seconds. By default, a host that
# was cut off in a transaction would keep its locks for two hours, and every other bot would wait.
KEEPALIVES = {"keepalives_idle": "2", "keepalives_interval": "1", "keepalives_count": "4"}
CLIENT_OPTIONS = {**KEEPALIVES, "tcp_user_timeout": "6000", "connect_timeout": "10"}
SERVER_OPTIONS = {f"tcp_{name}": value for name, value in KEEPALIVES.items()}
SERVER_OPTIONS["tcp_user_timeout"] = CLIENT_OPTIONS["tcp_user_timeout"]
# For a bot that is frozen, or is cut off behind a proxy. Workers and migrations may think longer.
LONGEST_IDLE_TRANSACTION = "20s"


def _is_outage(error: BaseException) -> bool:
    """A session that the server ended for its idleness is no OperationalError."""
    return isinstance(error, OperationalError | sqlite3.OperationalError) or (
        isinstance(error, DBAPIError) and error.connection_invalidated
    )


_RETRYING = tenacity.Retrying(
    retry=tenacity.retry_if_exception(_is_outage),
    wait=tenacity.wait_chain(*map(tenacity.wait_fixed, WAITS)),
    stop=tenacity.stop_after_attempt(len(WAITS) + 1),
    reraise=True,
)


def url_of(settings: Settings) -> URL:
    if settings.database_url:
        return make_url(settings.database_url.get_secret_value()).set(
            drivername="postgresql+psycopg"
        )
    return URL.create("sqlite", database=str(settings.data_dir / "parley.db"))


def connect(url: URL, **server_options: str) -> Engine:
    """The options are for PostgreSQL."""
    if url.drivername != "sqlite":
        return _connect_to_server(url, SERVER_OPTIONS | server_options)
    engine = create_engine(url, connect_args={"timeout": BUSY_TIMEOUT}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.isolation_level = None  # `begin` does it instead
        # Switching to WAL ignores the busy timeout, so processes take turns.
        with FileLock(Path(str(url.database)).with_suffix(".lock")):
            connection.execute("PRAGMA journal_mode = WAL").fetchall()
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA temp_store = MEMORY")  # RETURNING uses a temporary table
        connection.execute("PRAGMA secure_delete = ON")  # for /forget

    return engine


def _connect_to_server(url: URL, options: dict[str, str]) -> Engine:
    try:
        engine = create_engine(url.set(query={**CLIENT_OPTIONS, **url.query}), hide_parameters=True)
    except ImportError:
        raise SetupError(f"{lack_of('psycopg_binary')}. Install that, or unset it.") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for option in options.items():  # a pooler would refuse them in the connection string
            connection.execute("SELECT set_config(%s, %s, false)", option)
        connection.commit()

    return engine


def begin(connection: Connection, lock: str | None) -> None:
    """Without a lock, two processes that read and then write lose updates."""
    if connection.dialect.name == "sqlite":
        run_sql(connection, "BEGIN IMMEDIATE", {})
    elif lock:
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(lock.encode()))))


def run_sql(connection: Connection, sql: str, values: dict[str, Any]) -> Any:
    """For the few statements of every step, which SQLite runs faster than SQLAlchemy wraps them.

    The result has `rowcount`, `fetchone` and `fetchall`. Values get no conversion, as from JSON.
    """
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection):
        return driver.execute(sql, values)
    return connection.execute(text(sql), values)


def upsert(connection: Connection, table: Table, row: dict[str, Any], *changed: str) -> bool:
    """Inserts the row. If its key is taken, sets the `changed` columns, or else gives False."""
    return bool(connection.execute(_upsert(connection.dialect.name, table, changed), row).first())


def dialect_insert(dialect: str, table: Table) -> Any:
    """An INSERT that can say what to do about a key that is taken."""
    return importlib.import_module(f"sqlalchemy.dialects.{dialect}").insert(table)


@cache  # building a statement takes longer than running it
def _upsert(dialect: str, table: Table, changed: tuple[str, ...]) -> Any:
    insert = dialect_insert(dialect, table)
    if not changed:
        return insert.on_conflict_do_nothing().returning(*table.primary_key)
    fresh = {name: insert.excluded[name] for name in changed}
    insert = insert.on_conflict_do_update(index_elements=table.primary_key, set_=fresh)
    return insert.returning(*table.primary_key)


class Database:
    def __init__(self, settings: Settings) -> None:
        self._url = url_of(settings)
        self._folder = None if settings.database_url else settings.data_dir
        self._engine = connect(
            self._url, idle_in_transaction_session_timeout=LONGEST_IDLE_TRANSACTION
        )
        self._thread = StoreThread()
        self._connection: Connection | None = None  # used only by that thread
        self._schema_changes: list[Callable[[Connection], None]] = []

    async def open(self) -> None:
        key = f"DATA_DIR: {self._url.database}" if self._folder else "DATABASE_URL: the database"
        try:
            if self._folder:
                await asyncio.to_thread(_make_private, Path(str(self._url.database)))
            revision = await self.transact(_set_up, lock=SCHEMA_LOCK)
        except (OSError, DBAPIError, sqlite3.Error) as error:
            reason = getattr(error, "orig", None) or getattr(error, "strerror", error)
            raise SetupError(f"{key} cannot be opened: {reason}") from None
        if revision != REVISION:
            migration = await spawn("parley.store.migrate")
            assert migration.stdin
            migration.stdin.write(self._url.render_as_string(hide_password=False).encode() + b"\n")
            problem = await read_line(migration)
            await stop(migration)
            if migration.returncode:
                raise SetupError(f"{key} cannot be migrated. {problem}")

    async def close(self) -> None:
        await self._thread.close(self._disconnect)

    def change_schema(self, change: Callable[[Connection], None]) -> None:
        """The change is made before the next read or transaction. Until it succeeds, those fail."""
        self._schema_changes.append(change)

    async def transact(self, work: Callable[[Connection], T], lock: str | None = None) -> T:
        """Runs `work` in one transaction.

        Transactions that name the same lock run one at a time.
        """
        return await self.read(partial(_locked, work, lock))

    def submit(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Like `transact`, for a caller that must learn the outcome even if it is cancelled."""
        return self._thread.submit(partial(self._run, partial(_locked, work, None)))

    async def read(self, work: Callable[[Connection], T]) -> T:
        """For work that changes nothing, and so need not wait for those who write."""
        return await self._thread.submit(partial(self._run, work))

    async def execute(self, statement: Executable) -> int:
        """Gives the number of rows changed."""
        return await self.transact(lambda connection: connection.execute(statement).rowcount)

    async def rows(self, query: Executable) -> list[Row[*tuple[Any, ...]]]:
        return await self.read(lambda connection: list(connection.execute(query)))

    async def erase_log(self) -> None:
        """SQLite's write-ahead log holds deleted text until it is overwritten. This empties it."""

        def erase(connection: Connection) -> None:
            if run_sql(connection, "PRAGMA wal_checkpoint(TRUNCATE)", {}).fetchone()[0]:
                raise StoreError(f"DATA_DIR: another program keeps {self._url.database} busy")

        if self._folder:
            await self.read(erase)

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._engine.dispose()

    def _run(self, work: Callable[[Connection], T]) -> T:
        while self._schema_changes:
            self._run_with_retries(partial(_locked, self._schema_changes[0], SCHEMA_LOCK))
            self._schema_changes.pop(0)
        return self._run_with_retries(work)

    def _run_with_retries(self, work: Callable[[Connection], T]) -> T:
        try:
            # SQLite waits for a busy file by itself.
            return self._attempt(work) if self._folder else _RETRYING(lambda: self._attempt(work))
        except (DBAPIError, sqlite3.Error) as error:
            if not _is_outage(error):
                raise
            cause = getattr(error, "orig", error)
            if not self._folder:
                raise StoreError(f"DATABASE_URL: {cause}") from None
            if getattr(cause, "sqlite_errorcode", 0) & 0xFF not in PASSING_FAULTS:
                raise
            self._disconnect()  # a failed commit may have left the transaction open
            raise StoreError(f"DATA_DIR: {self._url.database}: {cause}") from None

    def _attempt(self, work: Callable[[Connection], T]) -> T:
        self._connection = self._connection or self._engine.connect()
        try:
            with self._connection.begin() as transaction:
                result = work(self._connection)
                self._commit(transaction)
        finally:
            if self._connection.invalidated:  # a failed commit leaves it in its transaction
                self._disconnect()
        return result

    def _commit(self, transaction: Transaction) -> None:
        try:
            transaction.commit()
        except DBAPIError as error:
            if self._folder or not _is_outage(error):
                raise
            # The commit may have taken effect, so the work must not be repeated.
            raise StoreError(f"DATABASE_URL: {error.orig}") from None


def _make_private(path: Path) -> None:
    """Closes the store to the machine's other users. SQLite gives a new log the same rights."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    for file in (Path(f"{path}{ending}") for ending in ("", "-wal", "-shm")):
        with suppress(OSError):  # there is no log, or the disk keeps no rights
            status = file.stat()
            if os.name == "posix" and status.st_uid == os.geteuid() and status.st_mode & 0o077:
                file.chmod(status.st_mode & 0o700)


def _locked(work: Callable[[Connection], T], lock: str | None, connection: Connection) -> T:
    begin(connection, lock)
    return work(connection)


def _set_up(connection: Connection) -> str | None:
    """The store's revision. An empty store is given today's tables, which needs no Alembic."""
    if not inspect(connection).has_table("alembic_version"):
        metadata.create_all(connection)
        connection.execute(
            text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
        )
        connection.execute(text("INSERT INTO alembic_version VALUES (:now)"), {"now": REVISION})
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
