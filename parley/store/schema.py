"""The tables. A change here needs a migration, and REVISION must then name it."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

REVISION = "0001"

metadata = MetaData()

# Keyed by the chat's address, since several playgrounds may be running on one store.
bots = Table(
    "bots",
    metadata,
    Column("chat", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("kind", String, nullable=False),
    Column("description", Text, nullable=False),
    Column("example", Text, nullable=False),
    Column("time_limit", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
)

chains = Table(
    "chains",
    metadata,
    Column("backend", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("person_id", BigInteger, nullable=False),
    Column("steps", Integer, nullable=False),
    Column("calls", Integer, nullable=False),
    Column("tokens", BigInteger, nullable=False),
    Column("ended", Text),
    Column("started_at", Double, nullable=False),
)

calls = Table(
    "calls",
    metadata,
    Column("backend", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("chain_id", String, nullable=False),
    Column("caller_id", BigInteger, nullable=False),
    Column("callee_id", BigInteger, nullable=False),
    Column("depth", Integer, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    Column("backend", String, primary_key=True),
    Column("bot", String, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("chain_id", String, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("author_id", BigInteger, nullable=False),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("follows", BigInteger),
    Column("question", Text),
    Column("status", String),
    Column("answer", Text),
    Column("transcript", JSON(none_as_null=True)),
    Column("started_at", Double, nullable=False),
    Column("finished_at", Double),
    Index("runs_by_channel", "backend", "bot", "channel_id", "message_id"),
    Index("runs_by_author", "backend", "bot", "channel_id", "author_id", "message_id"),
)

# The messages that make up each answer, so that a reply to any of them finds the run.
posts = Table(
    "posts",
    metadata,
    Column("backend", String, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("run_id", BigInteger, nullable=False),
    Index("posts_by_run", "backend", "run_id"),
)
