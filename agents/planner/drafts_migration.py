"""Orders that wait for a time zone get a table, since a person may have several."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

from parley.store import Prose

if TYPE_CHECKING:
    from alembic.operations import Operations

# Who could read the channel was not recorded, so the order counts as private to it.
MOVE = """
INSERT INTO planner_drafts (backend, person_id, server_id, channel_id, private_to, written_out,
    asked_at, asked_in, is_relayed)
SELECT backend, person_id,
    (SELECT max(server_id) FROM chains
        WHERE chains.backend = planner_people.backend AND chains.channel_id = asked_in),
    asked_in, asked_in, waiting, asked_at, asked_in, false
FROM planner_people WHERE waiting IS NOT NULL
"""


def keep_several_drafts(operations: "Operations") -> None:
    operations.create_table(
        "planner_drafts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("backend", sa.String, nullable=False),
        sa.Column("person_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("server_id", sa.BigInteger),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("private_to", sa.BigInteger),
        sa.Column("written_out", Prose, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("asked_in", sa.BigInteger, nullable=False),
        sa.Column("is_relayed", sa.Boolean, nullable=False),
        sa.Column("replaces", sa.BigInteger),
    )
    operations.execute(MOVE)
    operations.execute("DELETE FROM planner_people WHERE zone = ''")
    with operations.batch_alter_table("planner_people") as people:
        for column in ("waiting", "asked_at", "asked_in"):
            people.drop_column(column)
