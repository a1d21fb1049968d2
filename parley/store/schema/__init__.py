"""The base's own tables. A change to them needs a migration, which REVISION must name.

An agent declares its tables in its own folder: see `parley.store.agent_tables`.
"""

from parley.store.schema import charges, core, feedback, memory, quoted
from parley.store.schema.base import metadata

REVISION = "0018"

__all__ = ["REVISION", "charges", "core", "feedback", "memory", "metadata", "quoted"]
