"""The folder's files stay with their servers, and outlast a disk that is away."""

import re
from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from alembic.operations import Operations


def keep_files_to_their_servers(operations: "Operations") -> None:
    """A subfolder's name used to have to be the id and nothing else."""
    operations.add_column("library_sources", sa.Column("missing_since", sa.Double))
    operations.create_table(
        "library_homes",
        sa.Column("backend", sa.String, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False),
    )
    connection = operations.get_bind()
    sources = sa.Table("library_sources", sa.MetaData(), autoload_with=connection)
    files = sa.select(sources.c.id, sources.c.name).filter_by(kind="folder", server_id=0)
    for id, name in connection.execute(files).all():
        if found := re.search(r"(?<!\d)[1-9]\d{14,}", name.rpartition("/")[0]):
            server_id = min(int(found[0]), 2**63 - 1)
            connection.execute(sources.update().filter_by(id=id).values(server_id=server_id))
