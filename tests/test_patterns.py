"""Parley's regular expressions match the same on every Python that it supports."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("agents", "bots", "parley", "parley_cli", "playground", "react")
POSSESSIVE = re.compile(r"\)[*+?]\+")
# An escape, a class of characters, or the start or the end of a group.
PART = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]|\((?:\?>)?|\)(?:[*+?]\+)?")


def plain_possessive_groups(line):
    """Where each begins."""
    opened = []
    for part in PART.finditer(line):
        if part[0].startswith("("):
            opened.append(part)
        elif part[0].startswith(")") and opened:
            start = opened.pop()
            if part[0] != ")" and start[0] != "(?>":
                yield start.start()


def test_a_group_with_a_possessive_quantifier_is_atomic():
    """On Debian 12's Python 3.11.2, (?:...)*+ keeps what its last, failed round has read."""
    assert list(plain_possessive_groups(r"(?>a[(])++ (?:\)(b))*+ (c)+")) == [11]
    lines = [
        (f"{file.relative_to(ROOT)}:{number}", line)
        for package in PACKAGES
        for file in (ROOT / package).rglob("*.py")
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if POSSESSIVE.search(line)
    ]
    assert [where for where, line in lines if list(plain_possessive_groups(line))] == []
