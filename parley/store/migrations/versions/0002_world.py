"""The shared world: its land, its ledger and its standing offers."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "worlds",
        sa.Column("backend", sa.String(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("land", sa.Text(), nullable=False),
        sa.Column("clock_offset", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("backend", "server_id"),
    )
    op.create_table(
        "world_holdings",
        sa.Column("backend", sa.String(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("item", sa.String(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.CheckConstraint("amount >= 0", name="no_debts"),
        sa.PrimaryKeyConstraint("backend", "server_id", "owner", "item"),
    )
    op.create_table(
        "world_offers",
        sa.Column("backend", sa.String(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("maker", sa.String(), nullable=False),
        sa.Column("maker_name", sa.Text(), nullable=False),
        sa.Column("taker", sa.String(), nullable=False),
        sa.Column("taker_name", sa.Text(), nullable=False),
        sa.Column("give_item", sa.Text(), nullable=False),
        sa.Column("give_amount", sa.BigInteger(), nullable=False),
        sa.Column("want_item", sa.Text(), nullable=False),
        sa.Column("want_amount", sa.BigInteger(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("backend", "server_id", "id"),
    )
