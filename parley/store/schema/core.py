"""The tables of the team itself: who is running, what was asked, and what it cost."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    String,
    Table,
    delete,
    select,
    tuple_,
    update,
)

from parley.store.schema.base import Prose, metadata

# The values of `backend`. `chat` is an address, since several playgrounds may run on one store.
BACKENDS = ("discord", "playground")

bots = Table(
    "bots",
    metadata,
    Column("chat", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("kind", String, nullable=False),
    Column("description", Prose, nullable=False),
    Column("example", Prose, nullable=False),
    Column("time_limit", Double, nullable=False),
    Column("commands", JSON, nullable=False),
    Column("joined_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("offered_in", JSON),  # the ids of servers, or null for all
    Column("declarations", JSON, nullable=False),  # its commands, as Discord wants them
    Column("is_shared", Boolean, nullable=False),  # whether it logs in with the shared token
    Column("examples", JSON, nullable=False, server_default="[]"),
    Column("aliases", JSON, nullable=False, server_default="[]"),
)

# When each shared token logged in to the gateway during the last day, or is about to.
logins = Table(
    "logins",
    metadata,
    Column("chat", String, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("at", Double, primary_key=True),
)

# One row for each running process of a bot.
instances = Table(
    "instances",
    metadata,
    Column("id", String, primary_key=True),
    Column("chat", String, nullable=False),
    Column("name", String, nullable=False),
    Column("host", String, nullable=False),
    Column("pid", Integer, nullable=False),
    Column("born_at", Double, nullable=False),
    Column("state", String, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("queued", Integer),  # requests that wait for their turn
)

leases = Table(
    "leases",
    metadata,
    Column("backend", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("owner", String, nullable=False),
)

# The time up to which each bot has read every message, so that a restart knows where to begin.
cursors = Table(
    "cursors",
    metadata,
    Column("chat", String, primary_key=True),
    Column("bot", String, primary_key=True),
    Column("shards", String, primary_key=True),
    Column("began_at", Double, nullable=False),
    Column("read_until", Double, nullable=False),
)

chains = Table(
    "chains",
    metadata,
    Column("backend", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("person_id", BigInteger, nullable=False),
    Column("person", JSON, nullable=False),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("steps", Integer, nullable=False),
    Column("calls", Integer, nullable=False),
    Column("tokens", BigInteger, nullable=False),
    Column("cost", BigInteger, nullable=False),
    Column("ended", Prose),
    Column("started_at", Double, nullable=False),
    Index("chains_by_person", "backend", "person_id", "started_at"),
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
    Column("caller", String, nullable=False),  # the names tell apart agents that share an id
    Column("callee", String, nullable=False),
)

# What a usage report reads. An index has it all, so that the long rows need not be touched.
_REPORTED = ("depth", "bot", "status", "finished_at", "server_id", "chain_id")

runs = Table(
    "runs",
    metadata,
    Column("backend", String, primary_key=True),
    Column("bot", String, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("chat", String, nullable=False),
    Column("chain_id", String, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("sender", String, nullable=False),
    Column("author_id", BigInteger, nullable=False),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("owner", String),  # the instance at work on it, "" if none is, and null once it is over
    Column("attempts", Integer, nullable=False),  # since it last made progress
    Column("paused", Boolean, nullable=False),
    Column("remembered", Boolean, nullable=False),
    Column("follows", BigInteger),
    Column("question", Prose),
    Column("status", String),
    Column("answer", Prose),
    Column("transcript", JSON(none_as_null=True)),
    Column("started_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("sources", JSON(none_as_null=True)),  # ids of messages that a follow-up reads again
    Index("runs_by_channel", "backend", "bot", "channel_id", "message_id"),
    Index("runs_by_author", "backend", "bot", "author_id", "message_id"),
    Index("runs_by_chain", "backend", "chain_id", "bot"),
    Index("runs_by_owner", "owner"),
    Index("runs_by_message", "message_id"),
    Index("runs_by_time", "backend", "started_at", *_REPORTED),
    Index("runs_by_status", "status", "backend", "bot", "started_at"),
)

# What an unfinished run has done so far.
journal = Table(
    "journal",
    metadata,
    Column("backend", String, primary_key=True),
    Column("bot", String, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("key", String, primary_key=True),
    Column("value", JSON, nullable=False),
    Column("written_at", Double, nullable=False),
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

choices = Table(
    "choices",
    metadata,
    Column("backend", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("chain_id", String, nullable=False),
    Column("chosen", Integer),
)

usage = Table(
    "usage",
    metadata,
    Column("backend", String, primary_key=True),
    Column("period", String, primary_key=True),  # a day or a month, in UTC
    Column("account", String, primary_key=True),  # such as "person 12" or "deployment"
    Column("count", BigInteger, nullable=False),  # of tokens, or of calls
    Column("cost", BigInteger, nullable=False),  # in millionths
)

servers = Table(
    "servers",
    metadata,
    Column("backend", String, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("config", JSON, nullable=False),
)

alerts = Table(
    "alerts",
    metadata,
    Column("backend", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("raised_at", Double, nullable=False),
)

# How many of its own migrations each agent's tables have had.
table_versions = Table(
    "table_versions",
    metadata,
    Column("name", String, primary_key=True),
    Column("version", Integer, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """A person's runs are emptied but kept, so that their messages are not answered again."""
    theirs = (chains.c.backend == backend) & (chains.c.person_id == person_id)
    asked = (runs.c.backend == backend) & runs.c.chain_id.in_(select(chains.c.id).where(theirs))
    keys = select(runs.c.backend, runs.c.bot, runs.c.message_id).where(asked)
    entry = tuple_(journal.c.backend, journal.c.bot, journal.c.message_id)
    connection.execute(delete(journal).where(entry.in_(keys)))
    emptied = {"question": "", "answer": "", "transcript": None, "author_id": 0, "owner": None}
    connection.execute(update(runs).where(asked).values(**emptied, sources=None, remembered=False))
    nobody = {"person_id": 0, "person": {"id": 0, "name": ""}, "ended": "it was forgotten"}
    connection.execute(update(chains).where(theirs).values(nobody))
