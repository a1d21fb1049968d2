"""The tables of the library: where its texts come from, and their passages."""

import time

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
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
    update,
)

from agents.librarian.answers_migration import add_saved_answers
from agents.librarian.forums_migration import add_help_forums
from agents.librarian.migrations import keep_files_to_their_servers
from agents.librarian.sites_migration import add_sites_and_repositories
from parley.store import AgentTables, Prose
from parley.store.database import begin, upsert

LOCK = "library"  # writers take turns, so that passages appear in the order of their ids
ANSWERS_LOCK = "saved answers"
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
    Column("page_id", BigInteger, index=True),  # if its source has pages
    sqlite_autoincrement=True,  # an index may still hold the id of a deleted passage
)

# The sources that are sites or repositories. remote/records.py says what the columns hold.
remotes = Table(
    "library_remotes",
    metadata,
    Column("source_id", BigInteger, primary_key=True, autoincrement=False),
    Column("address", String, nullable=False),
    Column("round", Integer, nullable=False),
    Column("revision", String, nullable=False),
    Column("checked_at", Double),
    Column("due_at", Double, nullable=False),
)

pages = Table(
    "library_pages",
    metadata,
    Column("id", Id, primary_key=True),
    Column("source_id", BigInteger, nullable=False, index=True),
    Column("address", Prose, nullable=False),
    Column("round", Integer, nullable=False),  # in which it was last visited
    Column("digest", String, nullable=False),
    Column("validators", JSON, nullable=False),
    Column("missing_since", Double),
    Column("problem", Prose, nullable=False),
    sqlite_autoincrement=True,
)

# The channels in which new posts are answered. forums.py says what the columns hold.
forums = Table(
    "library_forums",
    metadata,
    Column("backend", String, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("agent", String, nullable=False),
    Column("server_id", BigInteger, nullable=False),
    Column("role_id", BigInteger, nullable=False),
    Column("tag_id", BigInteger, nullable=False),
    Column("since", Double, nullable=False),
)

# The posts to which people were called. It has nothing about who asked, or what.
handovers = Table(
    "library_handovers",
    metadata,
    Column("backend", String, primary_key=True),
    Column("post_id", BigInteger, primary_key=True),
    Column("is_done", Boolean, nullable=False),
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

# A server's saved answers, which all of its librarians give.
answers = Table(
    "library_answers",
    metadata,
    Column("id", Id, primary_key=True),
    Column("backend", String, nullable=False),
    Column("server_id", BigInteger, nullable=False),
    Column("private_to", BigInteger),  # the channel to whose readers it is kept
    Column("author_id", BigInteger, nullable=False),  # 0 unless it is someone else's message
    Column("saver_id", BigInteger, nullable=False),
    Column("saver_name", Prose, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("embedded_by", String),
    Column("text", Prose, nullable=False),
    Column("vector", LargeBinary),
    Index("library_answers_by_server", "backend", "server_id"),
    sqlite_autoincrement=True,  # people know an answer by its id
)

# The questions that each answers.
wordings = Table(
    "library_wordings",
    metadata,
    Column("id", Id, primary_key=True),
    Column("answer_id", BigInteger, nullable=False, index=True),
    Column("author_id", BigInteger, nullable=False),  # 0 unless a member asked it so
    Column("digest", BigInteger, nullable=False, index=True),
    Column("embedded_by", String),
    Column("text", Prose, nullable=False),
    Column("vector", LargeBinary),
    sqlite_autoincrement=True,
)

# Where and when each server next gets the weekly digest of its gaps.
digests = Table(
    "library_digests",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("due_at", Double, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    _forget_messages(connection, backend, person_id)
    _forget_in_answers(connection, backend, person_id)


def _forget_in_answers(connection: Connection, backend: str, person_id: int) -> None:
    """What a moderator wrote is the server's, and only loses their name."""
    ours = select(answers.c.id).filter_by(backend=backend)
    asked = wordings.c.answer_id.in_(ours) & (wordings.c.author_id == person_id)
    of_their_messages = wordings.c.answer_id.in_(ours.filter_by(author_id=person_id))
    connection.execute(delete(wordings).where(asked | of_their_messages))
    connection.execute(delete(answers).filter_by(backend=backend, author_id=person_id))
    saved = update(answers).filter_by(backend=backend, saver_id=person_id)
    connection.execute(saved.values(saver_id=0, saver_name=""))


def _forget_messages(connection: Connection, backend: str, person_id: int) -> None:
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
    connection.execute(update(forums).filter_by(agent=old).values(agent=new))
    newer, key = sources.alias(), ("backend", "server_id", "kind", "name")
    twin = select(newer).where(newer.c.agent == new, *(newer.c[k] == sources.c[k] for k in key))
    theirs = passages.c.source_id.in_(select(sources.c.id).filter_by(agent=old))
    doubled = select(sources.c.id).where(sources.c.agent == old, twin.exists())
    for table in (passages, pages, remotes):
        connection.execute(delete(table).where(table.c.source_id.in_(doubled)))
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
    [keep_files_to_their_servers, add_saved_answers, add_sites_and_repositories, add_help_forums],
    agent_column=sources.c.agent,
    before_rename=before_rename,
)
