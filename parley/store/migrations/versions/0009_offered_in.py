"""The servers in which a bot is offered to the others, if that is not all of them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("bots", sa.Column("offered_in", sa.JSON()))
