"""What was posted after a question, for runs that must find out what they did before a restart."""

import asyncio
from collections import defaultdict

import discord

from bots.api import Channel, permissions, with_retries

LONGEST_SEARCH = 1000  # messages


class Backlog:
    """The runs that are taken up together share one, and so one reading of each channel.

    Discord gives a channel's history five times in five seconds. If each run read it for itself,
    a restart in a busy channel would take many times as long as the answers.
    """

    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._read: dict[int, tuple[int, list[discord.Message]]] = {}  # by channel, from which id

    async def since(self, channel: Channel, message_id: int) -> list[discord.Message]:
        """That message and the later ones, oldest first. Empty if the bot may not read them."""

        async def read() -> list[discord.Message]:
            after = discord.Object(message_id - 1)
            return [each async for each in channel.history(after=after, limit=LONGEST_SEARCH)]

        if not permissions(channel).read_message_history:
            return []
        async with self._locks[channel.id]:
            if not self._covers(channel.id, message_id):
                self._read[channel.id] = message_id, await with_retries(read)
            return [each for each in self._read[channel.id][1] if each.id >= message_id]

    async def message(self, channel: Channel, id: int) -> discord.Message:
        """Raises what Discord says of a message that is deleted or hidden."""
        for first in (await self.since(channel, id))[:1]:
            if first.id == id:
                return first
        return await with_retries(lambda: channel.fetch_message(id))

    def _covers(self, channel_id: int, message_id: int) -> bool:
        if channel_id not in self._read:
            return False
        start, messages = self._read[channel_id]
        return start == message_id or (start < message_id and len(messages) < LONGEST_SEARCH)
