"""Moves in the roster's agents, so that a world shows them before anyone has spoken to them."""

import importlib
from collections.abc import Callable, Sequence

from agents.kinds import find_kind
from agents.roster import load_roster
from agents.world.state import World
from parley.roster import Entry


def team_of(entry: Entry) -> list[Entry]:
    """The roster, unless the entry came from somewhere else."""
    roster = load_roster()
    return roster if entry.model_dump() in [other.model_dump() for other in roster] else [entry]


def welcome(roster: Sequence[Entry]) -> Callable[[World], None]:
    """A rule that calls `move_in(entry, world)` of each kind that has one. It imports the kinds."""
    arrivals = []
    for entry in roster:
        if (kind := find_kind(entry.kind)) and (
            move_in := getattr(importlib.import_module(kind.package), "move_in", None)
        ):
            arrivals.append((move_in, entry))

    def rule(world: World) -> None:
        for move_in, entry in arrivals:
            move_in(entry, world)

    return rule
