"""Whose messages each request was shown. Its answer may repeat them, in any words."""

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Index,
    String,
    Table,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    update,
)

from parley.store.schema.base import metadata
from parley.store.schema.core import runs
from parley.store.schema.feedback import gaps

FORGOTTEN = 0  # in place of a person, while a request that was shown their messages is under way
ERASED = "(Erased, since it drew on the messages of someone who asked to be forgotten.)"

quoted_people = Table(
    "quoted_people",
    metadata,
    Column("backend", String, primary_key=True),
    Column("chain_id", String, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Index("quoted_people_by_person", "person_id"),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """What is still under way is marked, and erased when it ends."""
    of = select(quoted_people.c.chain_id).filter_by(backend=backend)
    theirs = runs.c.chain_id.in_(of.filter_by(person_id=person_id))
    erase(connection, backend, theirs & runs.c.owner.is_(None))
    unmarked = runs.c.chain_id.not_in(of.filter_by(person_id=FORGOTTEN))
    marks = select(runs.c.backend, runs.c.chain_id, literal(FORGOTTEN)).distinct()
    marks = marks.where(runs.c.backend == backend, runs.c.owner.is_not(None), theirs, unmarked)
    connection.execute(insert(quoted_people).from_select(quoted_people.c.keys(), marks))
    connection.execute(delete(quoted_people).filter_by(backend=backend, person_id=person_id))


def erase(connection: Connection, backend: str, which: ColumnElement[bool]) -> None:
    """Erases what the agents wrote in these runs. A person's own question stays."""
    question = case((runs.c.depth > 0, ""), else_=runs.c.question)
    written = update(runs).where(runs.c.backend == backend, runs.c.answer != "", which)
    connection.execute(written.values(question=question, answer=ERASED, transcript=None))
    # A gap's question may be an agent's wording. It goes back to the person's own.
    own = select(runs.c.question).where(
        runs.c.backend == backend, runs.c.bot == gaps.c.bot, runs.c.message_id == gaps.c.message_id
    )
    theirs = gaps.c.message_id.in_(select(runs.c.message_id).where(which))
    reworded = update(gaps).where(gaps.c.backend == backend, theirs)
    asked = func.coalesce(own.scalar_subquery(), "")
    connection.execute(reworded.values(question=asked, embedded_by=None, vector=None))
