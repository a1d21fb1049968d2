"""What bots that share a token need: names in a call, their commands in full, and the log-ins."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("calls", sa.Column("caller", sa.String()))
    op.add_column("calls", sa.Column("callee", sa.String()))
    op.add_column("bots", sa.Column("declarations", sa.JSON()))
    op.add_column("bots", sa.Column("is_shared", sa.Boolean()))
    op.create_table(
        "logins",
        sa.Column("chat", sa.String(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("at", sa.Double(), primary_key=True),
    )
