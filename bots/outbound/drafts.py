"""Shows an answer while it is written, in one message that then becomes the answer.

A draft is never in the journal. After a restart it is found again in the channel, by its last line.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bots.api import FAILURES, Channel, is_outage, permissions, with_retries
from bots.mentions import defuse
from bots.outbound.backlog import Backlog
from bots.outbound.fences import closed
from bots.outbound.readable import readable_text
from bots.outbound.rendering import Post
from bots.outbound.sending import is_sending, send
from bots.outbound.splitting import LONGEST_MESSAGE, split
from bots.speaker import Speaker

log = logging.getLogger(__name__)

LAST_LINE = "\n-# Still writing…"
ROOM = LONGEST_MESSAGE - 120  # leaves space for a label, a mention and the last line
LOOK_EVERY = 0.5  # seconds. An answer that takes less is posted whole
EDIT_EVERY = 1.2  # seconds, for all the drafts of a channel together
MOST_EDITS, WINDOW = 5, 5  # Discord allows about this many edits in a channel in this many seconds
MOST_DRAFTS = 3  # in a channel. More would use up the posts that other answers need
SLOW_EDIT = 1  # seconds, past which discord.py must have waited for a rate limit


class _Pace:
    """Keeps one edit free for each open draft in a channel, so that no answer waits for one."""

    def __init__(self) -> None:
        self.drafts = 0
        self.edits: deque[float] = deque(maxlen=MOST_EDITS)

    def may_open(self) -> bool:
        return self.drafts < MOST_DRAFTS and self._has_spare_edit()

    def may_edit(self) -> bool:
        has_rested = not self.edits or time.monotonic() - self.edits[-1] >= EDIT_EVERY
        return has_rested and self._has_spare_edit()

    def _has_spare_edit(self) -> bool:
        recent = sum(time.monotonic() - at < WINDOW for at in self.edits)
        return recent + self.drafts < MOST_EDITS


_PACES: WeakValueDictionary[tuple[int, int], _Pace] = WeakValueDictionary()  # by bot and channel


class Draft:
    def __init__(
        self,
        channel: Channel,
        question_id: int,
        speaker: Speaker,
        nonce: str,
        *,
        backlog: Backlog | None,
        ping: int | None = None,
    ) -> None:
        """`backlog` is for a resumed run. `ping` is for a question that the bot itself posted."""
        self._channel = channel
        self._question_id = question_id
        self._speaker = speaker
        self._nonce = nonce
        self._backlog = backlog  # where to look, while there may be a draft that is not known here
        self._ping = ping
        self._pace = _PACES.setdefault((speaker.user_id, channel.id), _Pace())
        self._message_id: int | None = None
        self._source: Callable[[], str] = str
        self._task: asyncio.Task[None] | None = None
        self._is_finished = asyncio.Event()

    def show(self, source: Callable[[], str]) -> None:
        """From now on, the draft follows the text that `source` gives."""
        self._source = source
        # Without that permission the draft could be neither a reply nor found again.
        if not self._task and permissions(self._channel).read_message_history:
            self._task = asyncio.create_task(self._follow())

    async def finish(self) -> int | None:
        """Stops editing, and gives the draft's message if there is one. An outage raises."""
        self._is_finished.set()
        if self._task:
            await self._task  # an edit that was cancelled could still land after the answer
        await self._find()
        return self._message_id

    async def discard(self, answer_ids: Collection[int] = ()) -> None:
        """Deletes the draft, unless it has become a part of the answer. An outage raises."""
        if (id := await self.finish()) and id not in answer_ids:
            try:
                await with_retries(self._channel.get_partial_message(id).delete)
            except discord.HTTPException as refusal:
                if is_outage(refusal):
                    raise

    def release(self) -> None:
        """Call this when the run leaves the process, however it does."""
        if self._task:
            self._task.cancel()
        if self._message_id:
            self._pace.drafts -= 1
            self._pace.edits.append(time.monotonic())  # the one that made it the answer
            asyncio.get_running_loop().call_later(WINDOW, id, self._pace)  # keeps the pace alive

    async def _follow(self) -> None:
        shown = ""
        try:
            await self._find()
            while not await self._is_finished_within(LOOK_EVERY):
                # Between a model's turns there is no text, and what it said last stays in view.
                if (source := self._source()[: 2 * ROOM]) == shown or not source.strip():
                    continue
                text = await asyncio.to_thread(_beginning, source)
                if not self._message_id:
                    if self._pace.may_open() and not is_sending(self._channel):
                        shown = source
                        await self._open(text)
                elif self._pace.may_edit():
                    self._pace.edits.append(began := time.monotonic())
                    shown = source
                    await self._edit(self._message_id, text)
                    if time.monotonic() - began > SLOW_EDIT:
                        return
        except FAILURES as failure:
            log.info("The draft is no longer updated: %s", failure)
        except Exception:  # a draft must never cost the person their answer
            log.exception("The draft could not be shown")

    async def _is_finished_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_finished.wait(), seconds)
        return self._is_finished.is_set()

    async def _open(self, text: str) -> None:
        post = Post(self._content(text))
        self._backlog = Backlog()  # a send that fails may have arrived
        self._pace.drafts += 1
        try:
            sent = await send(
                self._speaker, self._channel, post, self._nonce, self._question_id, self._ping
            )
        except BaseException:
            self._pace.drafts -= 1
            raise
        self._message_id, self._backlog = sent.id, None

    async def _edit(self, id: int, text: str) -> None:
        nobody = discord.AllowedMentions.none()
        message = self._channel.get_partial_message(id)
        content = self._speaker.label + self._content(text)
        await message.edit(content=content, allowed_mentions=nobody)

    def _content(self, text: str) -> str:
        return text + (f"\n<@{self._ping}>" if self._ping else "") + LAST_LINE

    async def _find(self) -> None:
        if not self._backlog:
            return
        for message in await self._backlog.since(self._channel, self._question_id):
            if is_draft(message, self._speaker, self._question_id):
                self._message_id = message.id
                self._pace.drafts += 1
                break
        self._backlog = None


def is_draft(message: discord.Message, speaker: Speaker, question_id: int) -> bool:
    replied_to = message.reference and message.reference.message_id
    is_ours = speaker.wrote(message) and replied_to == question_id
    return is_ours and message.content.endswith(LAST_LINE)


def _beginning(text: str) -> str:
    """As much as one message holds. A code block that is still open is closed."""
    return closed("".join(split(defuse(readable_text(text)), ROOM)[:1]))
