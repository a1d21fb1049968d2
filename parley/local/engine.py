"""The process that holds the local model. It reports its progress to its parent in JSON lines."""

import json
import os
import re
import secrets
import sys
import threading
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil
from platformdirs import user_cache_path

from parley.errors import SetupError
from parley.local import CONTEXT_TOKENS
from parley.local.template import without_date
from parley.local.weights import find_weights
from parley.optional_parts import lack_of
from parley.processes import hold_lifeline

INSTRUCTIONS = re.compile(r"\b((?:AVX|AMX|NEON|SVE|DOTPROD|MATMUL)\w*) = 1")
BATCH = 128  # tokens of one prompt that are read before the other requests get their turn


def main(name: str, slots: int) -> None:
    hold_lifeline()
    key, folder = secrets.token_urlsafe(), user_cache_path("parley") / "prompts"
    try:
        _check_engine()
        path = find_weights(name, lambda news: _tell(news=news), show=_show)
        _tell(news="Loading the local model.")
        with suppress(OSError):  # then no prompt is saved
            folder.mkdir(0o700, parents=True, exist_ok=True)
        server = _serve(path, key, slots, folder)
    except SetupError as error:
        _tell(error=str(error))
    except Exception as error:  # the hub, the disk and llama.cpp each have errors of their own
        print(f"LOCAL_MODEL={name}: {error}", file=sys.stderr)
        _tell(error=f"LOCAL_MODEL could not be fetched or loaded ({type(error).__name__}).")
    else:
        engine, file = describe_engine(), path.stat()
        identity = f"{path.resolve()} {file.st_size} {file.st_mtime_ns} {version('xllamacpp')}"
        url = server.listening_address
        _tell(url=url, key=key, engine=engine, folder=str(folder), identity=identity)
        threading.Event().wait()


def describe_engine() -> str:
    """Raises SetupError."""
    _check_engine()
    import xllamacpp

    instructions = ", ".join(INSTRUCTIONS.findall(xllamacpp.get_system_info())) or "none"
    return (
        f"Its engine is xllamacpp {version('xllamacpp')}, on {_cores()} cores. "
        f"Vector instructions: {instructions}."
    )


def _check_engine() -> None:
    """Before the download, which would be of no use without it."""
    try:
        import_module("xllamacpp")
    except ModuleNotFoundError:
        raise SetupError(f"{lack_of('xllamacpp')}.") from None
    except ImportError as error:  # a library of the system's is missing, such as libgomp
        raise SetupError(f"xllamacpp cannot be loaded: {error}") from None


def _serve(path: Path, key: str, slots: int, folder: Path) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.api_keys = [key]
    params.n_ctx = CONTEXT_TOKENS * slots
    params.n_parallel = slots
    params.n_batch = params.n_ubatch = BATCH
    params.cache_ram_mib = 0  # scheduler.py decides what each slot holds
    params.slot_save_path = f"{folder}{os.sep}"
    params.chat_template = without_date(path)
    params.default_template_kwargs = {"enable_thinking": "false"}
    params.sampling.temp = 0  # a small model drifts easily
    # On a CPU, the model writes about a quarter faster without it.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.verbosity = 0
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = _cores()
    return xllamacpp.Server(params)


def _cores() -> int:
    """More threads than cores that we may use makes llama.cpp many times slower."""
    physical = psutil.cpu_count(logical=False) or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else physical
    return min(physical, allowed)


def _show(progress: str) -> None:
    _tell(progress=progress)


def _tell(**message: str) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
