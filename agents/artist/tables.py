"""How many pictures each person has had today."""

from sqlalchemy import BigInteger, Column, Connection, Integer, MetaData, String, Table, delete

from parley.store import AgentTables
from parley.store.usage import today

metadata = MetaData()

counts = Table(
    "artist_counts",
    metadata,
    Column("backend", String, primary_key=True),
    Column("agent", String, primary_key=True),
    Column("day", String, primary_key=True),  # in UTC
    Column("person_id", BigInteger, primary_key=True),
    Column("pictures", Integer, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """Today's count stays, so that nobody can reset their cap."""
    theirs = delete(counts).filter_by(backend=backend, person_id=person_id)
    connection.execute(theirs.where(counts.c.day < today()))


TABLES = AgentTables("artist", metadata, forget, agent_column=counts.c.agent)
