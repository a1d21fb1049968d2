"""The process that holds the local model. It reports its progress to its parent in JSON lines."""

import json
import os
import secrets
import sys
import threading
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil

from parley.errors import SetupError
from parley.local import CONTEXT_TOKENS
from parley.local.weights import find_weights
from parley.optional_parts import lack_of
from parley.processes import hold_lifeline

PROMPT_CACHE_MIB = 1536  # keeps each agent's prompt cached while other agents use the model


def main(name: str, parallel: int) -> None:
    hold_lifeline()
    key = secrets.token_urlsafe()
    try:
        _check_engine()
        path = find_weights(name, lambda news: _tell(news=news))
        _tell(news="Loading the local model.")
        server = _serve(path, key, parallel)
    except SetupError as error:
        _tell(error=str(error))
    except Exception as error:  # the hub, the disk and llama.cpp each have errors of their own
        print(f"LOCAL_MODEL={name}: {error}", file=sys.stderr)
        _tell(error=f"LOCAL_MODEL could not be fetched or loaded ({type(error).__name__}).")
    else:
        _tell(url=server.listening_address, key=key)
        threading.Event().wait()


def _check_engine() -> None:
    """Before the download, which would be of no use without it."""
    try:
        import_module("xllamacpp")
    except ModuleNotFoundError:
        raise SetupError(f"{lack_of('xllamacpp')}.") from None
    except ImportError as error:  # a library of the system's is missing, such as libgomp
        raise SetupError(f"xllamacpp cannot be loaded: {error}") from None


def _serve(path: Path, key: str, parallel: int) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.api_keys = [key]
    params.n_ctx = CONTEXT_TOKENS * parallel
    params.n_parallel = parallel
    params.cache_ram_mib = PROMPT_CACHE_MIB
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


def _tell(**message: str) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
