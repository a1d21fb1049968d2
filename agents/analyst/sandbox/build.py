"""The process that builds the sandbox: CPython as WebAssembly, compiled for this processor."""

import os
import shutil
import sys
from pathlib import Path

import componentize_py
from filelock import FileLock
from wasmtime import Engine, WasmtimeError
from wasmtime.component import Component

from parley.errors import CallFailed
from parley.worker_loop import serve

SOURCES = [Path(__file__).with_name(name) for name in ("guest.py", "sandbox.wit")]


def build(path: str) -> None:
    """Of two processes, one builds and the other waits. A kill leaves no half-written sandbox."""
    target = Path(path)
    scratch = target.with_name("building")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name("lock")):
            if _loads(target):
                return
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            compiled = Component.from_file(Engine(), _componentize(scratch)).serialize()
            with (scratch / target.name).open("wb") as file:
                file.write(compiled)
                file.flush()
                os.fsync(file.fileno())
            for outdated in target.parent.glob(f"*{target.suffix}"):
                outdated.unlink()
            (scratch / target.name).replace(target)
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise CallFailed(f"my cache folder cannot be written to ({error.strerror})") from None


def _loads(target: Path) -> bool:
    """It does not if it is missing, is damaged, or was compiled for another processor."""
    try:
        Component.deserialize_file(Engine(), str(target))
    except WasmtimeError:
        return False
    return True


def _componentize(scratch: Path) -> Path:
    guest, interface = (Path(shutil.copy(source, scratch)) for source in SOURCES)
    # The tool would offer the guest this environment's packages, so it is shown an empty one.
    (scratch / "empty/lib/site-packages").mkdir(parents=True)
    os.environ.update(VIRTUAL_ENV=str(scratch / "empty"), TMPDIR=str(scratch))
    output = scratch / "sandbox.wasm"
    sys.argv = ["componentize-py", "--quiet", "-d", str(interface), "-w", "sandbox"]
    sys.argv += ["componentize", guest.stem, "-p", str(scratch), "-o", str(output)]
    componentize_py.script()
    return output


if __name__ == "__main__":
    serve(lambda: build)
