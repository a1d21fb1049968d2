"""Where the work on a question is shown: a thread under it, or else its own channel."""

import asyncio
import copy
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import discord

from bots.api import FAILURES, Channel, permissions, with_retries
from bots.outbound.sending import show_typing
from bots.outbound.splitting import shorten
from parley.store.journal import Journal

log = logging.getLogger(__name__)

THREAD_EXISTS = 160004
NO_THREAD = "no thread"
LONGEST_WAIT = 1  # seconds
TYPING_AFTER = 0.3  # seconds; an indicator sent for an instant reply would outlast the reply
TYPING_EVERY = 7


class ThreadStarter:
    """Starting threads has a rate limit with waits of minutes, which no answer should sit out."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._limited_until = 0.0  # the limit is for all of the bot's channels together

    async def start(self, question: discord.Message, name: str) -> discord.Thread | None:
        if time.monotonic() > self._limited_until:
            try:
                return await with_retries(lambda: self._start(question, name))
            except discord.RateLimited as limit:
                self._limited_until = time.monotonic() + limit.retry_after
            except FAILURES as failure:
                log.info("No thread was started: %s", failure)
        return None

    async def _start(self, question: discord.Message, name: str) -> discord.Thread:
        assert question.guild
        # The same session, but it raises in place of waiting. discord.py has that setting only for
        # a whole client. It must remember no limit, or it would raise for as long as the limit's
        # window is open, even with most of the threads left.
        http = copy.copy(self._client.http)
        http.max_ratelimit_timeout, http._buckets = LONGEST_WAIT, {}
        try:
            data = await http.start_thread_with_message(
                question.channel.id, question.id, name=name, auto_archive_duration=60
            )
        except discord.HTTPException as error:
            if error.code != THREAD_EXISTS:
                raise
            return await question.fetch_thread()
        return discord.Thread(guild=question.guild, state=question._state, data=data)


class WorkThread:
    def __init__(
        self, question: discord.Message, journal: Journal, starter: ThreadStarter | None
    ) -> None:
        """With no `starter`, the work stays where the question is."""
        self.home = cast(Channel, question.channel)
        self.topic = ""  # what the thread is named after
        self._question = question
        self._journal = journal
        self._starter = starter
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
        if self._starter and thread.owner_id == thread.guild.me.id:
            with suppress(*FAILURES):
                await with_retries(lambda: thread.edit(archived=True))

    async def show_typing(self, is_working: Callable[[], bool]) -> None:
        await asyncio.sleep(TYPING_AFTER)
        while True:
            for channel in {self.home, self._chosen or self.home} if is_working() else ():
                await show_typing(channel)
            await asyncio.sleep(TYPING_EVERY)

    async def _thread(self) -> discord.Thread | None:
        if not self._starter or not isinstance(self.home, discord.TextChannel):
            return None
        may = permissions(self.home)
        if not may.send_messages_in_threads or self._journal.has(NO_THREAD):
            return None
        thread = self._question.thread
        if not thread and may.create_public_threads:
            name = shorten(" ".join(self.topic.partition("\n")[0].split()), 100) or "Question"
            if not (thread := await self._starter.start(self._question, name)):
                # After a restart, the run must look for its calls in the same place.
                await self._journal.transact(NO_THREAD, lambda _: None)
        return thread if thread and not thread.locked else None
