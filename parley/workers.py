"""A worker is a child process that answers calls, by `worker_loop.serve`.

Work goes there if it may have to be killed, or if its libraries would swell the bot's memory.
"""

import asyncio
import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from parley.errors import CallFailed
from parley.processes import read_line, spawn, stop
from parley.worker_loop import ANSWER, DONE, pack, unpack

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Worker(Generic[T]):
    """Takes one call at a time. Arguments and answers are JSON's values, bytes and dataclasses."""

    def __init__(self, module: str, answer_type: type[T], env: Mapping[str, str] = {}) -> None:
        self._module = module
        self._adapter: TypeAdapter[T] = _adapter(answer_type)
        self._env = env
        self._process: asyncio.subprocess.Process | None = None

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def start(self, *setup: object) -> None:
        """Returns once the worker is ready, and raises as `ask` does."""
        self._process = await spawn(self._module, env={**os.environ, **self._env})
        await self._call(setup, None, lambda _: None)

    async def ask(
        self,
        *arguments: object,
        seconds: float | None = None,
        on_answer: Callable[[T], object] = lambda _: None,
    ) -> T:
        """The worker's last answer. `on_answer` gets each one as it comes.

        Raises CallFailed if the worker refuses, ChildProcessError if it dies, and TimeoutError.
        A call that does not come to its end, as when it is cancelled, kills the worker.
        """
        return (await self._call(arguments, seconds, on_answer))[-1]

    async def close(self) -> None:
        if self._process:
            await stop(self._process, patience=0)

    async def _call(
        self, arguments: object, seconds: float | None, on_answer: Callable[[T], object]
    ) -> list[T]:
        assert self._process and self._process.stdin
        answers = []
        try:
            async with asyncio.timeout(seconds):
                self._process.stdin.write(pack([arguments, seconds]))
                kind, value = await self._receive()
                while kind == ANSWER:
                    answers.append(self._adapter.validate_python(value))
                    on_answer(answers[-1])
                    kind, value = await self._receive()
        except BaseException:
            await self.close()
            raise
        if kind != DONE:
            raise CallFailed(value)
        return answers

    async def _receive(self) -> Any:
        assert self._process and self._process.stdout
        try:
            if sizes := (await read_line(self._process)).split():
                return unpack([await self._process.stdout.readexactly(int(n)) for n in sizes])
        except asyncio.IncompleteReadError:
            pass
        raise ChildProcessError("Its process ended.")


async def ask_once(worker: Worker[T], *arguments: object, seconds: float) -> T:
    """Starts the worker for one call, and ends it. The time limit includes its start."""
    try:
        async with asyncio.timeout(seconds):
            await worker.start()
            return await worker.ask(*arguments, seconds=seconds)
    finally:
        await worker.close()
