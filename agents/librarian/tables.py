"""The tables of the library: where its texts come from, and their passages."""

import time

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    delete,
    func,
    insert,
    select,
)

from agents.librarian.migrations import keep_files_to_their_servers
from parley.store import AgentTables, Prose
from parley.store.database import begin, upsert

LOCK = "library"  # writers take turns, so that passages appear in the order of their ids
Id = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

sources = Table(
    "library_sources",
    metadata,
    Column("id", Id, primary_key=True),
    Column("backend", String, nullable=False),
    Column("agent", String, nullable=False),
    Column("server_id", BigInteger, nullable=False),  # 0 for the folder's general files
    Column("kind", String, nullable=False),
    Column("name", Prose, nullable=False),
    Column("channel_id", BigInteger, nullable=False),  # 0 for a file
    Column("stamp", String, nullable=False),  # of what was last read. Empty while it waits
    Column("problem", Prose, nullable=False),
    Column("missing_since", Double),  # while the folder that had the file is missing or empty
    Index("library_sources_by_name", "backend", "agent", "server_id", "kind", "name", unique=True),
    sqlite_autoincrement=True,
)

passages = Table(
    "library_passages",
    metadata,
    Column("id", Id, primary_key=True),
    Column("source_id", BigInteger, nullable=False, index=True),
    Column("author_id", BigInteger, nullable=False, index=True),  # 0 unless it is a message
    Column("place", Prose, nullable=False),
    Column("link", String, nullable=False),
    Column("text", Prose, nullable=False),
    Column("embedded_by", String),
    Column("vector", LargeBinary),
    sqlite_autoincrement=True,  # an index may still hold the id of a deleted passage
)

# Without it, a person's messages would be back at the next reading of their channel.
forgotten = Table(
    "library_forgotten",
    metadata,
    Column("backend", String, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("at", Double, nullable=False),
)

# The server that gets the folder's general files, unless the owner names others.
homes = Table(
    "library_homes",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    if connection.dialect.name != "sqlite":  # there, the transaction already holds the only lock
        begin(connection, LOCK)
    ours = passages.c.source_id.in_(select(sources.c.id).filter_by(backend=backend))
    theirs = delete(passages).where(ours, passages.c.author_id == person_id)
    channels = select(sources.c.id).filter_by(backend=backend).where(sources.c.channel_id > 0)
    connection.execute(theirs)
    if connection.scalar(channels.limit(1)):
        row = {"backend": backend, "person_id": person_id, "at": time.time()}
        upsert(connection, forgotten, row, "at")


def before_rename(connection: Connection, old: str, new: str) -> None:
    """Where both names have a source, the newer reading stays.

    The other passages get new ids, by which a running librarian finds them, and keep their vectors.
    """
    if connection.dialect.name != "sqlite":
        begin(connection, LOCK)
    newer, key = sources.alias(), ("backend", "server_id", "kind", "name")
    twin = select(newer).where(newer.c.agent == new, *(newer.c[k] == sources.c[k] for k in key))
    theirs = passages.c.source_id.in_(select(sources.c.id).filter_by(agent=old))
    doubled = select(sources.c.id).where(sources.c.agent == old, twin.exists())
    connection.execute(delete(passages).where(passages.c.source_id.in_(doubled)))
    connection.execute(delete(sources).where(sources.c.id.in_(doubled)))
    last = connection.scalar(select(func.max(passages.c.id))) or 0
    columns = [column for column in passages.c if column.name != "id"]
    copies = select(*columns).where(theirs).order_by(passages.c.id)
    connection.execute(insert(passages).from_select(columns, copies))
    connection.execute(delete(passages).where(theirs, passages.c.id <= last))


TABLES = AgentTables(
    "librarian",
    metadata,
    forget,
    [keep_files_to_their_servers],
    agent_column=sources.c.agent,
    before_rename=before_rename,
)
