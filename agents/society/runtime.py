"""The event loop, the store and the models for sessions that run without a bot.

The process has one runtime, on a thread of its own. That lets a blocking call work where a loop is
already running, and lets all sessions share one copy of the local model.
"""

import asyncio
import atexit
import math
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar, cast

from agents.society.model_pool import ModelPool
from parley.budget import Budget
from parley.logs import tell
from parley.people import Asker, Place
from parley.settings import Settings
from parley.store import Store

T = TypeVar("T")

NO_DAILY_LIMITS = {name: None for name in Settings.model_fields if name.startswith("daily_")}


class Runtime:
    """Runs sessions on a background thread until the process exits."""

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._folder = TemporaryDirectory(prefix="parley-", ignore_cleanup_errors=True)
        self._setup_lock = asyncio.Lock()
        self._store: Store | None = None
        self._local_models: dict[str, Any] = {}
        self._pools: list[tuple[Settings, ModelPool]] = []
        threading.Thread(target=self.loop.run_forever, name="society", daemon=True).start()
        atexit.register(lambda: self.start(self._close()).result(timeout=5))

    def start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    async def budget(self, settings: Settings) -> Budget:
        async with self._setup_lock:
            if not self._store:
                private = NO_DAILY_LIMITS | {"data_dir": Path(self._folder.name)}
                self._store = await Store(Settings().model_copy(update=private)).__aenter__()
        return await Budget.fresh(settings, self._store, Asker(1, "you"), Place(None, 1), math.inf)

    async def model_pool(self, settings: Settings) -> ModelPool:
        async with self._setup_lock:
            if not settings.has_model_endpoint:
                settings = await self._with_local_model(settings)
            known = next(
                (each for its_settings, each in self._pools if its_settings == settings), None
            )
            if not known:
                self._pools.append((settings, known := ModelPool(settings)))
            return known

    async def _close(self) -> None:
        for _, model_pool in self._pools:
            await model_pool.close()
        for model in self._local_models.values():
            await model.__aexit__()

    async def _with_local_model(self, settings: Settings) -> Settings:
        from parley.local.service import LocalModel  # late, so bots do not load a web server

        name = settings.local_model
        if name not in self._local_models:
            model = LocalModel(name, tell, engine=settings.local_engine)
            self._local_models[name] = await model.__aenter__()
        return cast(Settings, self._local_models[name].behind(settings))


_runtime = cache(Runtime)
_starting = threading.Lock()  # a cache alone lets each thread that comes first make its own


def shared_runtime() -> Runtime:
    with _starting:
        return _runtime()
