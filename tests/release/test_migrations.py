"""A store that has had a migration never runs it again, so an edit would reach only new stores."""

import hashlib
import inspect
from pathlib import Path

import pytest

from agents.kinds import all_tables

ROOT = Path(__file__).resolve().parents[2]
PINS = [
    line.split() for line in Path(__file__).with_name("migrations.sha256").read_text().splitlines()
]


@pytest.mark.parametrize(("digest", "path"), PINS, ids=[path for _, path in PINS])
def test_a_landed_migration_is_never_edited(digest, path):
    text = (ROOT / path).read_text("utf-8")  # whichever line endings it was checked out with
    assert hashlib.sha256(text.encode()).hexdigest() == digest, "Add a new migration instead."


def test_the_pins_leave_none_out():
    files = {*ROOT.glob("parley/store/migrations/versions/*.py")}
    files |= {Path(inspect.getfile(m)).resolve() for each in all_tables() for m in each.migrations}
    ours = {file.relative_to(ROOT).as_posix() for file in files if file.is_relative_to(ROOT)}
    assert {path for _, path in PINS} == ours, "Pin it: see README.md in this folder."
