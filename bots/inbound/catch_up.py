"""Finds the messages that were posted while the bot was offline."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bots.api import Channel, permissions, with_retries
from bots.context import BotContext

log = logging.getLogger(__name__)

CATCH_UP = 15 * 60  # seconds; whoever asked longer ago has moved on
UNNOTICED = 120  # seconds for which a dead connection can go unnoticed


class CatchUp:
    def __init__(self, context: BotContext) -> None:
        self._context = context
        self._directory = context.store.directory
        self._key = context.listing.name, ",".join(map(str, context.settings.shard_ids))
        self._readings = 0  # how many catch-ups are under way
        self._is_behind = True
        self._undecided: list[int] = []  # the ids of messages

    async def begin(self) -> None:
        """Call this before connecting.

        Messages from before a bot's first start are never answered.
        """
        await self._directory.cursor(*self._key)

    async def keep_up(self) -> None:
        if not self._is_behind and not self._readings:
            asked = (discord.utils.snowflake_time(id).timestamp() for id in self._undecided)
            await self._directory.advance_cursor(*self._key, min([time.time(), *asked]))

    def hold_cursor(self, message_id: int, deciding: asyncio.Task[None]) -> None:
        """The cursor stays before the message until the task has claimed or refused it."""

        def let_go(_: object) -> None:
            if not deciding.cancelled():
                self._undecided.remove(message_id)

        self._undecided.append(message_id)
        deciding.add_done_callback(let_go)

    async def missed(self) -> AsyncIterator[list[discord.Message]]:
        """Each channel's messages since the bot last listened, and a few from before."""
        self._readings, self._is_behind = self._readings + 1, True
        try:
            began_at, read_until = await self._directory.cursor(*self._key)
            since = max(began_at, read_until - UNNOTICED, time.time() - CATCH_UP)
            after = discord.Object(discord.utils.time_snowflake(datetime.fromtimestamp(since, UTC)))
            async for channel in self._channels(after.id):

                async def read(channel: Channel = channel) -> list[discord.Message]:
                    return [message async for message in channel.history(after=after, limit=None)]

                with suppress(discord.Forbidden, discord.NotFound):
                    yield await with_retries(read)
            self._is_behind = False
        finally:
            self._readings -= 1

    async def _channels(self, after: int) -> AsyncIterator[Channel]:
        context = self._context
        for server in context.client.guilds:
            channels: list[Channel] = [
                *server.text_channels,
                *server.voice_channels,
                *server.threads,
            ]
            for channel in channels:
                with suppress(discord.ClientException):  # a thread whose channel is gone
                    is_readable = permissions(channel).read_message_history
                    if is_readable and (getattr(channel, "last_message_id", 0) or 0) > after:
                        yield channel
        if context.serves(None):
            team = await self._directory.listings()
            names = [bot.name for bot in team if bot.user_id == context.listing.user_id]
            for id in await context.store.runs.known_dms(names):
                with suppress(discord.Forbidden, discord.NotFound):
                    yield await context.channel(id)
