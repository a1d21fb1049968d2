"""The tables of Host's polls, whose texts and votes stay in Discord, and of orders that wait."""

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    delete,
)

from parley.store import AgentTables, Prose

metadata = MetaData()

polls = Table(
    "host_polls",
    metadata,
    Column("backend", String, primary_key=True),
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("agent", String, nullable=False),
    Column("round_id", BigInteger, nullable=False, index=True),  # of its quiz's first poll
    Column("person_id", BigInteger, nullable=False),
    Column("server_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("right_answer", Integer),  # its index. Only a quiz has one
    Column("closes_at", Double, nullable=False),
    Column("due_at", Double),  # when to try to post its results. Empty once they are posted
    Column("tried_at", Double),  # the first attempt, which may have posted them
    Index("host_polls_by_time", "backend", "agent", "due_at"),
)

drafts = Table(  # a person's one order that waits for their time zone
    "host_drafts",
    metadata,
    Column("backend", String, primary_key=True),
    Column("person_id", BigInteger, primary_key=True, autoincrement=False),
    Column("server_id", BigInteger, nullable=False),
    Column("private_to", BigInteger),
    Column("written_out", Prose, nullable=False),
    Column("asked_at", Double, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    for table in (polls, drafts):
        connection.execute(delete(table).filter_by(backend=backend, person_id=person_id))


TABLES = AgentTables("host", metadata, forget, agent_column=polls.c.agent)
