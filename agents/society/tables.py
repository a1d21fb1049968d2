"""The table of the sessions that are under way. A session's row is deleted when it ends."""

from sqlalchemy import JSON, BigInteger, Column, Connection, MetaData, String, Table, delete

from parley.store import AgentTables

metadata = MetaData()

sessions = Table(
    "society_sessions",
    metadata,
    Column("backend", String, primary_key=True),
    Column("id", BigInteger, primary_key=True),  # of the message that asked for it
    Column("chain_id", String, nullable=False),
    Column("thread_id", BigInteger, nullable=False),  # where it can be steered
    Column("person_id", BigInteger, nullable=False),
    Column("record", JSON, nullable=False),
    Column("notes", JSON, nullable=False),  # those not yet read by the instructor
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    connection.execute(delete(sessions).filter_by(backend=backend, person_id=person_id))


TABLES = AgentTables("society", metadata, forget)
