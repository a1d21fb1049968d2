"""The owner's sign-ins to MCP servers. They are the same in the playground and on Discord."""

from sqlalchemy import JSON, Column, Double, MetaData, String, Table

from agents.mcp.migrations import note_renewals
from parley.store import AgentTables

metadata = MetaData()

logins = Table(
    "mcp_logins",
    metadata,
    Column("agent", String, primary_key=True),
    Column("server", String, nullable=False),  # a hash of its address, which may hold a key
    Column("client", JSON, nullable=False),
    Column("tokens", JSON, nullable=False),
    Column("renewing_until", Double),  # when the turn of the process that renews it lapses
)

TABLES = AgentTables("mcp", metadata, migrations=[note_renewals], agent_column=logins.c.agent)
