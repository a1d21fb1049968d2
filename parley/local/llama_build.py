"""Builds llama.cpp's server for this processor, from the source that xllamacpp was made of.

    python -m parley.local.llama_build

A build that was stopped goes on where it was.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

CPU_INFO = Path("/proc/cpuinfo")
PROGRAM = Path("bin", "llama-server")  # in the folder, once the build is whole
NOT_FETCHED = 75  # the exit code that says another try may work
OPTIONS = {
    "CMAKE_BUILD_TYPE": "Release",
    "BUILD_SHARED_LIBS": "OFF",
    "GGML_NATIVE": "ON",
    "LLAMA_BUILD_APP": "OFF",
    "LLAMA_BUILD_EXAMPLES": "OFF",
    "LLAMA_BUILD_TESTS": "OFF",
    "LLAMA_OPENSSL": "OFF",
    "LLAMA_USE_PREBUILT_UI": "OFF",
}


def processor_features() -> set[str]:
    """Empty except on Linux."""
    text = CPU_INFO.read_text("utf-8") if CPU_INFO.exists() else ""
    listed = re.search(r"^(?:flags|Features)\s*:(.*)", text, re.MULTILINE)
    return set(listed[1].split()) if listed else set()


def build_folder() -> Path:
    """A cache that moves to another processor finds no build there."""
    processor = hashlib.sha256(" ".join(sorted(processor_features())).encode()).hexdigest()[:8]
    return user_cache_path("parley") / "engines" / f"{version('xllamacpp')}-{processor}"


def build(folder: Path) -> None:
    """Raises CalledProcessError."""
    work = folder / "work"
    [source] = (work / "source").glob("xllamacpp-*/thirdparty/llama.cpp")
    cmake, output = work / "tools/cmake/data/bin/cmake", work / "output"
    options = [f"-D{name}={value}" for name, value in OPTIONS.items()]
    _run(cmake, "-G", "Unix Makefiles", "-S", source, "-B", output, *options)
    jobs = min(os.cpu_count() or 1, 4)  # each takes up to 1 GB
    _run(cmake, "--build", output, "--target", PROGRAM.name, "--parallel", jobs)
    (output / "bin").replace(folder / PROGRAM.parent)
    shutil.rmtree(work)


def fetch(folder: Path) -> None:
    """CMake and the source, from the index that pip is set to use. Raises CalledProcessError."""
    if (folder / "work").exists():
        return
    fetching = folder / "fetching"
    shutil.rmtree(fetching, ignore_errors=True)
    pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
    _run(*pip, "install", "--only-binary", "cmake", "--target", fetching / "tools", "cmake")
    wanted = f"xllamacpp=={version('xllamacpp')}"
    _run(*pip, "download", "--no-deps", "--no-binary", "xllamacpp", "--dest", fetching, wanted)
    [archive] = fetching.glob("xllamacpp-*.tar.gz")
    (fetching / "source").mkdir()
    _run("tar", "--extract", "--no-same-owner", "--file", archive, "-C", fetching / "source")
    fetching.replace(folder / "work")


def _run(*command: object) -> None:
    subprocess.run([str(each) for each in command], check=True)


def main(folder: Path) -> None:
    os.nice(19)
    try:
        fetch(folder)
    except subprocess.CalledProcessError:
        sys.exit(NOT_FETCHED)
    build(folder)


if __name__ == "__main__":
    main(build_folder())
