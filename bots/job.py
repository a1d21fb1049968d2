"""One request, with all that belongs to it while a bot works on it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import discord

from bots.outbound.drafts import Draft
from bots.outbound.post_once import RunPosts
from bots.outbound.stop_buttons import StopButtons
from bots.outbound.threads import WorkThread
from parley.budget import Budget
from parley.people import Asker, Place
from parley.store.runs import Run, Source


@dataclass(eq=False)
class Turn:
    """A job's place in the queue, and then among the jobs that are running."""

    person: int
    _on_release: Callable[["Turn"], None]
    granted: asyncio.Event = field(default_factory=asyncio.Event)
    is_released: bool = False

    @property
    def is_running(self) -> bool:
        return self.granted.is_set() and not self.is_released

    def release(self) -> None:
        if not self.is_released:
            self.is_released = True
            self._on_release(self)


@dataclass
class Job:
    message: discord.Message
    run: Run
    asker: Asker
    place: Place
    budget: Budget
    thread: WorkThread
    posts: RunPosts
    draft: Draft
    stop_buttons: StopButtons
    is_resumed: bool
    is_quiet: bool
    question: str = ""
    target: discord.Message | None = None  # on which a person used the message menu's command
    sources: Sequence[Source] = ()
    edited: discord.Message | None = None  # the question, if it was edited during the run
    turn: Turn | None = None
    # The paused flag as last written to the store, where callers read it.
    shown_paused: bool = False

    @property
    def is_waiting(self) -> bool:
        """Whether the job waits for its turn or for a person, either of which can take long."""
        return bool(self.turn and not self.turn.is_running)
