"""The tables of the farmers: what they understand, their skills and their tasks."""

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    delete,
    update,
)

from parley.store import AgentTables, Prose

metadata = MetaData()

stages = Table(
    "farm_stages",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("stage", Integer, nullable=False),
)

skills = Table(
    "farm_skills",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("name", Prose, primary_key=True),
    Column("description", Prose, nullable=False),  # in the teacher's words
    Column("plan", Prose, nullable=False),
    Column("parameters", Prose, nullable=False),  # JSON
    Column("teacher_id", BigInteger),
)

# A task that has ended stays for a while, as the record of its result.
tasks = Table(
    "farm_tasks",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("farmer", String, nullable=False),
    Column("person_id", BigInteger, nullable=False),
    Column("state", String, nullable=False),
    Column("task", Prose, nullable=False),  # JSON
    Index("farm_tasks_in_hand", "backend", "farmer", "state"),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """Deletes a person's tasks, and their words and id from the skills that they taught.

    The plans of those skills stay, because other skills may use them.
    """
    connection.execute(delete(tasks).filter_by(backend=backend, person_id=person_id))
    taught = update(skills).filter_by(backend=backend, teacher_id=person_id)
    connection.execute(taught.values(description="", teacher_id=None))


TABLES = AgentTables("louise", metadata, forget)
