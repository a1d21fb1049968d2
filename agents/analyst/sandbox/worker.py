"""The process that runs programs. Each gets a new instance, with one folder and nothing else."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from wasmtime import Config, Engine, ExitTrap, Store, WasiConfig, WasmtimeError
from wasmtime.component import Component, Linker

from parley.errors import CallFailed
from parley.worker_loop import serve

STACK = 2 * 2**20  # bytes. Recursion through functools.cache needs more than the default


def set_up(path: str) -> Callable[..., int]:
    config = Config()
    config.max_wasm_stack = STACK
    engine = Engine(config)
    try:
        component = Component.deserialize_file(engine, path)
    except WasmtimeError:
        raise CallFailed("The sandbox is not built.") from None
    linker = Linker(engine)
    linker.add_wasip2()  # whose sockets refuse every address, unless they are told otherwise
    return partial(run, engine, linker, component)


def run(
    engine: Engine,
    linker: Linker,
    component: Component,
    folder: str,
    file: str,
    typed: str,
    output: str,
    memory: int,
) -> int:
    """Gives the exit code. All that the program prints is added to the file `output` at once."""
    (stdin := Path(output).with_name("input")).write_bytes(typed.encode(errors="replace"))
    with Path(output).open("ab", buffering=0) as printed, Store(engine) as store:
        wasi = WasiConfig()
        wasi.preopen_dir(folder, "/work")
        wasi.stdin_file = str(stdin)
        wasi.stdout_custom = wasi.stderr_custom = printed.write
        store.set_wasi(wasi)
        store.set_limits(memory_size=memory)
        function = linker.instantiate(store, component).get_func(store, "run")
        assert function
        try:
            return int(function(store, file))
        except ExitTrap as exit:
            return exit.code
        except WasmtimeError:
            raise CallFailed("It crashed Python, as very deep recursion or no memory can") from None


if __name__ == "__main__":
    threading.stack_size(4 * STACK)  # on Windows, the main thread has too little
    threading.Thread(target=serve, args=[set_up]).start()
