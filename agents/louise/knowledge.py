"""The knowledge base that the farmers of one server share: their stage and their skills."""

import json

from sqlalchemy import Connection, delete, select

from agents.louise import stages, tables
from agents.louise.plans import PlanError
from agents.louise.skills import Skill, define, depending_on, skill_name
from parley.store.database import upsert


class Knowledge:
    """Reads and writes the stage and skills. A write needs the lock of the server's world."""

    def __init__(self, connection: Connection, backend: str, server_id: int) -> None:
        self._connection = connection
        self._key = {"backend": backend, "server_id": server_id}

    def stage(self) -> int:
        query = select(tables.stages.c.stage).filter_by(**self._key)
        return self._connection.execute(query).scalar() or 0

    def raise_stage(self, claimed: int | None) -> int:
        """Raises the stage to `claimed` if that is higher, and returns the resulting stage."""
        before = self.stage()
        if (stage := stages.after(before, claimed)) != before:
            upsert(self._connection, tables.stages, self._key | {"stage": stage}, "stage")
        return stage

    def skills(self) -> dict[str, Skill]:
        query = select(tables.skills).filter_by(**self._key).order_by(tables.skills.c.name)
        return {
            row.name: Skill(row.name, row.description, row.plan, json.loads(row.parameters))
            for row in self._connection.execute(query)
        }

    def learn(self, definition: str, description: str, teacher_id: int) -> Skill:
        """Stores a skill, replacing any of the same name. Raises PlanError if it is invalid."""
        skill = define(definition, description, self.skills())
        details = {
            "description": skill.description,
            "plan": skill.plan,
            "parameters": json.dumps(skill.parameters),
            "teacher_id": teacher_id,
        }
        row = self._key | {"name": skill.name} | details
        upsert(self._connection, tables.skills, row, *details)
        return skill

    def forget(self, name: str) -> None:
        """Deletes a skill. Raises PlanError if it is unknown or another skill uses it."""
        name, known = skill_name(name), self.skills()
        if name not in known:
            raise PlanError(f'I know no skill called "{name}"')
        if others := depending_on(name, known):
            raise PlanError(
                f"I need it for {', '.join(others)}, which I would have to forget first"
            )
        self._connection.execute(delete(tables.skills).filter_by(**self._key, name=name))
