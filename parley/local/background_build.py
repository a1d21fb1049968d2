"""Runs llama_build.py while the wheel serves, where the processor would gain from it."""

import asyncio
import os
import re
import shutil
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock, Timeout

from parley.local.engines import installed_for_a_gpu
from parley.local.llama_build import NOT_FETCHED, PROGRAM, build_folder, processor_features
from parley.processes import child_env

BEYOND_THE_WHEEL = {"avx512bw", "avx_vnni", "asimddp"}  # the last is Arm's dot product
COMMAND = sys.executable, "-P", "-m", "parley.local.llama_build"
PERCENT = re.compile(rb"\[ *(\d+)%\]")
FAILURE = "failed.log"  # while it is in the folder, the build is not tried again
LOG_LINES = 200


class BackgroundBuild:
    """It stands still while any request is with the model, so nobody waits for it."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._process: asyncio.subprocess.Process | None = None
        self._requests = 0
        self._is_quiet = asyncio.Event()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._requests += 1
        self._follow_requests()
        try:
            yield
        finally:
            self._requests -= 1
            self._follow_requests()

    async def until_nobody_asks(self) -> None:
        while self._requests:
            await self._is_quiet.wait()

    async def run(self) -> bool:
        """Whether there is a new engine now."""
        try:
            if not (folder := await asyncio.to_thread(self._folder_to_build_in)):
                return False
            with FileLock(folder / "lock", blocking=False):
                return await self._build(folder)
        except Timeout:  # another Parley is at it
            return False
        except OSError as error:
            self._report(f"No faster engine could be built: {error}")
            return False

    def _folder_to_build_in(self) -> Path | None:
        if not (find_spec("xllamacpp") and BEYOND_THE_WHEEL & processor_features()):
            return None
        folder = build_folder()
        is_settled = (folder / PROGRAM).exists() or (folder / FAILURE).exists()
        if is_settled or installed_for_a_gpu():
            return None
        if not (shutil.which("c++") and shutil.which("make")):
            self._report("With g++ and make installed, Parley would build a faster engine.")
            return None
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    async def _build(self, folder: Path) -> bool:
        self._report("Building a faster engine for this processor, once, while nobody is asking.")
        # In a group of its own but in this session: if this process is killed while the build is
        # paused, the system then hangs up on it. A running one ends at its next line of output.
        self._process = process = await asyncio.create_subprocess_exec(
            *COMMAND,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env=child_env(),
            process_group=0,
        )
        try:
            self._follow_requests()
            output = await self._report_progress(process)
            code = await process.wait()
        finally:
            self._signal(signal.SIGTERM)  # make then deletes what is half written
            self._signal(signal.SIGCONT)
            self._process = None
            await process.wait()
        if code == NOT_FETCHED:
            self._report("The faster engine's source was not fetched. The next start tries again.")
        elif code:
            await asyncio.to_thread(_give_up, folder, output)
            self._report(
                f"No faster engine could be built. To try again, delete {folder / FAILURE}"
            )
        return not code

    async def _report_progress(self, process: asyncio.subprocess.Process) -> bytes:
        """Gives the end of the build's output."""
        assert process.stdout
        lines: deque[bytes] = deque(maxlen=LOG_LINES)
        reported = 0
        async for line in process.stdout:
            lines.append(line)
            if (found := PERCENT.match(line)) and reported + 20 <= int(found[1]) < 100:
                reported = int(found[1])
                self._report(f"Building a faster engine: {reported}%")
        return b"".join(lines)

    def _follow_requests(self) -> None:
        (self._is_quiet.clear if self._requests else self._is_quiet.set)()
        if self._process:
            self._signal(signal.SIGSTOP if self._requests else signal.SIGCONT)

    def _signal(self, number: int) -> None:
        assert self._process
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, number)


def _give_up(folder: Path, output: bytes) -> None:
    shutil.rmtree(folder / "work", ignore_errors=True)
    (folder / FAILURE).write_bytes(output)
