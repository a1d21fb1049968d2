"""The messages that a run's conversation is about, which a follow-up reads again."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("runs", sa.Column("sources", sa.JSON()))
