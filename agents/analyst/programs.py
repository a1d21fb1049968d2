"""Runs a Python program in the sandbox, and holds it to its limits."""

import asyncio
import hashlib
import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from platformdirs import user_cache_path

from agents.analyst.processes import new_worker, scratch_folder
from parley.agent import File
from parley.errors import CallFailed
from parley.optional_parts import lack_of
from parley.replies import LARGEST_FILE
from parley.text import clean
from parley.workers import Worker, ask_once

SECONDS = 10
MEMORY = 256 * 2**20
MOST_PRINTED = 1_000_000  # bytes
MOST_WRITTEN = LARGEST_FILE  # bytes, in all
MOST_FILES = 100  # and folders, that it may make
MOST_AT_ONCE = 2
BUILD_SECONDS = 900
LOOK_EVERY = 0.05  # seconds
NOT_FOUND = re.compile(r"^ModuleNotFoundError: No module named '([\w.]{1,60})'", re.MULTILINE)
OUT_OF_MEMORY = re.compile(r"^MemoryError\b.*\Z", re.MULTILINE)
OUT_OF_INPUT = re.compile(r"^EOFError: EOF when reading a line", re.MULTILINE)
NEEDS_INPUT = "It needs more input. Say what to type in, and I will run it with that."


@dataclass(frozen=True)
class Execution:
    output: str
    ending: str  # completes "It ..."
    has_failed: bool
    files: list[File]  # that it made or changed
    notes: list[str]


class Sandbox:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        self._building: asyncio.Task[None] | None = None

    async def is_built(self) -> bool:
        """Raises CallFailed where it never can be."""
        return await asyncio.to_thread(lambda: compiled_path().exists())

    async def run(self, file: str, files: Mapping[str, bytes], typed: str) -> Execution:
        """Runs one file, beside the others, with `typed` as its input. Raises CallFailed."""
        async with self._slots, scratch_folder() as scratch:
            folder, output = scratch / "work", scratch / "output"
            await asyncio.to_thread(_fill, folder, files)
            worker = new_worker("sandbox.worker", int)
            try:
                await self._start(worker)
                ending = await _watch(worker, folder, file, typed, output, files)
            finally:
                await worker.close()
            return await asyncio.to_thread(_collect, folder, output, files, ending)

    async def close(self) -> None:
        if self._building:
            self._building.cancel()
            await asyncio.wait([self._building])

    async def _start(self, worker: Worker[int]) -> None:
        path = str(await asyncio.to_thread(compiled_path))
        try:
            with suppress(CallFailed):
                return await worker.start(path)
            await worker.close()
            if not self._building or self._building.done():
                builder = new_worker("sandbox.build", type(None))
                self._building = asyncio.create_task(ask_once(builder, path, seconds=BUILD_SECONDS))
            await asyncio.shield(self._building)  # the next request gains, even if this one ends
            await worker.start(path)
        except CallFailed as why:
            raise _unavailable(str(why)) from None
        except (ChildProcessError, TimeoutError):
            raise _unavailable("its sandbox could not be set up. The cause is in my log") from None


@cache
def compiled_path() -> Path:
    """Its name changes with all that it is made from."""
    if not find_spec("componentize_py"):
        raise CallFailed(f"{lack_of('componentize_py')}.")
    sources = [Path(__file__).with_name("sandbox") / name for name in ("guest.py", "sandbox.wit")]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
    name = f"{version('componentize-py')}-{version('wasmtime')}-{digest}.cwasm"
    return user_cache_path("parley") / "sandbox" / name


def _unavailable(why: str) -> CallFailed:
    return CallFailed(f"I cannot run Python here: {why}. I run nothing outside the sandbox.")


def _fill(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)


async def _watch(
    worker: Worker[int],
    folder: Path,
    file: str,
    typed: str,
    output: Path,
    given: Mapping[str, bytes],
) -> int | str:
    """The exit code, or else what ended it."""
    running = asyncio.create_task(
        worker.ask(str(folder), file, typed, str(output), MEMORY, seconds=SECONDS)
    )
    try:
        while True:
            is_over = (await asyncio.wait([running], timeout=LOOK_EVERY))[0]
            if limit := await asyncio.to_thread(_limit_passed, folder, output, given):
                return f"was stopped at the limit of {limit}"
            if is_over:
                return running.result()
    except TimeoutError:
        return f"was stopped at the limit of {SECONDS} seconds"
    except (CallFailed, ChildProcessError):
        return "crashed Python, as very deep recursion or a lack of memory can"
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)


def _limit_passed(folder: Path, output: Path, given: Mapping[str, bytes]) -> str:
    if output.exists() and output.stat().st_size > MOST_PRINTED:
        return f"{MOST_PRINTED // 10**6} MB of output"
    entries = list(islice(_entries(folder), len(given) + MOST_FILES + 1))
    if len(entries) > len(given) + MOST_FILES:
        return f"{MOST_FILES} files"
    written = sum(status.st_size for _, status in entries) - sum(map(len, given.values()))
    return f"{MOST_WRITTEN >> 20} MiB of files" if written > MOST_WRITTEN else ""


def _entries(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """No link is followed, since the program may have pointed one at any file of this machine."""
    with suppress(OSError), os.scandir(folder) as entries:  # the program may be changing it
        for entry in entries:
            with suppress(OSError):
                yield Path(entry), entry.stat(follow_symlinks=False)
            if entry.is_dir(follow_symlinks=False):
                yield from _entries(Path(entry))


def _collect(
    folder: Path, output: Path, given: Mapping[str, bytes], ending: int | str
) -> Execution:
    with output.open("a+b") as file:
        file.seek(0)
        printed = file.read(MOST_PRINTED).decode(errors="replace").rstrip()
    notes = [
        f"`{name}` is missing here: it is not among the files, and my sandbox has only Python's "
        "standard library. That is no fault in the code."
        for name in list(dict.fromkeys(NOT_FOUND.findall(printed)))[:3]
    ]
    notes += [NEEDS_INPUT] * bool(ending and OUT_OF_INPUT.search(printed))
    if isinstance(ending, str):
        return Execution(printed, ending, True, [], notes)
    made = [
        File(name, data)
        for path, status in sorted(_entries(folder))
        if stat.S_ISREG(status.st_mode)
        for name, data in [(clean("_".join(path.relative_to(folder).parts)), path.read_bytes())]
        if data != given.get(name)
    ]
    if ending and OUT_OF_MEMORY.search(printed):
        return Execution(
            printed, f"passed the limit of {MEMORY >> 20} MiB of memory", True, made, notes
        )
    how = f"failed with exit code {ending}" if ending else "ended without error"
    return Execution(printed, how, bool(ending), made, notes)
