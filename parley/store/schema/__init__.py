"""The tables, a module for each subject. A change needs a migration, which REVISION must name.

A module whose tables hold something about people offers `forget(connection, backend, person_id)`.
"""

import importlib
import pkgutil

from parley.store.schema.base import metadata

REVISION = "0007"

SUBJECTS = [importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]

__all__ = ["REVISION", "SUBJECTS", "metadata"]
