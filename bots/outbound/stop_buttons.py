"""A request's Stop buttons: on its first call, and on a notice if it is slow. Both go at its end.

They are not in the journal. After a restart they are found again in the channel, by their id.
"""

import asyncio
from collections import Counter
from contextlib import suppress

import discord

from bots.api import FAILURES, with_retries
from bots.outbound import buttons
from bots.outbound.backlog import Backlog
from bots.outbound.rendering import Post
from bots.outbound.sending import amend, is_sending, send
from bots.outbound.threads import WorkThread
from bots.speaker import Speaker
from parley.store.runs import Run

NOTICE = "-# Working on "
NOTICE_AFTER = 3  # seconds
MOST_NOTICES = 2  # in a channel. More would use up the posts that answers need

_NOTICES: Counter[tuple[str, int]] = Counter()  # by bot and channel


class StopButtons:
    def __init__(
        self, speaker: Speaker, run: Run, thread: WorkThread, nonce: str, backlog: Backlog | None
    ) -> None:
        """`backlog` is for a resumed run."""
        self.control = buttons.stop(run.chain_id)
        self._speaker = speaker
        self._run = run
        self._thread = thread
        self._nonce = nonce
        self._backlog = backlog
        self._is_on_a_call = False
        self._calls: list[discord.PartialMessage] = []
        self._is_over = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def for_next_call(self) -> list[buttons.Control]:
        """Only one call gets a button, since taking each away costs an edit."""
        is_first, self._is_on_a_call = not self._is_on_a_call, True
        return [self.control] if is_first and not self._run.depth else []

    def note_call(self, call: discord.PartialMessage) -> None:
        self._calls.append(call)

    def show_if_slow(self, link: str) -> None:
        self._task = asyncio.create_task(self._show_notice(link))

    async def remove(self) -> None:
        self._is_over.set()
        if self._task:
            await self._task
        with suppress(*FAILURES):
            for message in await self._left_over():
                if is_notice(message, self._speaker):
                    with suppress(discord.NotFound):
                        await with_retries(message.delete)
                else:
                    self._calls.append(message)
        for call in {call.id: call for call in self._calls}.values():
            with suppress(*FAILURES):
                await amend(call, view=None)

    def release(self) -> None:
        """Call this when the run leaves the process, however it does."""
        if self._task:
            self._task.cancel()

    async def _show_notice(self, link: str) -> None:
        home = self._thread.home
        key = self._run.bot, home.id
        while not await self._is_over_within(NOTICE_AFTER):
            if _NOTICES[key] < MOST_NOTICES and not is_sending(home):
                _NOTICES[key] += 1
                try:
                    with suppress(*FAILURES):
                        post = Post(NOTICE + link, controls=[self.control])
                        notice = await send(self._speaker, home, post, self._nonce)
                        await self._is_over.wait()
                        await with_retries(notice.delete)
                    return
                finally:
                    _NOTICES[key] -= 1
                    if not _NOTICES[key]:
                        del _NOTICES[key]

    async def _is_over_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_over.wait(), seconds)
        return self._is_over.is_set()

    async def _left_over(self) -> list[discord.Message]:
        if not self._backlog or self._run.depth:
            return []
        return [
            message
            for channel in filter(None, {self._thread.home, self._thread.existing})
            for message in await self._backlog.since(channel, self._run.message_id)
            if has_stop_button(message, self._run)
        ]


def is_notice(message: discord.Message, speaker: Speaker) -> bool:
    return speaker.unlabelled(message.content).startswith(NOTICE)


def has_stop_button(message: discord.Message, run: Run) -> bool:
    return buttons.stop(run.chain_id).id in [each.custom_id for each in buttons.under(message)]
