"""Says at once why this system cannot install Parley. `make` runs it before anything is installed.

So it uses only the standard library, and syntax that an old Python can read.
"""

import platform
import sys
import sysconfig


def obstacle(python: "tuple[int, int]", build: str, macos: str) -> str:
    """`build` names what the Python was built for, and `macos` is empty on other systems."""
    if python < (3, 11):
        return "Parley needs Python 3.11 or later. Name one, as in: make PYTHON=python3.13"
    if macos and int(macos.split(".")[0]) in (11, 12):  # some Pythons call every later one 10.16
        return "Parley needs macOS 13 or later."
    if "musl" in build:
        return "Parley needs a Linux with glibc, which Alpine lacks. Use Docker Compose there."
    if "win-arm64" in build and python < (3, 12):
        return "On Windows for Arm, Parley needs Python 3.12 or later."
    return ""


if __name__ == "__main__":
    built_for = f"{sysconfig.get_platform()} {sysconfig.get_config_var('HOST_GNU_TYPE')}"
    sys.exit(obstacle(sys.version_info[:2], built_for, platform.mac_ver()[0]) or None)
