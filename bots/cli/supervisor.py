"""Keeps one process running for each bot."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Self

from parley.errors import SetupError
from parley.processes import BAD_SETUP, READY, spawn, stop
from parley.store.directory import Directory

FIRST_WAIT = 0.5
# Discord resets a token after 1,000 logins in a day. This allows fewer than 300.
LONGEST_WAIT = 300


class Supervisor:
    def __init__(self, directory: Directory, report: Callable[[str], None]) -> None:
        self.deaths: Counter[str] = Counter()
        self.processes: dict[str, asyncio.subprocess.Process] = {}
        self._directory = directory
        self._report = report
        self._ready: dict[str, asyncio.Event] = {}
        self._keepers: dict[str, asyncio.Task[None]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for keeper in self._keepers.values():
            keeper.cancel()
        await asyncio.gather(*self._keepers.values(), return_exceptions=True)

    def start(self, name: str, env: Mapping[str, str]) -> None:
        self._ready[name] = asyncio.Event()
        self._keepers[name] = asyncio.create_task(self._keep(name, env))

    async def ready(self, most_deaths: int | None = None) -> None:
        """Waits for every bot to log in. Raises SetupError for one that never will."""
        while waiting := [name for name, ready in self._ready.items() if not ready.is_set()]:
            for name in waiting:
                if self._keepers[name].done() or self.deaths[name] == most_deaths:
                    raise SetupError(f"{name} could not start.")
            await asyncio.sleep(0.02)

    async def wait(self) -> None:
        """Returns only if every bot has been stopped by its set-up."""
        await asyncio.wait(self._keepers.values())

    async def _keep(self, name: str, env: Mapping[str, str]) -> None:
        wait = FIRST_WAIT
        while True:
            started = time.monotonic()
            code = await self._run_once(name, env)
            self.deaths[name] += 1
            await self._directory.mark_offline(name)
            if code == BAD_SETUP:
                return
            if time.monotonic() - started > LONGEST_WAIT:
                wait = FIRST_WAIT
            self._report(f"{name} stopped (exit code {code}), and starts again in {wait:g} s.")
            await asyncio.sleep(wait)
            wait = min(wait * 2, LONGEST_WAIT)

    async def _run_once(self, name: str, env: Mapping[str, str]) -> int:
        child = self.processes[name] = await spawn("bots.process", name, env=env)
        assert child.stdout
        try:
            async for output in child.stdout:
                if (line := output.decode(errors="replace").rstrip()) == READY:
                    self._ready[name].set()
                else:
                    self._report(f"{name}: {line}")
            return await child.wait()
        finally:
            self._ready[name].clear()
            await stop(child)
