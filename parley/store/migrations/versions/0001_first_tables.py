"""The directory of bots, chains and their calls, runs and their posts."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "bots",
        sa.Column("chat", sa.String, primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("example", sa.Text, nullable=False),
        sa.Column("time_limit", sa.Double, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "chains",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("person_id", sa.BigInteger, nullable=False),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("calls", sa.Integer, nullable=False),
        sa.Column("tokens", sa.BigInteger, nullable=False),
        sa.Column("ended", sa.Text),
        sa.Column("started_at", sa.Double, nullable=False),
    )
    op.create_table(
        "calls",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("chain_id", sa.String, nullable=False),
        sa.Column("caller_id", sa.BigInteger, nullable=False),
        sa.Column("callee_id", sa.BigInteger, nullable=False),
        sa.Column("depth", sa.Integer, nullable=False),
    )
    op.create_table(
        "runs",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("bot", sa.String, primary_key=True),
        sa.Column("message_id", sa.BigInteger, primary_key=True),
        sa.Column("chain_id", sa.String, nullable=False),
        sa.Column("depth", sa.Integer, nullable=False),
        sa.Column("author_id", sa.BigInteger, nullable=False),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("follows", sa.BigInteger),
        sa.Column("question", sa.Text),
        sa.Column("status", sa.String),
        sa.Column("answer", sa.Text),
        sa.Column("transcript", sa.JSON),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("finished_at", sa.Double),
        sa.Index("runs_by_channel", "backend", "bot", "channel_id", "message_id"),
        sa.Index("runs_by_author", "backend", "bot", "channel_id", "author_id", "message_id"),
    )
    op.create_table(
        "posts",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("message_id", sa.BigInteger, primary_key=True),
        sa.Column("run_id", sa.BigInteger, nullable=False),
        sa.Index("posts_by_run", "backend", "run_id"),
    )
