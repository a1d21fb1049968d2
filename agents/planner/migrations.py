"""A plan keeps the reason why it could not be posted."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

from parley.store import Prose

if TYPE_CHECKING:
    from alembic.operations import Operations


def keep_failures(operations: "Operations") -> None:
    operations.add_column("planner_plans", sa.Column("failure", Prose))
