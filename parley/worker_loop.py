"""The child's side of a worker process, and its messages. workers.py is the parent's side.

The parent sends a call: its arguments and its time limit. The child sends any answers, and then
says that it is done or that it refuses. The first call sets the worker up.
"""

import faulthandler
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from parley.errors import CallFailed

ANSWER, DONE, REFUSED = "answer", "done", "refused"
BYTES = "$bytes"


def serve(set_up: Callable[..., Callable[..., object]]) -> NoReturn:
    """Answers calls until the parent closes the pipe or dies.

    `set_up` returns the function that answers. That returns an answer, or yields ever better ones.
    Either may refuse, by raising CallFailed.
    """
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not pass for a message
    calls: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    answer: Callable[..., object] | None = None
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        while True:
            arguments, seconds = calls.get()
            # Code that holds the GIL keeps the listener from seeing that the parent was killed.
            # This watchdog needs no GIL.
            if seconds:
                faulthandler.dump_traceback_later(seconds + 1, exit=True, file=nowhere)
            try:
                if answer:
                    found = answer(*arguments)
                    for each in found if isinstance(found, Iterator) else [found]:
                        _send(output, ANSWER, each)
                else:
                    answer = set_up(*arguments)
                _send(output, DONE, None)
            except CallFailed as refusal:
                _send(output, REFUSED, str(refusal))
            faulthandler.cancel_dump_traceback_later()
    except BrokenPipeError:  # the parent was killed
        pass
    except BaseException:
        traceback.print_exc()
    os._exit(1)  # an ordinary exit would wait for the listener's lock on stdin


def pack(message: object) -> bytes:
    """A line of sizes, then that many bytes of each part: the JSON, and any bytes that it holds."""
    parts = [b""]

    def as_json(value: Any) -> object:
        if isinstance(value, bytes):
            parts.append(value)
            return {BYTES: len(parts) - 1}
        return {field.name: getattr(value, field.name) for field in fields(value)}

    parts[0] = json.dumps(message, default=as_json).encode()
    return b"".join([b" ".join(b"%d" % len(part) for part in parts), b"\n", *parts])


def unpack(parts: Sequence[bytes]) -> Any:
    return json.loads(parts[0], object_hook=lambda d: parts[d[BYTES]] if BYTES in d else d)


def _listen(calls: SimpleQueue[Any]) -> None:
    try:
        while sizes := sys.stdin.buffer.readline():
            calls.put(unpack([sys.stdin.buffer.read(int(size)) for size in sizes.split()]))
    finally:
        os._exit(0)


def _send(output: BinaryIO, kind: str, value: object) -> None:
    output.write(pack([kind, value]))
    output.flush()
