"""A store that has had a migration never runs it again, so an edit would reach only new stores."""

import hashlib
from pathlib import Path

import pytest

from parley.store import migrate

VERSIONS = Path(migrate.__file__).with_name("migrations") / "versions"
PINS = [
    line.split() for line in Path(__file__).with_name("migrations.sha256").read_text().splitlines()
]


@pytest.mark.parametrize(("digest", "name"), PINS, ids=[name for _, name in PINS])
def test_a_landed_migration_is_never_edited(digest, name):
    text = (VERSIONS / name).read_text("utf-8")  # whichever line endings it was checked out with
    assert hashlib.sha256(text.encode()).hexdigest() == digest, "Add a new migration instead."


def test_the_pins_leave_none_out_but_the_latest():
    names = sorted(path.name for path in VERSIONS.glob("*.py"))
    assert [name for _, name in PINS] == names[: len(PINS)]
