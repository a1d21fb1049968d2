"""The other agent's ids for each person's conversation with it."""

from sqlalchemy import BigInteger, Column, Connection, Double, MetaData, String, Table, delete

from parley.store import AgentTables, Prose

metadata = MetaData()

conversations = Table(
    "a2a_conversations",
    metadata,
    Column("backend", String, primary_key=True),
    Column("agent", String, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("context_id", Prose, nullable=False),
    # These three are empty unless a task waits for the person's answer.
    Column("task_id", Prose, nullable=False),
    Column("question", String, nullable=False),  # a hash
    Column("chain_id", String, nullable=False),  # of the request in which it was asked
    Column("kept_until", Double, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    connection.execute(delete(conversations).filter_by(backend=backend, person_id=person_id))


TABLES = AgentTables("a2a", metadata, forget, agent_column=conversations.c.agent)
