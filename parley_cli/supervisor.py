"""Keeps one process running for each bot, and changes a bot without cutting off its work."""

import asyncio
import itertools
import time
from collections import Counter, deque
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from agents.roster import LAST_GOOD, copy_last_good, lasting_copy
from parley.errors import SetupError
from parley.processes import BAD_SETUP, DRAIN, LEAVE, LOG_IN, READY, RETIRE, spawn, stop

FIRST_WAIT = 0.5
LONGEST_WAIT = 120
STABLE_AFTER = 10  # seconds of running, after which a death is no longer part of a crash loop
# Discord resets a token after 1,000 logins a day. Past this many in an hour, LONGEST_WAIT applies.
MOST_STARTS = 30
PATIENCE = 60  # seconds for which a bot that hangs may hold up the others
CHECK = 0.02


@dataclass(eq=False)
class _Kept:
    """One version of one bot."""

    name: str
    env: Mapping[str, str]
    after: Collection[str] = ()  # the bots that log in before it
    restarts: bool = True
    is_ready: bool = False
    child: asyncio.subprocess.Process | None = None
    task: asyncio.Task[None] = field(init=False)

    @property
    def last_good(self) -> Path:
        """Where its process keeps the roster that it was created from."""
        return Path(self.env[LAST_GOOD])

    def order(self, word: str) -> None:
        if self.child and self.child.stdin and self.child.returncode is None:
            self.child.stdin.write(f"{word}\n".encode())

    def end(self, word: str) -> None:
        """A bot that is not ready has no work to finish."""
        self.restarts = False
        if self.is_ready:
            self.order(word)
        else:
            self.task.cancel()


class Supervisor:
    def __init__(self, report: Callable[[str], None], module: str = "bots.process") -> None:
        self._module = module
        self.deaths: Counter[str] = Counter()
        self.is_draining = False
        self._report = report
        self._current: dict[str, _Kept] = {}
        self._living: set[_Kept] = set()  # also those that are on their way in or out
        self._numbers = itertools.count()

    async def __aenter__(self) -> Self:
        self._last_good = TemporaryDirectory(prefix="parley-rosters-")
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [kept.task for kept in self._living]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._last_good.cleanup()

    def start(self, name: str, env: Mapping[str, str], after: Collection[str] = ()) -> None:
        """It logs in once the bots in `after` have done so, or have failed."""
        self.deaths[name] = 0
        kept = self._current[name] = self._begin(_Kept(name, env, after))
        copy_last_good(lasting_copy(name), kept.last_good)

    async def replace(self, name: str, env: Mapping[str, str]) -> bool:
        """Once a new process is ready, the old one only finishes what it has.

        If the new one fails, the old one goes on, and the result is False.
        """
        old, new = self._current[name], self._begin(_Kept(name, env, restarts=False))
        try:
            while not (new.is_ready or new.task.done()):  # noqa: ASYNC110
                await asyncio.sleep(CHECK)
        except asyncio.CancelledError:
            new.end(RETIRE)
            raise
        if new.is_ready:
            new.restarts, self._current[name] = old.restarts, new
            old.end(RETIRE)
        return new.is_ready

    def dismiss(self, name: str) -> None:
        """Its processes tell whoever waits for them, and then exit."""
        del self._current[name]
        for kept in self._living:
            if kept.name == name:
                kept.end(LEAVE)

    async def ready(self, most_deaths: int | None = None) -> None:
        """Waits for every bot to log in. Raises SetupError for one that never will."""
        while waiting := [name for name in self._current if not self.is_ready(name)]:
            for name in waiting:
                if self.gave_up_on(name) or self.deaths[name] == most_deaths:
                    raise SetupError(f"{name} could not start.")
            await asyncio.sleep(CHECK)

    async def first_tries(self, names: Collection[str]) -> None:
        """Waits until each of these bots has logged in or has failed to, but not for ever."""

        def is_trying(name: str) -> bool:
            return name in self._current and not (self.is_ready(name) or self.deaths[name])

        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while any(map(is_trying, names)):  # noqa: ASYNC110
                    await asyncio.sleep(CHECK)

    def gave_up_on(self, name: str) -> bool:
        return self._current[name].task.done()

    def is_ready(self, name: str) -> bool:
        return self._current[name].is_ready

    async def drain(self) -> None:
        self.is_draining = True
        while self._living:
            for kept in self._living:
                kept.end(DRAIN)
            await asyncio.wait([kept.task for kept in self._living])

    def _begin(self, kept: _Kept) -> _Kept:
        copy = Path(self._last_good.name, f"{next(self._numbers)}.yaml")
        kept.env = {**kept.env, LAST_GOOD: str(copy)}
        kept.task = asyncio.create_task(self._keep(kept))
        kept.task.add_done_callback(lambda _: self._living.remove(kept))
        self._living.add(kept)
        return kept

    async def _keep(self, kept: _Kept) -> None:
        wait = FIRST_WAIT
        starts: deque[float] = deque(maxlen=MOST_STARTS)
        while True:
            starts.append(time.monotonic())
            code = await self._run_once(kept)
            if not kept.restarts:
                return
            self.deaths[kept.name] += 1
            if code == BAD_SETUP:
                return
            if len(starts) == MOST_STARTS and time.monotonic() - starts[0] < 3600:
                wait = LONGEST_WAIT
            elif time.monotonic() - starts[-1] > STABLE_AFTER:
                wait = FIRST_WAIT
            self._report(f"{kept.name} stopped (exit code {code}), and starts again in {wait:g} s.")
            await asyncio.sleep(wait)
            wait = min(wait * 2, LONGEST_WAIT)

    async def _run_once(self, kept: _Kept) -> int:
        child = kept.child = await spawn(self._module, kept.name, env=kept.env)
        assert child.stdout
        letting_in = asyncio.create_task(self._let_in(kept))
        try:
            async for output in child.stdout:
                if (line := output.decode(errors="replace").rstrip()) == READY:
                    await asyncio.to_thread(copy_last_good, kept.last_good, lasting_copy(kept.name))
                    kept.is_ready = True
                else:
                    self._report(f"{kept.name}: {line}")
            return await child.wait()
        finally:
            kept.is_ready = False
            letting_in.cancel()
            await stop(child)

    async def _let_in(self, kept: _Kept) -> None:
        await self.first_tries(kept.after)
        kept.after = ()
        kept.order(LOG_IN)
