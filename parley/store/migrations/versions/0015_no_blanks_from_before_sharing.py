"""Fills in the columns that 0010 added and left empty. Until then, an id named one bot."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    for side in ("caller", "callee"):
        name = (
            f"SELECT name FROM bots WHERE user_id = calls.{side}_id ORDER BY seen_at DESC LIMIT 1"
        )
        op.execute(f"UPDATE calls SET {side} = COALESCE(({name}), '') WHERE {side} IS NULL")
    op.execute("UPDATE bots SET declarations = '[]' WHERE declarations IS NULL")
    op.execute("UPDATE bots SET is_shared = FALSE WHERE is_shared IS NULL")
    with op.batch_alter_table("calls") as calls:
        calls.alter_column("caller", existing_type=sa.String(), nullable=False)
        calls.alter_column("callee", existing_type=sa.String(), nullable=False)
    with op.batch_alter_table("bots") as bots:
        bots.alter_column("declarations", existing_type=sa.JSON(), nullable=False)
        bots.alter_column("is_shared", existing_type=sa.Boolean(), nullable=False)
