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
from parley.roster import ROSTER, Entry, parse_roster, select, still_standing, well_formed
from parley.settings import read_text
from parley.watching import FileWatch

log = logging.getLogger(__name__)

T = TypeVar("T")

# Whatever restarts a bot or a team names a file in this variable, for its last good roster.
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


def entry_named(name: str) -> Entry:
    [entry] = well_formed(select(load_roster(), [name]))
    return entry


def load_team() -> list[Entry]:
    """For `parley up`. It has malformed entries only if there is no better roster to go back to."""
    with suppress(SetupError):
        or_last_good(
            lambda: well_formed(load_roster()), "The team starts with its last good roster."
        )
    return load_roster()


def or_last_good(
    work: Callable[[], T], news: str = "This bot starts with its last good entry."
) -> T:
    """If a mistake stops the work, it is done again with the last good roster, if one is kept."""
    global _last_good
    try:
        return work()
    except SetupError as mistake:
        if _last_good or not (copy := Path(os.environ.get(LAST_GOOD, ""))).is_file():
            raise
        log.warning("%s\n%s", mistake, news)
        _last_good = read_text(copy)
    return work()


def keep_as_last_good(entry: Entry) -> None:
    if name := os.environ.get(LAST_GOOD):
        _write(Path(name), entry.roster_text)


def lasting_copy(bot: str) -> Path | None:
    """Where a team that is restarted by something else keeps the last good roster of one bot."""
    name = os.environ.get(LAST_GOOD)
    return Path(name).with_suffix(".bots") / f"{bot}.yaml" if name else None


def copy_last_good(source: Path | None, target: Path | None) -> None:
    if source and target:
        with suppress(OSError):  # there is none yet
            _write(target, source.read_text("utf-8"))


def _write(path: Path, text: str) -> None:
    with suppress(OSError):  # a full disk must not stop the bot
        path.parent.mkdir(parents=True, exist_ok=True)
        (unfinished := Path(f"{path}.new")).write_text(text, "utf-8")
        unfinished.replace(path)


class WatchedRoster:
    """Follows the owner's edits. The last entries stand in for those that cannot be read."""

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
                roster = load_roster(ROSTER)
                kept = {entry.name: entry for entry in still_standing(self._entries, roster)}
                return [*(entry for entry in roster if entry.name not in kept), *kept.values()]
        with suppress(SetupError):
            return self._entries or load_roster()
        return []


def default_roster(kinds: Iterable[Kind]) -> str:
    """The text of an agents.yaml with these kinds' entries."""
    in_order = sorted(kinds, key=lambda kind: (kind.manifest.position, kind.name))
    parts = [text for kind in in_order if (text := kind.read("roster.yaml").strip())]
    return HEADING + indent("\n\n".join(parts), "  ") + "\n"
