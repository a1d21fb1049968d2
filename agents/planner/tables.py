"""The tables of reminders and jobs, of people's time zones, and of orders that wait for one."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    delete,
    update,
)

from agents.planner.drafts_migration import keep_several_drafts
from agents.planner.migrations import keep_failures
from parley.store import AgentTables, Prose

metadata = MetaData()

plans = Table(
    "planner_plans",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("backend", String, nullable=False),
    Column("agent", String, nullable=False),
    Column("person_id", BigInteger, nullable=False, index=True),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("private_to", BigInteger),
    Column("text", Prose, nullable=False),
    Column("callee", String, nullable=False),  # the agent that a job asks. Empty for a reminder
    Column("rule", String, nullable=False),  # see rules.py. Empty if it happens once
    Column("zone", String, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("tried_at", Double),  # when this occurrence was first sent. It may have arrived
    Column("failure", Prose),  # why it reached neither its channel nor its person. It is then over
    Index("planner_plans_by_time", "backend", "agent", "due_at"),
    sqlite_autoincrement=True,  # an old Cancel button must never name a new plan
)

people = Table(
    "planner_people",
    metadata,
    Column("backend", String, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("zone", String, nullable=False),
)

drafts = Table(
    "planner_drafts",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("backend", String, nullable=False),
    Column("person_id", BigInteger, nullable=False, index=True),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("private_to", BigInteger),
    Column("written_out", Prose, nullable=False),
    Column("asked_at", Double, nullable=False),
    Column("asked_in", BigInteger, nullable=False),
    Column("is_relayed", Boolean, nullable=False),
    Column("replaces", BigInteger),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    for table in (plans, people, drafts):
        connection.execute(delete(table).filter_by(backend=backend, person_id=person_id))


def rename_callee(connection: Connection, old: str, new: str) -> None:
    connection.execute(update(plans).filter_by(callee=old).values(callee=new))


TABLES = AgentTables(
    "planner",
    metadata,
    forget,
    [keep_failures, keep_several_drafts],
    agent_column=plans.c.agent,
    before_rename=rename_callee,
)
