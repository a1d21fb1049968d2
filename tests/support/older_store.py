"""Takes a store back to an earlier revision, so that a test can upgrade it."""

from sqlalchemy import text

UNDO = {
    "0007": ["ALTER TABLE runs DROP sources"],
    "0008": ["DROP TABLE table_versions"],
    "0009": ["ALTER TABLE bots DROP offered_in"],
    "0010": [
        "ALTER TABLE bots DROP declarations",
        "ALTER TABLE bots DROP is_shared",
        "ALTER TABLE calls DROP caller",
        "ALTER TABLE calls DROP callee",
        "DROP TABLE logins",
    ],
    "0011": ["DROP TABLE charges"],
    "0012": ["DROP INDEX runs_by_message"],
    "0013": ["ALTER TABLE bots DROP examples", "ALTER TABLE bots DROP aliases"],
    "0014": ["DROP TABLE quoted_people"],
    "0016": ["DROP TABLE votes", "DROP TABLE gaps"],
    "0017": [
        "ALTER TABLE charges DROP run_id",
        "ALTER TABLE charges DROP started_at",
        "ALTER TABLE instances DROP queued",
        "DROP INDEX chains_by_time",
        "DROP INDEX runs_by_time",
        "DROP INDEX runs_by_status",
    ],
    "0018": [
        "DROP INDEX charges_by_agent",
        "CREATE INDEX chains_by_time ON chains (backend, started_at)",
    ],
}


async def take_back(store, revision):
    for later in sorted((each for each in UNDO if each > revision), reverse=True):
        for statement in UNDO[later]:
            await store.database.execute(text(statement))
    await store.database.execute(text(f"UPDATE alembic_version SET version_num = '{revision}'"))
