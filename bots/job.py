"""One request, with all that belongs to it while a bot works on it."""

from dataclasses import dataclass

import discord

from bots.poster import Poster
from bots.queue import Turn
from bots.workplace import Workplace
from parley.budget import Budget
from parley.people import Asker, Place
from parley.store.runs import Run


@dataclass
class Job:
    message: discord.Message
    run: Run
    asker: Asker
    place: Place
    budget: Budget
    workplace: Workplace
    poster: Poster
    is_resumed: bool
    is_quiet: bool
    question: str = ""
    turn: Turn | None = None
    shown_paused: bool = False  # what the store says, for a caller to see

    @property
    def is_waiting(self) -> bool:
        """For its turn or for a person, which could take any time."""
        return bool(self.turn and not self.turn.is_running)
