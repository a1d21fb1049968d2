"""Calls to other people's bots, which have no store and may answer with a plain message."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import discord

from agents.external import ExternalOptions, read_entry
from agents.roster import WatchedRoster
from bots.api import FAILURES
from bots.calls.pending import PendingCall
from bots.inbound import contents
from bots.speaker import Speaker
from parley.errors import CallFailed, SetupError
from parley.roster import Entry
from parley.store.directory import Listing
from react.tools import title

log = logging.getLogger(__name__)

CHECK = 4  # seconds of silence after which the channel is read, in case an event was lost
LATENESS = 600  # seconds for which a plain message may be a late answer to an abandoned call


class OutsideBots:
    """No process of ours lists outside bots in the store, so they are read from the roster."""

    def __init__(self) -> None:
        self.options: dict[str, ExternalOptions] = {}
        self._listings: dict[str, Listing] = {}
        self._roster = WatchedRoster()
        self._entries: Sequence[Entry] = ()  # from which those were made
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._abandoned: dict[tuple[int, int], float] = {}

    async def listings(self) -> list[Listing]:
        """An entry with a mistake in it stays as it last was, and does not hide the others."""
        if (entries := await self._roster.entries()) is not self._entries:
            self._entries, before = entries, self._listings
            self._listings = {}
            for entry in [entry for entry in entries if entry.is_external]:
                try:
                    self._listings[entry.name], self.options[entry.name] = read_entry(entry)
                except SetupError as mistake:
                    log.info("%s", mistake)
                    if entry.name in before:
                        self._listings[entry.name] = before[entry.name]
        return list(self._listings.values())

    @asynccontextmanager
    async def lock(self, bot_id: int, channel_id: int) -> AsyncIterator[bool]:
        """Allows one call at a time in a channel.

        Gives False if an older call may yet be answered.
        """
        key = bot_id, channel_id
        async with self._locks.setdefault(key, asyncio.Lock()):
            now = time.monotonic()
            self._abandoned = {k: at for k, at in self._abandoned.items() if now - at < LATENESS}
            try:
                yield key not in self._abandoned
            except BaseException:
                self._abandoned[key] = time.monotonic()
                raise


async def wait_for_answer(
    pending: PendingCall, call: discord.PartialMessage, callee: Listing, is_resumed: bool
) -> discord.Message:
    pause = 0 if is_resumed else CHECK
    with suppress(TimeoutError):
        async with asyncio.timeout(callee.time_limit):
            while not (await asyncio.wait([pending.result], timeout=pause))[0]:
                pause = CHECK
                with suppress(*FAILURES):
                    async for message in call.channel.history(after=call, limit=100):
                        if pending.is_answered_by(message):
                            return message
            return pending.result.result()
    raise CallFailed(f"{title(callee.name)} did not reply within {callee.time_limit:g} seconds.")


async def answer_in(message: discord.Message, callee: Speaker) -> str:
    """Many bots put what they have to say in an embed."""
    lines = [await contents.result_in(message, callee)]
    for embed in message.embeds:
        lines += [embed.title or "", embed.description or ""]
        lines += [f"{field.name}: {field.value}" for field in embed.fields]
    text = "\n".join(filter(None, lines))
    if not text and not message.attachments and not message.embeds:
        raise CallFailed(
            f"{title(callee.name)} answered without a ping, so Discord hid the text from me. My "
            "owner can turn on the Message Content intent, and set DISCORD_MESSAGE_CONTENT=true."
        )
    return text
