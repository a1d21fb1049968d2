"""The roster in use: the owner's agents.yaml, or else the entries in the kinds' folders."""

from collections.abc import Iterable
from pathlib import Path
from textwrap import indent

from agents.kinds import Kind, all_kinds
from parley.roster import ROSTER, Entry, parse_roster
from parley.settings import read_text

HEADING = """\
# The team: one bot for each entry. NAME logs in with DISCORD_<NAME>_TOKEN or DISCORD_TOKEN.
# An agents.yaml in the working folder replaces the default one. See docs/settings.md.
agents:
"""


def load_roster(path: Path = ROSTER) -> list[Entry]:
    if path.exists():
        return parse_roster(read_text(path), str(path))
    return parse_roster(default_roster(all_kinds().values()), "the default roster")


def default_roster(kinds: Iterable[Kind]) -> str:
    """The text of an agents.yaml with these kinds' entries."""
    in_order = sorted(kinds, key=lambda kind: (kind.manifest.position, kind.name))
    parts = [text for kind in in_order if (text := kind.read("roster.yaml").strip())]
    return HEADING + indent("\n\n".join(parts), "  ") + "\n"
