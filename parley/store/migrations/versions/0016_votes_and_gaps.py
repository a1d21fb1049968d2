"""Votes on answers, and the questions that got no good one."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "votes",
        sa.Column("backend", sa.String(), primary_key=True),
        sa.Column("bot", sa.String(), primary_key=True),
        sa.Column("message_id", sa.BigInteger(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("is_helpful", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("voted_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "gaps",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("backend", sa.String(), nullable=False),
        sa.Column("bot", sa.String(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("home_id", sa.BigInteger(), nullable=False),
        sa.Column("is_private", sa.Boolean(), nullable=False),
        sa.Column("person_id", sa.BigInteger(), nullable=False),
        sa.Column("asked_at", sa.Double(), nullable=False),
        sa.Column("is_unanswered", sa.Boolean(), nullable=False),
        sa.Column("digest", sa.BigInteger(), nullable=False),
        sa.Column("group_key", sa.BigInteger(), nullable=False),
        sa.Column("closed_at", sa.Double()),
        sa.Column("answer_id", sa.BigInteger()),
        sa.Column("wants_notice", sa.Boolean(), nullable=False),
        sa.Column("notice_tried_at", sa.Double()),
        sa.Column("embedded_by", sa.String()),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary()),
        sqlite_autoincrement=True,
    )
    op.create_index("gaps_by_run", "gaps", ["backend", "bot", "message_id"], unique=True)
    op.create_index("gaps_by_group", "gaps", ["backend", "server_id", "group_key"])
    op.create_index("gaps_to_notify", "gaps", ["wants_notice"])
    op.create_index("gaps_to_embed", "gaps", ["embedded_by"])
