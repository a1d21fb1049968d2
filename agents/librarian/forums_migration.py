"""Adds the tables of help forums."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from alembic.operations import Operations


def add_help_forums(operations: "Operations") -> None:
    operations.create_table(
        "library_forums",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        sa.Column("agent", sa.String, nullable=False),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("role_id", sa.BigInteger, nullable=False),
        sa.Column("tag_id", sa.BigInteger, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
    )
    operations.create_table(
        "library_handovers",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("post_id", sa.BigInteger, primary_key=True),
        sa.Column("is_done", sa.Boolean, nullable=False),
    )
