"""Brings the text of a stored or recorded town up to date."""

from typing import TYPE_CHECKING

import sqlalchemy as sa
import yaml

if TYPE_CHECKING:
    from alembic.operations import Operations

DROPPED_KEY = "small_prompt_tokens"


def without_dropped_key(source: str) -> str:
    """Works on YAML's nodes, so that every other value is written as it was."""
    try:
        root = yaml.compose(source, yaml.SafeLoader) if DROPPED_KEY in source else None
    except yaml.YAMLError:  # the loader explains it
        return source
    if not isinstance(root, yaml.MappingNode):
        return source
    root.value = [(key, value) for key, value in root.value if key.value != DROPPED_KEY]
    return str(yaml.serialize(root, allow_unicode=True))


def drop_key_from_towns(op: "Operations") -> None:
    towns, connection = sa.table("towns", sa.column("source")), op.get_bind()
    for source in connection.scalars(sa.select(towns.c.source).distinct()).all():
        if (changed := without_dropped_key(source)) != source:
            connection.execute(towns.update().filter_by(source=source).values(source=changed))
