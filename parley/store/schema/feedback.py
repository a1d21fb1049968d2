"""What people thought of the answers, and the questions that got no good one."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    delete,
    select,
)

from parley.store.schema.base import Prose, metadata
from parley.store.schema.core import runs

votes = Table(
    "votes",
    metadata,
    Column("backend", String, primary_key=True),
    Column("bot", String, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),  # of the question, as in `runs`
    Column("person_id", BigInteger, primary_key=True),  # who voted
    Column("is_helpful", Boolean, nullable=False),
    Column("reason", Prose, nullable=False),
    Column("voted_at", Double, nullable=False),
)

# One row for each request that was not answered, or whose answer was voted down.
gaps = Table(
    "gaps",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("backend", String, nullable=False),
    Column("bot", String, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("server_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("home_id", BigInteger, nullable=False),  # see `Place.home_id`
    Column("is_private", Boolean, nullable=False),  # when it was asked
    Column("person_id", BigInteger, nullable=False),  # who asked
    Column("asked_at", Double, nullable=False),
    Column("is_unanswered", Boolean, nullable=False),  # or else it was only voted down
    Column("digest", BigInteger, nullable=False),  # of the question
    Column("group_key", BigInteger, nullable=False),  # its digest, until it is grouped by meaning
    Column("closed_at", Double),
    Column("answer_id", BigInteger),  # of the saved answer that closed it
    Column("wants_notice", Boolean, nullable=False),
    Column("notice_tried_at", Double),
    Column("embedded_by", String),
    Column("question", Prose, nullable=False),
    Column("vector", LargeBinary),
    Index("gaps_by_run", "backend", "bot", "message_id", unique=True),
    Index("gaps_by_group", "backend", "server_id", "group_key"),
    Index("gaps_to_notify", "wants_notice"),
    Index("gaps_to_embed", "embedded_by"),
    sqlite_autoincrement=True,  # a button may still hold the id of a deleted gap
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """It comes before the runs lose their author, since a reason may repeat their question."""
    asked = select(runs.c.message_id).filter_by(backend=backend, author_id=person_id)
    theirs = (votes.c.person_id == person_id) | votes.c.message_id.in_(asked)
    connection.execute(delete(votes).filter_by(backend=backend).where(theirs))
    connection.execute(delete(gaps).filter_by(backend=backend, person_id=person_id))
    is_voted_down = select(votes).filter_by(is_helpful=False).where(VOTE_IS_ON_GAP).exists()
    groundless = delete(gaps).filter_by(backend=backend, is_unanswered=False, closed_at=None)
    connection.execute(groundless.where(~is_voted_down))


VOTE_IS_ON_GAP = (
    (votes.c.backend == gaps.c.backend)
    & (votes.c.bot == gaps.c.bot)
    & (votes.c.message_id == gaps.c.message_id)
)
