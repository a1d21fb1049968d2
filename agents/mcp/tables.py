"""The owner's sign-ins to MCP servers. They are the same in the playground and on Discord."""

from sqlalchemy import JSON, Column, MetaData, String, Table

from parley.store import AgentTables

metadata = MetaData()

logins = Table(
    "mcp_logins",
    metadata,
    Column("agent", String, primary_key=True),
    Column("server", String, nullable=False),  # a hash of its address, which may hold a key
    Column("client", JSON, nullable=False),
    Column("tokens", JSON, nullable=False),
)

TABLES = AgentTables("mcp", metadata, agent_column=logins.c.agent)
