"""What each model call was charged. The `usage` table has the sums that limits are checked on."""

from sqlalchemy import BigInteger, Column, Connection, Double, Index, String, Table, update

from parley.store.schema.base import Prose, metadata

NOBODY = 0  # the person of a charge that is forgotten, or older than RETENTION_DAYS
ANONYMOUS = {"person_id": NOBODY, "run_id": None, "started_at": None}

charges = Table(
    "charges",
    metadata,
    Column("day", String, primary_key=True),  # in UTC, as in `usage`
    Column("id", String, primary_key=True),
    Column("backend", String, nullable=False),
    Column("server_id", BigInteger),
    Column("person_id", BigInteger, nullable=False),
    Column("agent", String, nullable=False),
    Column("model", Prose, nullable=False),
    Column("tokens", BigInteger, nullable=False),
    Column("cost", BigInteger, nullable=False),  # in millionths
    # Both are null while the charge is a reservation, which it stays if its process is killed.
    Column("status", String),
    Column("seconds", Double),
    # With `agent`, the run that made the call. Null for background work, and without a person.
    Column("run_id", BigInteger),
    Column("started_at", Double),
    # All that a report by agent reads, in the order of its groups.
    Index("charges_by_agent", "day", "backend", "status", "agent", "tokens", "cost"),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """The charges stay, so that the figures of servers, agents and models do not change."""
    theirs = update(charges).filter_by(backend=backend, person_id=person_id)
    connection.execute(theirs.values(ANONYMOUS))
