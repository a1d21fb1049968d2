"""Agents that share a token look up who has taken a message."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_index("runs_by_message", "runs", ["message_id"])
