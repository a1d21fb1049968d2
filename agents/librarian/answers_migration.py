"""Saved answers, and the weekly digest of gaps."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from alembic.operations import Operations


def add_saved_answers(operations: "Operations") -> None:
    id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    operations.create_table(
        "library_answers",
        sa.Column("id", id, primary_key=True),
        sa.Column("backend", sa.String, nullable=False),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("private_to", sa.BigInteger),
        sa.Column("author_id", sa.BigInteger, nullable=False),
        sa.Column("saver_id", sa.BigInteger, nullable=False),
        sa.Column("saver_name", sa.Text, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("embedded_by", sa.String),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("vector", sa.LargeBinary),
        sqlite_autoincrement=True,
    )
    operations.create_index(
        "library_answers_by_server", "library_answers", ["backend", "server_id"]
    )
    operations.create_table(
        "library_wordings",
        sa.Column("id", id, primary_key=True),
        sa.Column("answer_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("author_id", sa.BigInteger, nullable=False),
        sa.Column("digest", sa.BigInteger, nullable=False, index=True),
        sa.Column("embedded_by", sa.String),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("vector", sa.LargeBinary),
        sqlite_autoincrement=True,
    )
    operations.create_table(
        "library_digests",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("server_id", sa.BigInteger, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
    )
