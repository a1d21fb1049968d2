"""Moves in the roster's agents, so that a world shows them before anyone has spoken to them."""

import importlib
from collections.abc import Callable, Sequence
from contextlib import suppress

from agents.kinds import find_kind
from agents.roster import load_roster
from agents.world.state import World
from parley.errors import SetupError
from parley.roster import Entry


def team_of(entry: Entry) -> list[Entry]:
    """Returns the roster if it contains the entry, and otherwise a list of that entry alone."""
    roster = load_roster()
    return roster if entry.model_dump() in [other.model_dump() for other in roster] else [entry]


def move_in_rule(roster: Sequence[Entry]) -> Callable[[World], None]:
    """Returns a rule that calls `move_in(entry, world)` for each entry whose kind defines it.

    The kinds are imported now, and not when the rule runs.
    """
    arrivals = []
    for entry in roster:
        if (kind := find_kind(entry.kind)) and (
            move_in := getattr(importlib.import_module(kind.package), "move_in", None)
        ):
            arrivals.append((move_in, entry))

    def rule(world: World) -> None:
        for move_in, entry in arrivals:
            with suppress(SetupError):  # that agent's own process reports it
                move_in(entry, world)

    return rule
