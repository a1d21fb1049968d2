"""The outside programs that tests use. One that is missing, incomplete or too old skips the test
and says what to install. In CI it fails the test."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Program:
    install: str  # what to tell a person who lacks it
    commands: tuple[tuple[str, ...], ...]  # the ways to run it, the preferred one first
    least: tuple[int, int] = (0, 0)  # version
    beside: tuple[str, ...] = ()  # programs that must be in the same folder


# Debian keeps PostgreSQL's programs off the PATH.
_DEBIAN_INITDB = [(str(path),) for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")]

BUILDAH = Program("Buildah 1.28 or later (apt install buildah)", (("buildah",),), least=(1, 28))
CHROMIUM = Program(
    "Chromium 110 or later (apt install chromium)",
    (("chromium",), ("chromium-browser",), ("google-chrome",)),
    least=(110, 0),
)
COMPOSE = Program(
    "Docker Compose 2.24 or later (the docker-compose-plugin package)",
    (("docker-compose",), ("docker", "compose")),
    least=(2, 24),
)
DEBOOTSTRAP = Program("debootstrap (apt install debootstrap)", (("debootstrap",),))
ESPEAK = Program("eSpeak NG (apt install espeak-ng)", (("espeak-ng",),))
ETCD = Program("etcd 3.4 or later (apt install etcd-server)", (("etcd",),), least=(3, 4))
GIT = Program("Git 2 (apt install git)", (("git",),), least=(2, 0))
KUBE_APISERVER = Program("kube-apiserver (conda-forge's kubernetes-server)", (("kube-apiserver",),))
OPUSENC = Program("opusenc (apt install opus-tools)", (("opusenc",),))
POSTGRES = Program(
    "PostgreSQL 13 or later, with its server (apt install postgresql)",
    (("initdb",), *sorted(_DEBIAN_INITDB, reverse=True)),
    least=(13, 0),
    beside=("pg_ctl", "postgres"),
)


def required(program):
    """The words that run it."""
    if not (command := find(program, os.environ["PATH"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {program.install}.")
    return list(command)


@cache
def find(program, search_path):
    for name, *words in program.commands:
        if not (path := shutil.which(name, path=search_path)):
            continue
        folder = Path(path).resolve().parent
        is_whole = all((folder / other).exists() for other in program.beside)
        if is_whole and _runs_and_is_recent([path, *words], program.least):
            return (str(folder / name) if program.beside else path, *words)
    return None


def _runs_and_is_recent(command, least):
    """A build that names no version, such as conda-forge's Compose ("dev"), counts as recent."""
    # `docker compose --version` would give Docker's own version.
    asking = "version" if command[-1].endswith("compose") else "--version"
    try:
        said = subprocess.run([*command, asking], capture_output=True, text=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return False
    found = re.search(r"(\d+)\.(\d+)", said.stdout)
    return not said.returncode and (not found or tuple(map(int, found.groups())) >= least)
