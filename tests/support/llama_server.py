"""Stands in for the program llama-server: its command line, with xllamacpp's server behind it."""

import argparse
import os
import sys
import threading
from pathlib import Path


def install(path, devices="(none)", starts=True):
    """Writes a program that lists these devices. It notes its process id in `path`.pid."""
    path.parent.mkdir(parents=True, exist_ok=True)
    run = f"from {__name__} import main; main({devices!r}, {starts}, {str(path)!r})"
    path.write_text(f"#!{sys.executable}\n{run}\n")
    path.chmod(0o700)
    return path


def main(devices, starts, path):
    if "--list-devices" in sys.argv:
        print(f"Available devices:\n  {devices}")
        return
    if "--port" not in sys.argv or not starts:
        print("system_info: CPU : AVX2 = 1 | AVX512 = 1 | AVX512_BF16 = 0 |", file=sys.stderr)
        sys.exit(1)
    import xllamacpp

    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name in ("--model", "--chat-template", "--slot-save-path"):
        parser.add_argument(name)
    for name in ("--port", "--parallel", "--ctx-size"):
        parser.add_argument(name, type=int)
    given, _ = parser.parse_known_args()
    params = xllamacpp.CommonParams()
    params.model.path, params.chat_template = given.model, given.chat_template
    params.port, params.n_parallel, params.n_ctx = given.port, given.parallel, given.ctx_size
    params.slot_save_path = given.slot_save_path + os.sep
    params.api_keys = [os.environ["LLAMA_API_KEY"]]
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1
    Path(f"{path}.pid").write_text(str(os.getpid()))
    server = xllamacpp.Server(params)  # noqa: F841
    threading.Event().wait()
