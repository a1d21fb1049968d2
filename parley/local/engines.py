"""The programs that can run the local model. Each is llama.cpp's server, built in its own way."""

import os
import re
import shutil
import socket
import subprocess
import threading
import time
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Protocol

import psutil

from parley.errors import SetupError
from parley.local import AUTO, CONTEXT_TOKENS, WHEEL
from parley.local.llama_build import PROGRAM, build_folder
from parley.optional_parts import lack_of

BATCH = 128  # tokens of one prompt that are read before the other requests get their turn
INSTRUCTIONS = re.compile(r"\b((?:AVX|AMX|NEON|SVE|DOTPROD|MATMUL)\w*) = 1")
GPU = re.compile(r"^ +\w+: (.+) \([1-9]\d* MiB", re.MULTILINE)  # BLAS is listed with 0 MiB


@dataclass(frozen=True)
class Launch:
    weights: Path
    template: str
    key: str
    slots: int
    prompt_folder: Path


class Engine(Protocol):
    def describe(self) -> str: ...

    def start(self, launch: Launch) -> str:
        """Gives its address, once the model is loaded. Raises SetupError."""

    def stop(self) -> None: ...

    @property
    def identity(self) -> str:
        """Engines with the same one can restore each other's saved prompts."""


def engines_for(choice: str) -> list[Engine]:
    """For a value of LOCAL_ENGINE: at least one, the fastest first. Raises SetupError."""
    if choice == WHEEL:
        return [Wheel()]
    if choice != AUTO:
        if not (named := shutil.which(str(Path(choice).expanduser()))):
            raise SetupError(f"LOCAL_ENGINE: {choice} is not {AUTO}, {WHEEL} or a program.")
        return [LlamaServer(Path(named))]
    found: list[Engine] = [*filter(None, [installed_for_a_gpu()])]
    try:
        wheel = Wheel()
    except SetupError:
        if not found:
            raise
        return found
    if (built := build_folder() / PROGRAM).exists():
        found.append(LlamaServer(built, wheel.identity))
    return [*found, wheel]


def installed_for_a_gpu() -> "LlamaServer | None":
    """One with no GPU is passed over, since some builds use no vector instructions at all."""
    installed = shutil.which(PROGRAM.name)
    return server if installed and (server := LlamaServer(Path(installed))).gpus else None


def cores() -> int:
    """More threads than cores that we may use makes llama.cpp many times slower."""
    physical = psutil.cpu_count(logical=False) or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else physical
    return min(physical, allowed)


class Wheel:
    """xllamacpp, in this process."""

    def __init__(self) -> None:
        try:
            self._library = import_module("xllamacpp")
        except ModuleNotFoundError:
            raise SetupError(f"{lack_of('xllamacpp')}.") from None
        except ImportError as error:  # a library of the system's is missing, such as libgomp
            raise SetupError(f"xllamacpp cannot be loaded: {error}") from None
        self.identity = version("xllamacpp")

    def describe(self) -> str:
        return f"xllamacpp {self.identity}, {_on_the_processor(self._library.get_system_info())}"

    def start(self, launch: Launch) -> str:
        params = self._library.CommonParams()
        params.model.path = str(launch.weights)
        params.api_keys = [launch.key]
        params.n_ctx = CONTEXT_TOKENS * launch.slots
        params.n_parallel = launch.slots
        params.n_batch = params.n_ubatch = BATCH
        params.cache_ram_mib = 0  # scheduler.py decides what each slot holds
        params.slot_save_path = f"{launch.prompt_folder}{os.sep}"
        params.chat_template = launch.template
        params.default_template_kwargs = {"enable_thinking": "false"}
        params.sampling.temp = 0  # a small model drifts easily
        # On a CPU, the model writes about a quarter faster without it.
        params.flash_attn_type = self._library.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        params.verbosity = 0
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = cores()
        self._server = self._library.Server(params)
        return str(self._server.listening_address)

    def stop(self) -> None:
        """It ends with this process."""


class LlamaServer:
    """A program, as a child of this process. If it ends by itself, so does this process."""

    def __init__(self, program: Path, identity: str = "") -> None:
        self._program = program.resolve()
        self._process: subprocess.Popen[bytes] | None = None
        self.identity = identity or f"{self._program} {self._program.stat().st_mtime_ns}"

    @cached_property
    def gpus(self) -> list[str]:
        return GPU.findall(self._output_of("--list-devices"))

    def describe(self) -> str:
        if gpus := self.gpus:
            return f"{self._program}, on {' and '.join(gpus)}"
        said = self._output_of("--verbose", "--model", os.devnull)  # only a start tells them
        return f"{self._program}, {_on_the_processor(said)}"

    def start(self, launch: Launch) -> str:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        options = {
            "--host": "127.0.0.1",
            "--port": port,
            "--model": launch.weights.resolve(),
            "--ctx-size": CONTEXT_TOKENS * launch.slots,
            "--parallel": launch.slots,
            "--batch-size": BATCH,
            "--ubatch-size": BATCH,
            "--cache-ram": 0,
            "--slot-save-path": launch.prompt_folder if launch.prompt_folder.is_dir() else "",
            "--chat-template": launch.template,
            "--reasoning": "off",
            "--temp": 0,
            "--flash-attn": "auto" if self.gpus else "off",
            "--threads": cores(),
            "--verbosity": 0,
        }
        given = [str(each) for option in options.items() if option[1] != "" for each in option]
        self._process = process = subprocess.Popen(
            [self._program, "--jinja", "--no-webui", *given],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=os.environ | {"LLAMA_API_KEY": launch.key},  # others can read a command line
            cwd=self._program.parent,  # it loads libraries from the working folder too
        )
        while not _is_ready(port):
            if process.poll() is not None:
                raise SetupError(f"{self._program} ended with exit code {process.returncode}.")
            time.sleep(0.1)
        threading.Thread(target=lambda: os._exit(process.wait()), daemon=True).start()
        return f"http://127.0.0.1:{port}"

    def stop(self) -> None:
        if self._process:
            self._process.kill()

    def _output_of(self, *arguments: str) -> str:
        command, folder = [str(self._program), *arguments], self._program.parent
        try:
            done = subprocess.run(command, capture_output=True, timeout=30, cwd=folder)
        except (OSError, subprocess.TimeoutExpired):
            return ""
        return (done.stdout + done.stderr).decode(errors="replace")


def _on_the_processor(system_info: str) -> str:
    instructions = ", ".join(dict.fromkeys(INSTRUCTIONS.findall(system_info)))
    return f"on {cores()} cores, with {instructions or 'no vector instructions'}"


def _is_ready(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
