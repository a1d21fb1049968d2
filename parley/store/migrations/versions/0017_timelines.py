"""What the console shows: each run's model calls, each bot's queue, and requests by time."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("charges", sa.Column("run_id", sa.BigInteger()))
    op.add_column("charges", sa.Column("started_at", sa.Double()))
    op.add_column("instances", sa.Column("queued", sa.Integer()))
    op.create_index("chains_by_time", "chains", ["backend", "started_at"])
    op.drop_index("chains_by_person", "chains")
    op.create_index("chains_by_person", "chains", ["backend", "person_id", "started_at"])
    op.create_index("runs_by_time", "runs", ["backend", "depth", "started_at"])
    op.drop_index("runs_by_chain", "runs")
    figures = ["bot", "depth", "status", "started_at", "finished_at"]
    op.create_index("runs_by_chain", "runs", ["backend", "chain_id", *figures])
    op.create_index("runs_by_status", "runs", ["status", "backend", "bot", "started_at"])
