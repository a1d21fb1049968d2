"""Analyst's workers. Each serves one request, so none can show anything to the next."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from parley.workers import Worker

T = TypeVar("T")


def new_worker(module: str, answer_type: type[T]) -> Worker[T]:
    """The module is named from this folder, as in "sql.worker".

    By way of `agents`, each start would first import the store and the model's client. So the
    workers' packages import their own parts by relative names.
    """
    path = filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
    env = {"PYTHONPATH": os.pathsep.join(path), "OPENBLAS_NUM_THREADS": "1"}
    return Worker(module, answer_type, env)


@asynccontextmanager
async def scratch_folder() -> AsyncIterator[Path]:
    folder = tempfile.mkdtemp(prefix="parley-analyst-")
    try:
        yield Path(folder)
    finally:
        await asyncio.shield(asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True))
