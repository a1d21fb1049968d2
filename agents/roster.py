"""The roster in use: the owner's agents.yaml, or else the entries in the kinds' folders."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import TypeVar

from agents.kinds import Kind, all_kinds
from parley.errors import SetupError
from parley.roster import ROSTER, Entry, parse_roster
from parley.settings import read_text
from parley.watching import FileWatch

log = logging.getLogger(__name__)

T = TypeVar("T")

# Whatever restarts a bot names a file in this variable. The bot keeps its last good roster there.
LAST_GOOD = "LAST_GOOD_ROSTER"
HEADING = """\
# The team: one bot for each entry. NAME logs in with DISCORD_<NAME>_TOKEN or DISCORD_TOKEN.
# An agents.yaml in the working folder replaces the default one. See docs/settings.md.
agents:
"""

_last_good: str | None = None  # its text, once this process has fallen back on it


def load_roster(path: Path | None = None) -> list[Entry]:
    if not path and _last_good:
        return parse_roster(_last_good, f"the last good {ROSTER}")
    if (path := path or ROSTER).exists():
        return parse_roster(read_text(path), str(path))
    return parse_roster(default_roster(all_kinds().values()), "the default roster")


def or_last_good(work: Callable[[], T]) -> T:
    """If a mistake stops the work, it is done again with the roster of this bot's last start."""
    global _last_good
    try:
        return work()
    except SetupError as mistake:
        if _last_good or not (copy := Path(os.environ.get(LAST_GOOD, ""))).is_file():
            raise
        log.warning("%s\nThis bot starts with its last good entry.", mistake)
        _last_good = read_text(copy)
    return work()


def keep_as_last_good(entry: Entry) -> None:
    if name := os.environ.get(LAST_GOOD):
        with suppress(OSError):  # a full disk must not stop the bot
            (unfinished := Path(f"{name}.new")).parent.mkdir(parents=True, exist_ok=True)
            unfinished.write_text(entry.roster_text, "utf-8")
            unfinished.replace(name)


class WatchedRoster:
    """Follows the owner's edits. While the file has a mistake in it, the last entries stand."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._watch = FileWatch(ROSTER)
        self._reading = asyncio.Lock()

    async def entries(self) -> Sequence[Entry]:
        async with self._reading:
            if self._watch.has_changed() or not self._entries:
                self._entries = await asyncio.to_thread(self._read)
        return self._entries

    def _read(self) -> list[Entry]:
        with suppress(SetupError):  # whoever started the bots reports it
            if ROSTER.exists():
                return load_roster(ROSTER)
        with suppress(SetupError):
            return self._entries or load_roster()
        return []


def default_roster(kinds: Iterable[Kind]) -> str:
    """The text of an agents.yaml with these kinds' entries."""
    in_order = sorted(kinds, key=lambda kind: (kind.manifest.position, kind.name))
    parts = [text for kind in in_order if (text := kind.read("roster.yaml").strip())]
    return HEADING + indent("\n\n".join(parts), "  ") + "\n"
