"""What a bot declares beside its description: examples of its use, and its other names."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("bots", sa.Column("examples", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("bots", sa.Column("aliases", sa.JSON(), nullable=False, server_default="[]"))
