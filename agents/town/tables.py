"""The table of towns."""

import json
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Connection,
    Integer,
    MetaData,
    String,
    Table,
    select,
    update,
)

from agents.town.migrations import drop_key_from_towns
from parley.store import AgentTables, Prose

metadata = MetaData()

towns = Table(
    "towns",
    metadata,
    Column("backend", String, primary_key=True),
    Column("server_id", BigInteger, primary_key=True),
    Column("agent", String, primary_key=True),
    Column("file", Prose, nullable=False),
    Column("source", Prose, nullable=False),  # so that editing the file cannot upset a running town
    Column("place", JSON, nullable=False),
    Column("sponsor_id", BigInteger, nullable=False),
    Column("sponsor_name", Prose, nullable=False),
    Column("state", Prose, nullable=False),
    Column("tick", Integer, nullable=False),
    Column("until", Integer, nullable=False),
    Column("logged", Integer, nullable=False),
    Column("posted", Integer, nullable=False),
)


def forget(connection: Connection, backend: str, person_id: int) -> None:
    """Drops each part of a town that lists the person in its "people", and pauses their towns."""
    ours = towns.c.backend == backend
    named = select(towns.c.server_id, towns.c.agent, towns.c.state).with_for_update()
    for row in connection.execute(named.where(ours, towns.c.state.contains(str(person_id)))).all():
        if (kept := _without(person_id, state := json.loads(row.state))) != state:
            this = update(towns).where(ours).filter_by(server_id=row.server_id, agent=row.agent)
            connection.execute(this.values(state=json.dumps(kept)))
    theirs = update(towns).where(ours, towns.c.sponsor_id == person_id)
    connection.execute(theirs.values(sponsor_id=0, sponsor_name="", until=0))


def _without(person_id: int, part: Any) -> Any:
    def stays(child: Any) -> bool:
        people = child.get("people") if isinstance(child, dict) else None
        return not (isinstance(people, list) and person_id in people)

    if isinstance(part, list):
        return [_without(person_id, child) for child in part if stays(child)]
    if isinstance(part, dict):
        return {key: _without(person_id, child) for key, child in part.items() if stays(child)}
    return part


TABLES = AgentTables("town", metadata, forget, [drop_key_from_towns], agent_column=towns.c.agent)
