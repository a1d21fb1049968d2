"""An hourglass on a question that waits for its turn. Unlike a notice, it uses up no post."""

import asyncio
from contextlib import suppress

import discord

from bots.api import FAILURES

HOURGLASS = "⏳"
MARK_AFTER = 2  # seconds in the queue
SPACING = 0.3  # seconds. Reactions count towards the bot's overall rate, which answers need


class QueueMarks:
    def __init__(self, bot_id: int) -> None:
        self._bot = discord.Object(bot_id)
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def show_until(self, is_over: asyncio.Event, question: discord.Message, is_quiet: bool) -> None:
        """Also takes off a mark that was left before a restart."""
        is_marked = any(each.me and each.emoji == HOURGLASS for each in question.reactions)
        if is_marked or not (is_over.is_set() or is_quiet):
            self._tasks.add(task := asyncio.create_task(self._show(is_over, question, is_marked)))
            task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _show(
        self, is_over: asyncio.Event, question: discord.Message, is_marked: bool
    ) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(is_over.wait(), MARK_AFTER)
        with suppress(*FAILURES):
            async with self._lock:
                if not (is_marked or is_over.is_set()):
                    await question.add_reaction(HOURGLASS)
                    is_marked = True
                    await asyncio.sleep(SPACING)
            await is_over.wait()
            if is_marked:
                async with self._lock:
                    await question.remove_reaction(HOURGLASS, self._bot)
                    await asyncio.sleep(SPACING)
