"""Saves the owner's agents.yaml in the form that it had."""

import codecs
import errno
import os
import threading

from agents.roster import load_roster
from parley.roster import ROSTER

_SAVING = threading.Lock()


def save_roster(old: str, new: str) -> bool:
    """False if the file, or with none the default roster, no longer says `old`. Raises OSError."""
    with _SAVING:
        if load_roster()[0].roster_text != old:
            return False
        if ROSTER.exists():
            _overwrite(new)
        else:
            ROSTER.write_text(new, "utf-8")
        return True


def _overwrite(text: str) -> None:
    """In place, so that a link to it, its rights and a container's mount of it stay."""
    with ROSTER.open("r+b", buffering=0) as file:
        before = file.read()
        after = text.encode("utf-8-sig" if before.startswith(codecs.BOM_UTF8) else "utf-8")
        after = after.replace(b"\n", b"\r\n") if b"\r\n" in before else after
        try:  # room is taken first, so that a full disk cannot leave half a roster
            if file.write(room := b"\n" * (len(after) - len(before))) < len(room):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        except OSError:
            file.truncate(len(before))
            raise
        file.seek(0)
        file.write(after.ljust(len(before), b"\n"))  # so that no reader sees the old text's end
        file.truncate(len(after))
