"""The tables of the shared world: its land, its ledger and its standing offers."""

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    Connection,
    Double,
    Integer,
    MetaData,
    String,
    Table,
    delete,
)

from parley.store import AgentTables, Prose

metadata = MetaData()

worlds = Table(
    "worlds",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("land", Prose, nullable=False),  # JSON: the map, places, things and inhabitants
    Column("clock_offset", Double, nullable=False),
)

# A row stays when it reaches zero, which is how an account is known to have had its starting goods.
holdings = Table(
    "world_holdings",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("owner", String, primary_key=True),
    Column("item", String, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    CheckConstraint("amount >= 0", name="no_debts"),
)

offers = Table(
    "world_offers",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("maker", String, nullable=False),
    Column("maker_name", Prose, nullable=False),
    Column("taker", String, nullable=False),
    Column("taker_name", Prose, nullable=False),
    Column("give_item", Prose, nullable=False),
    Column("give_amount", BigInteger, nullable=False),
    Column("want_item", Prose, nullable=False),
    Column("want_amount", BigInteger, nullable=False),
    Column("expires", Double, nullable=False),
    Column("round", Integer, nullable=False),
)


def purse(person_id: int) -> str:
    """The name of a person's account. It cannot clash with an agent's name, which has no colon."""
    return f"person:{person_id}"


def forget(connection: Connection, backend: str, person_id: int) -> None:
    account = purse(person_id)
    connection.execute(delete(holdings).filter_by(backend=backend, owner=account))
    theirs = (offers.c.maker == account) | (offers.c.taker == account)
    connection.execute(delete(offers).filter_by(backend=backend).where(theirs))


TABLES = AgentTables("world", metadata, forget)
