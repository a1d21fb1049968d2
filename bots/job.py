"""One request, with all that belongs to it while a bot works on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bots.outbound.drafts import Draft
from bots.outbound.post_once import RunPosts
from bots.outbound.stop_buttons import StopButtons
from bots.outbound.threads import WorkThread
from bots.turns import Waits
from parley.budget import Budget
from parley.people import Asker, Place
from parley.store.runs import Run, Source


@dataclass
class Job:
    message: discord.Message
    run: Run
    asker: Asker
    place: Place
    budget: Budget
    waits: Waits
    thread: WorkThread
    posts: RunPosts
    draft: Draft
    stop_buttons: StopButtons
    is_resumed: bool
    is_quiet: bool
    question: str = ""
    is_unasked: bool = False  # a post in a watched channel, which shows nothing but an answer
    target: discord.Message | None = None  # on which a person used the message menu's command
    sources: Sequence[Source] = ()
    edited: discord.Message | None = None  # the question, if it was edited during the run
    # The paused flag as last written to the store, where callers read it.
    shown_paused: bool = False
