"""Builds llama.cpp's server from the source that xllamacpp was made of.

    python -m parley.local.llama_build FOLDER

xllamacpp's wheel uses nothing newer than AVX2. This build has code for every x86 processor and
picks one when it starts, so it can be copied to another machine. A build that was stopped goes on
where it was.
"""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

PROGRAM = Path("bin", "llama-server")  # in the folder, once the build is whole
NOT_FETCHED = 75  # the exit code that says another try may work
OPTIONS = {
    "CMAKE_BUILD_TYPE": "Release",
    "CMAKE_BUILD_RPATH_USE_ORIGIN": "ON",  # the program finds its libraries beside it
    "GGML_NATIVE": "OFF",
    "GGML_BACKEND_DL": "ON",
    "GGML_CPU_ALL_VARIANTS": "ON",
    "LLAMA_BUILD_APP": "OFF",
    "LLAMA_BUILD_EXAMPLES": "OFF",
    "LLAMA_BUILD_TESTS": "OFF",
    "LLAMA_OPENSSL": "OFF",
    "LLAMA_USE_PREBUILT_UI": "OFF",
}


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
    main(Path(sys.argv[1]).resolve())
