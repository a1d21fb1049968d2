"""Finds the messages that were posted while the bot was offline."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import discord

from bots.api import Channel, permissions, with_retries
from bots.context import BotContext
from bots.inbound.posts import is_post, is_watched
from parley.agent import Agent

log = logging.getLogger(__name__)

CATCH_UP = 15 * 60  # seconds; whoever asked longer ago has moved on
POSTS_CATCH_UP = 7 * 24 * 3600  # but a post in a help forum waits for its answer
UNNOTICED = 120  # seconds for which a dead connection can go unnoticed


class CatchUp:
    def __init__(self, context: BotContext, agent: Agent) -> None:
        self._agent = agent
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
            unread = max(began_at, read_until - UNNOTICED)
            after, posts_after = (
                _id_at(max(unread, time.time() - most)) for most in (CATCH_UP, POSTS_CATCH_UP)
            )
            async for channel, start in self._channels(after, posts_after):
                with suppress(discord.Forbidden, discord.NotFound):
                    messages = await with_retries(partial(_history, channel, start))
                    yield [each for each in messages if each.id > after or self._is_post(each)]
            self._is_behind = False
        finally:
            self._readings -= 1

    def _is_post(self, message: discord.Message) -> bool:
        return is_post(message) and is_watched(message, self._agent.watched)

    def _may_have_posts(self, channel: Channel, after: int) -> bool:
        if isinstance(channel, discord.Thread):
            return channel.parent_id in self._agent.watched and channel.id > after
        return channel.id in self._agent.watched

    async def _channels(self, after: int, posts_after: int) -> AsyncIterator[tuple[Channel, int]]:
        """Each with the id after which to read it."""
        context = self._context
        for server in context.client.guilds:
            channels: list[Channel] = [
                *server.text_channels,
                *server.voice_channels,
                *server.threads,
            ]
            for channel in channels:
                start = posts_after if self._may_have_posts(channel, posts_after) else after
                with suppress(discord.ClientException):  # a thread whose channel is gone
                    is_readable = permissions(channel).read_message_history
                    if is_readable and (getattr(channel, "last_message_id", 0) or 0) > start:
                        yield channel, start
        if context.serves(None):
            team = await self._directory.listings()
            names = [bot.name for bot in team if bot.user_id == context.listing.user_id]
            for id in await context.store.runs.known_dms(names):
                with suppress(discord.Forbidden, discord.NotFound):
                    yield await context.channel(id), after


async def _history(channel: Channel, after: int) -> list[discord.Message]:
    return [each async for each in channel.history(after=discord.Object(after), limit=None)]


def _id_at(seconds: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(seconds, UTC))
