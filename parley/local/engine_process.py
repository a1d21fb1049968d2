"""The process that holds the local model. It reports its progress to its parent in JSON lines."""

import json
import os
import secrets
import sys
import threading
from contextlib import suppress

from platformdirs import user_cache_path

from parley.errors import SetupError
from parley.local.engines import Engine, Launch, engines_for
from parley.local.template import without_date
from parley.local.weights import find_weights
from parley.processes import hold_lifeline


def main(name: str, choice: str, slots: int) -> None:
    engines: list[Engine] = []

    def end() -> None:
        for engine in engines:
            engine.stop()
        os._exit(0)

    hold_lifeline(end)
    key, folder = secrets.token_urlsafe(), user_cache_path("parley") / "prompts"
    try:
        engines += engines_for(choice)  # before the download, which is of no use without one
        path = find_weights(name, lambda news: _tell(news=news), show=_show)
        _tell(news="Loading the local model.")
        with suppress(OSError):  # then no prompt is saved
            folder.mkdir(0o700, parents=True, exist_ok=True)
        engine, url = _start_first(engines, Launch(path, without_date(path), key, slots, folder))
    except SetupError as error:
        _tell(error=str(error))
    except Exception as error:  # the hub, the disk and llama.cpp each have errors of their own
        print(f"LOCAL_MODEL={name}: {error}", file=sys.stderr)
        _tell(error=f"LOCAL_MODEL could not be fetched or loaded ({type(error).__name__}).")
    else:
        file = path.stat()
        identity = f"{path.resolve()} {file.st_size} {file.st_mtime_ns} {engine.identity}"
        identity += f" {slots}"  # llama.cpp restores only what was saved with as many slots
        _tell(url=url, key=key, engine=engine.describe(), folder=str(folder), identity=identity)
        threading.Event().wait()


def _start_first(engines: list[Engine], launch: Launch) -> tuple[Engine, str]:
    *faster, last = engines
    for engine in faster:
        try:
            return engine, engine.start(launch)
        except (SetupError, OSError) as failure:
            _tell(news=f"A faster engine did not start, so the next is used. {failure}")
    return last, last.start(launch)


def _show(progress: str) -> None:
    _tell(progress=progress)


def _tell(**message: str) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
