"""Adds the tables of sources that are sites or repositories."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from alembic.operations import Operations


def add_sites_and_repositories(operations: "Operations") -> None:
    operations.add_column("library_passages", sa.Column("page_id", sa.BigInteger))
    operations.create_index("ix_library_passages_page_id", "library_passages", ["page_id"])
    operations.create_table(
        "library_remotes",
        sa.Column("source_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("address", sa.String, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("revision", sa.String, nullable=False),
        sa.Column("checked_at", sa.Double),
        sa.Column("due_at", sa.Double, nullable=False),
    )
    operations.create_table(
        "library_pages",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("source_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("validators", sa.JSON, nullable=False),
        sa.Column("missing_since", sa.Double),
        sa.Column("problem", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
