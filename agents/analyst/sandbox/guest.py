"""The program inside the sandbox. It is never imported outside WebAssembly.

Its top level runs once, during the build, and each run starts from a snapshot of the result. The
standard library's files are gone by then, so all of it is imported here.
"""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import random
import runpy
import sys
import traceback
import unittest
from contextlib import suppress
from pathlib import Path
from typing import Any

import wit_world  # type: ignore[import-not-found]

FOLDER = "/work"
NOT_WANTED = {"__main__", "antigravity", "idlelib", "test", "this", "turtledemo", "ensurepip"}
NO_KEYBOARD = "There is no keyboard in this sandbox, so input() has nothing to read."
CLOSED = "This sandbox has no network, threads or other programs, and so no asyncio."
NEED_THOSE = {"socket.py", "subprocess.py", "threading.py"}


def import_all(name: str) -> None:
    if name.rpartition(".")[2] not in NOT_WANTED:
        with suppress(Exception):  # it needs something that WebAssembly lacks
            module = importlib.import_module(name)
            for part in pkgutil.iter_modules(getattr(module, "__path__", [])):
                import_all(f"{name}.{part.name}")


def prepare(file: str) -> None:
    os.environ.clear()
    os.chdir(FOLDER)
    random.seed()  # or each run would draw the snapshot's numbers
    sys.argv, sys.path[:], sys.dont_write_bytecode = [file], [FOLDER], True
    # Or a program that is killed would lose its output.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    for own in Path().glob("*.py"):  # a person's queue.py comes before the library's
        if own.name != file and own.stem != "__main__":
            sys.modules.pop(own.stem, None)


def report(error: BaseException) -> None:
    """Prints the traceback, without the frames that started the program."""
    if isinstance(error, EOFError):
        error.add_note(NO_KEYBOARD)
    cause = getattr(error, "reason", error)  # urllib wraps it
    frames = traceback.extract_tb(getattr(cause, "__traceback__", None))
    if frames and frames[-1].filename.removeprefix("/python/") in NEED_THOSE:
        error.add_note(CLOSED)
    shown = traceback.TracebackException.from_exception(error)
    shown.stack[:] = [
        frame
        for frame in shown.stack
        if frame.filename != __file__ and not frame.filename.startswith("<frozen")
    ]
    print("".join(shown.format()), end="", file=sys.stderr)


def run_tests(names: dict[str, Any]) -> int:
    """A file written for pytest only defines its tests, and would seem to pass by itself."""
    suite = unittest.TestSuite()
    for name, value in names.items():
        if isinstance(value, type) and issubclass(value, unittest.TestCase):
            suite.addTests(unittest.defaultTestLoader.loadTestsFromTestCase(value))
        elif isinstance(value, type) and name.startswith("Test"):
            methods = [getattr(value(), each) for each in dir(value) if each.startswith("test")]
            suite.addTests(map(unittest.FunctionTestCase, filter(callable, methods)))
        elif name.startswith("test") and callable(value):
            suite.addTest(unittest.FunctionTestCase(value))
    if not suite.countTestCases():
        return 0
    return 0 if unittest.TextTestRunner().run(suite).wasSuccessful() else 1


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def run(self, file: str) -> int:
        prepare(file)
        try:
            names = runpy.run_path(file, run_name="__main__")
            if file.lower().startswith("test") or file.lower().endswith(("_test.py", "_tests.py")):
                return run_tests(names)
        except SystemExit as exit:
            if isinstance(exit.code, int | None):
                return (exit.code or 0) % 256
            print(exit.code, file=sys.stderr)
            return 1
        except BaseException as error:
            report(error)
            return 1
        finally:
            atexit._run_exitfuncs()
            flush_files()
        return 0


def flush_files() -> None:
    """The interpreter never shuts down, which is when it saves a file that was left open."""
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with suppress(ValueError, OSError):
                each.flush()


for name in sorted(sys.stdlib_module_names):
    import_all(name)
gc.freeze()  # no run has to search the library's objects, and so copy their pages
