"""Where the work on a question is shown: a thread under it, or else its own channel."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import discord

from bots.api import FAILURES, Channel, permissions, with_retries
from bots.outbound.splitting import shorten

THREAD_EXISTS = 160004
TYPING_AFTER = 0.3  # seconds; an indicator sent for an instant reply would outlast the reply
TYPING_EVERY = 8


class WorkThread:
    def __init__(self, question: discord.Message, may_start_thread: bool) -> None:
        self.home = cast(Channel, question.channel)
        self.topic = ""  # what the thread is named after
        self._question = question
        self._may_start_thread = may_start_thread
        self._chosen: Channel | None = None
        self._choosing = asyncio.Lock()

    async def open(self, threaded: bool = True) -> Channel:
        """Starts the thread at first use. `threaded` is False if the callee cannot post there."""
        if not threaded:
            return self.home
        async with self._choosing:
            self._chosen = self._chosen or await self._thread() or self.home
        return self._chosen

    @property
    def existing(self) -> Channel | None:
        """Where work has been shown, even if that was before a restart."""
        return self._chosen or self._question.thread

    async def close(self) -> None:
        """Archives the thread, since a server may have only so many active ones."""
        thread = self.existing
        if thread is self.home or not isinstance(thread, discord.Thread):
            return
        if self._may_start_thread and thread.owner_id == thread.guild.me.id:
            with suppress(*FAILURES):
                await with_retries(lambda: thread.edit(archived=True))

    async def show_typing(self, is_working: Callable[[], bool]) -> None:
        await asyncio.sleep(TYPING_AFTER)
        while is_working():
            for channel in {self.home, self._chosen or self.home}:
                with suppress(*FAILURES):
                    await channel.typing()
            await asyncio.sleep(TYPING_EVERY)

    async def _thread(self) -> discord.Thread | None:
        if not self._may_start_thread or not isinstance(self.home, discord.TextChannel):
            return None
        may = permissions(self.home)
        if not may.send_messages_in_threads:
            return None
        thread = self._question.thread
        if not thread and may.create_public_threads:
            with suppress(*FAILURES):
                thread = await with_retries(self._start_thread)
        return thread if thread and not thread.locked else None

    async def _start_thread(self) -> discord.Thread:
        name = shorten(" ".join(self.topic.partition("\n")[0].split()), 100) or "Question"
        try:
            return await self._question.create_thread(name=name, auto_archive_duration=60)
        except discord.HTTPException as error:
            if error.code != THREAD_EXISTS:
                raise
            return await self._question.fetch_thread()
