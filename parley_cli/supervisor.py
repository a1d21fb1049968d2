"""Keeps one process running for each bot."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import Self

from parley.errors import SetupError
from parley.processes import BAD_SETUP, DRAIN, READY, spawn, stop

FIRST_WAIT = 0.5
LONGEST_WAIT = 120
STABLE_AFTER = 10  # seconds of running, after which a death is no longer part of a crash loop
# Discord resets a token after 1,000 logins a day. Past this many in an hour, LONGEST_WAIT applies.
MOST_STARTS = 30


class Supervisor:
    def __init__(self, report: Callable[[str], None]) -> None:
        self.deaths: Counter[str] = Counter()
        self.processes: dict[str, asyncio.subprocess.Process] = {}
        self._is_draining = False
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
                if self.gave_up_on(name) or self.deaths[name] == most_deaths:
                    raise SetupError(f"{name} could not start.")
            await asyncio.sleep(0.02)

    def gave_up_on(self, name: str) -> bool:
        return self._keepers[name].done()

    def is_ready(self, name: str) -> bool:
        return self._ready[name].is_set()

    async def remove(self, name: str) -> None:
        self._keepers[name].cancel()
        await asyncio.wait([self._keepers[name]])
        del self._keepers[name], self._ready[name]
        self.processes.pop(name, None)

    async def drain(self) -> None:
        self._is_draining = True
        for child in self.processes.values():
            if child.stdin and child.returncode is None:
                child.stdin.write(f"{DRAIN}\n".encode())
        await asyncio.gather(*(child.wait() for child in self.processes.values()))

    async def _keep(self, name: str, env: Mapping[str, str]) -> None:
        wait = FIRST_WAIT
        starts: deque[float] = deque(maxlen=MOST_STARTS)
        while not self._is_draining:
            starts.append(time.monotonic())
            code = await self._run_once(name, env)
            self.deaths[name] += 1
            if code == BAD_SETUP or self._is_draining:
                return
            if len(starts) == MOST_STARTS and time.monotonic() - starts[0] < 3600:
                wait = LONGEST_WAIT
            elif time.monotonic() - starts[-1] > STABLE_AFTER:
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
