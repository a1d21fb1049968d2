"""Reads the owner's agents.yaml, and saves it in the form that it had."""

import codecs
import errno
import os

from agents.roster import load_roster
from parley.roster import ROSTER


def roster_text() -> str:
    """With no file, it is that of the default roster. Raises SetupError."""
    return load_roster()[0].roster_text


def save_roster(old: str, new: str) -> bool:
    """False if the file no longer says `old`. Raises OSError.

    It is written in place, so that a link to it, its rights and a container's mount of it stay.
    """
    if roster_text() != old:
        return False
    if not ROSTER.exists():
        ROSTER.write_text(new, "utf-8")
        return True
    with ROSTER.open("r+b", buffering=0) as file:
        before = file.read()
        after = new.encode("utf-8-sig" if before.startswith(codecs.BOM_UTF8) else "utf-8")
        after = after.replace(b"\n", b"\r\n") if b"\r\n" in before else after
        try:  # room is taken first, so that a full disk cannot leave half a roster
            if file.write(room := b"\n" * (len(after) - len(before))) < len(room):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        except OSError:
            file.truncate(len(before))
            raise
        file.seek(0)
        file.write(after)
        file.truncate()
    return True
