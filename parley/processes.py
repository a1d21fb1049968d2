"""Child processes that never outlive their parent, on any system.

A child's stdin is its lifeline. The pipe closes when the parent wants the child gone, and also
when the parent dies, however it dies.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

BAD_SETUP = 78  # the exit code that says a restart will not help
READY = "ready"  # the line that a child prints once it is up
STOP, DRAIN = "stop", "drain"
# What else a supervisor tells a bot: its turn has come, it has a successor, it was removed.
LOG_IN, RETIRE, LEAVE = "log in", "retire", "leave"
LONGEST_LINE = 2**24
INSTALLED_IN = Path(__file__).parent.parent


def child_env(env: Mapping[str, str] = os.environ) -> dict[str, str]:
    """With -P, it makes the child run this Parley, not an `agents/` in the working folder."""
    path = os.pathsep.join(filter(None, [str(INSTALLED_IN), env.get("PYTHONPATH")]))
    return {**env, "PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"}


async def spawn(
    module: str, *arguments: str, env: Mapping[str, str] = os.environ
) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=child_env(env),
        limit=LONGEST_LINE,
        start_new_session=True,  # Ctrl-C is for the parent, which stops its children in order
    )


async def stop(child: asyncio.subprocess.Process, patience: float = 5) -> None:
    assert child.stdin
    child.stdin.close()
    try:
        await asyncio.wait_for(child.wait(), patience)
    except TimeoutError:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


async def read_line(child: asyncio.subprocess.Process) -> str:
    """The child's next line, or "" once it has ended."""
    assert child.stdout
    return (await child.stdout.readline()).decode().strip()


def stdin_lines() -> Iterator[bytes]:
    """Safe in a daemon thread: sys.stdin has a lock that the interpreter waits for at exit."""
    pending = b""
    while chunk := os.read(sys.stdin.fileno(), 65536):
        *lines, pending = (pending + chunk).split(b"\n")
        yield from lines
    if pending:
        yield pending


def hold_lifeline(
    on_cut: Callable[[], object] = lambda: os._exit(0),
    on_line: Callable[[bytes], object] = lambda line: None,
) -> None:
    """For the child: reads what the parent sends, and acts when the pipe closes."""

    def listen() -> None:
        for line in stdin_lines():
            on_line(line)
        on_cut()

    threading.Thread(target=listen, daemon=True).start()


def run_until_stopped(
    main: Coroutine[Any, Any, T],
    lifeline: float | None = None,
    on_order: Callable[[str], object] = lambda word: None,
) -> T | None:
    """Runs a program. Ctrl-C and SIGTERM cancel it, so that it can clean up, and give None.

    SIGTERM cancels it with the message DRAIN, as does that word on the lifeline. Other words go to
    `on_order`. When the lifeline is cut, the program has `lifeline` seconds to end.
    """

    async def run() -> T:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        reasons: list[str] = []

        def cancel(reason: str) -> None:
            if reason not in reasons and STOP not in reasons:
                reasons.append(reason)
                with suppress(RuntimeError):  # the loop has closed already
                    loop.call_soon_threadsafe(task.cancel, reason)

        def on_line(line: bytes) -> None:
            if (word := line.decode().strip()) == DRAIN:
                cancel(DRAIN)
            else:
                with suppress(RuntimeError):
                    loop.call_soon_threadsafe(on_order, word)

        def on_cut() -> None:
            cancel(STOP)
            threading.Event().wait(lifeline)
            os._exit(1)

        signal.signal(signal.SIGINT, lambda *_: cancel(STOP))
        signal.signal(signal.SIGTERM, lambda *_: cancel(DRAIN))
        if lifeline:
            hold_lifeline(on_cut, on_line)
        return await main

    with suppress(asyncio.CancelledError):
        return asyncio.run(run())
    return None


async def wait_then_drain(work: Awaitable[object], drain: Callable[[], Awaitable[None]]) -> None:
    """Waits for the work. If it is asked to end by draining, it does so while the work goes on."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError as cancelled:
        if DRAIN in cancelled.args:
            await drain()
        raise
    finally:
        task.cancel()
