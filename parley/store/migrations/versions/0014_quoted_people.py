"""Whose messages each request was shown. For stored answers, as far as the store can tell."""

import re
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

LINK = re.compile(r"/channels/\d+/\d+/(\d+)")


def upgrade() -> None:
    quoted_people = op.create_table(
        "quoted_people",
        sa.Column("backend", sa.String(), primary_key=True),
        sa.Column("chain_id", sa.String(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
    )
    op.create_index("quoted_people_by_person", "quoted_people", ["person_id"])
    rows = [
        {"backend": backend, "chain_id": chain_id, "person_id": person_id}
        for (backend, chain_id), people in _shown(op.get_bind()).items()
        for person_id in people - {0}
    ]
    op.bulk_insert(quoted_people, rows)


def _shown(connection: sa.Connection) -> dict[tuple[str, str], set[int]]:
    """The authors of the messages that a chain linked to, pointed at or followed."""
    runs = sa.Table("runs", sa.MetaData(), autoload_with=connection)
    asked = sa.select(runs.c.message_id, runs.c.author_id).where(runs.c.depth == 0)
    authors: dict[int, int] = {row.message_id: row.author_id for row in connection.execute(asked)}
    if sa.inspect(connection).has_table("library_passages"):
        for link, id in connection.execute(sa.text("SELECT link, author_id FROM library_passages")):
            authors |= {int(message_id): id for message_id in LINK.findall(link)}
    shown: dict[tuple[str, str], set[int]] = defaultdict(set)
    by_message: dict[int, set[int]] = {}
    oldest_first = sa.select(runs).order_by(runs.c.message_id).execution_options(yield_per=500)
    for run in connection.execute(oldest_first):
        ids = [run.follows, *(source["message_id"] for source in run.sources or [])]
        ids += map(int, LINK.findall(run.answer or ""))
        people = by_message[run.message_id] = shown[run.backend, run.chain_id]
        people |= {authors.get(id, 0) for id in ids} | by_message.get(run.follows, set())
    return shown
