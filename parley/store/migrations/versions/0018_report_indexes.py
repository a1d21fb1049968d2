"""Indexes from which a usage report can be read without the rows themselves."""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.drop_index("chains_by_time", "chains")
    op.drop_index("runs_by_chain", "runs")
    op.create_index("runs_by_chain", "runs", ["backend", "chain_id", "bot"])
    op.drop_index("runs_by_time", "runs")
    reported = ["depth", "bot", "status", "finished_at", "server_id", "chain_id"]
    op.create_index("runs_by_time", "runs", ["backend", "started_at", *reported])
    spent = ["day", "backend", "status", "agent", "tokens", "cost"]
    op.create_index("charges_by_agent", "charges", spent)
