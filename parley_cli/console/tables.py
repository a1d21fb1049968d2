"""The console's own tables. They hold nothing that a member wrote."""

from sqlalchemy import Column, Double, Integer, MetaData, String, Table

from parley.store import AgentTables, Prose

metadata = MetaData()

keys = Table(
    "console_keys",
    metadata,
    Column("digest", String, primary_key=True),  # so that a copy of the store opens nothing
    Column("kind", String, nullable=False),
    Column("expires_at", Double, nullable=False),
)

changes = Table(
    "console_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("made_at", Double, nullable=False),
    Column("text", Prose, nullable=False),
)

TABLES = AgentTables("console", metadata)
