"""Whether a run's message has files, which a follow-up then reads again."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("runs", sa.Column("has_files", sa.Boolean()))
