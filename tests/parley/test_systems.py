import subprocess
import sys

import pytest

from parley import systems


@pytest.mark.parametrize(
    ("python", "build", "macos", "says"),
    [
        ((3, 9), "macosx-14-arm64", "14.1", "Python 3.11"),
        ((3, 13), "macosx-11-universal2", "12.7.4", "macOS 13"),
        ((3, 13), "linux-x86_64 x86_64-pc-linux-musl", "", "glibc"),
        ((3, 11), "win-arm64 None", "", "Python 3.12"),
    ],
)
def test_a_system_that_lacks_a_needed_wheel_is_named(python, build, macos, says):
    assert says in systems.obstacle(python, build, macos)


@pytest.mark.parametrize("macos", ["", "10.16", "13.0", "26.1"])
def test_other_systems_pass(macos):
    assert not systems.obstacle((3, 15), "", macos)


def test_it_runs_with_nothing_installed():
    assert subprocess.run([sys.executable, "-I", "-S", systems.__file__]).returncode == 0
