"""A sign-in says whether some process is renewing it."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from alembic.operations import Operations


def note_renewals(operations: "Operations") -> None:
    operations.add_column("mcp_logins", sa.Column("renewing_until", sa.Double))
