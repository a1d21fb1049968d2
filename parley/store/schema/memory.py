"""The tables of long-term memory."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    delete,
    insert,
    select,
    update,
)

from parley.store.schema.base import Prose, metadata

memories = Table(
    "memories",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("backend", String, nullable=False),
    Column("server_id", BigInteger, nullable=False),  # 0 for DMs
    Column("agent", String, nullable=False),
    Column("private_to", BigInteger, nullable=False),  # 0 if the whole server may hear of it
    Column("text", Prose, nullable=False),
    Column("at", Double, nullable=False),
    Column("importance", Double, nullable=False),
    Column("continues", Boolean, nullable=False),
    Column("embedded_by", String),
    Column("vector", LargeBinary),
    Index("memories_by_shelf", "backend", "server_id", "agent", "id"),
    sqlite_autoincrement=True,  # an index may still hold the id of a deleted memory
)

# The people whom a memory is about. A derived memory inherits the people of its sources.
memory_people = Table(
    "memory_people",
    metadata,
    Column("memory_id", BigInteger, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Index("memory_people_by_person", "person_id"),
)

# A row for each deletion, by which other processes know that their indexes are out of date.
memory_erasures = Table(
    "memory_erasures",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("agent", String, primary_key=True),
    Column("count", BigInteger, nullable=False),
)


def erase(connection: Connection, which: ColumnElement[bool]) -> None:
    _mark_outdated(connection, which)
    connection.execute(delete(memories).where(which))
    orphaned = ~select(memories.c.id).where(memories.c.id == memory_people.c.memory_id).exists()
    connection.execute(delete(memory_people).where(orphaned))


def rename_agent(connection: Connection, old: str, new: str) -> int:
    moved = connection.execute(update(memories).filter_by(agent=old).values(agent=new)).rowcount
    if moved:
        _mark_outdated(connection, memories.c.agent == new)
    return moved


def _mark_outdated(connection: Connection, which: ColumnElement[bool]) -> None:
    shelves = select(memories.c.backend, memories.c.server_id, memories.c.agent).where(which)
    for shelf in connection.execute(shelves.distinct()).mappings().all():
        counted = update(memory_erasures).filter_by(**shelf)
        if not connection.execute(counted.values(count=memory_erasures.c["count"] + 1)).rowcount:
            connection.execute(insert(memory_erasures).values(**shelf, count=1))


def about(person_id: int) -> ColumnElement[bool]:
    theirs = select(memory_people.c.memory_id).where(memory_people.c.person_id == person_id)
    return memories.c.id.in_(theirs)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    erase(connection, (memories.c.backend == backend) & about(person_id))
