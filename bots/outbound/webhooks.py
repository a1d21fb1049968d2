"""Posts under a persona's name: through a webhook if that is permitted, or else with a prefix."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bots.api import Channel, permissions, with_retries
from bots.mentions import defuse
from bots.outbound.rendering import Post, room_of
from bots.outbound.sending import send, uploads
from bots.outbound.splitting import shorten
from bots.speaker import Speaker

WEBHOOK_NAME = "Parley"
LONGEST_NAME = 32
PREFIX_ROOM = 100  # characters to keep free in a message, should it need the prefix


class Webhooks:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._webhooks: dict[int, discord.Webhook] = {}
        self._creating = asyncio.Lock()

    async def speak(self, channel: Channel, post: Post, name: str, nonce: str) -> int:
        name = shorten(" ".join(name.split()), LONGEST_NAME)
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        has_webhooks = isinstance(parent, discord.TextChannel | discord.ForumChannel)
        if has_webhooks and permissions(channel).manage_webhooks:
            # Discord refuses some names, and a moderator may have deleted the webhook.
            with suppress(discord.HTTPException):
                return await self._by_webhook(parent, channel, post, name)
        prefix = f"**{defuse(discord.utils.escape_markdown(name))}:** "
        prefixed = replace(post, content=prefix + post.content)
        return (await send(self._speaker, channel, prefixed, nonce)).id

    async def _by_webhook(self, parent: Any, channel: Channel, post: Post, name: str) -> int:
        async with self._creating:
            if parent.id not in self._webhooks:
                hooks = await with_retries(parent.webhooks)
                ours = (h for h in hooks if h.token and h.user and h.user.id == parent.guild.me.id)
                found = next(ours, None) or await parent.create_webhook(name=WEBHOOK_NAME)
                self._webhooks[parent.id] = found
        try:
            message = await self._webhooks[parent.id].send(
                post.content,
                username=name,
                files=uploads(post),
                allowed_mentions=discord.AllowedMentions.none(),
                thread=discord.utils.MISSING if channel is parent else channel,
                wait=True,
            )
        except discord.NotFound:
            self._webhooks.pop(parent.id, None)
            raise
        return message.id


def room_for(speaker: Speaker, persona: str | None) -> int:
    """The longest text of a message that may have to begin with the persona's name."""
    return room_of(speaker) - (PREFIX_ROOM if persona else 0)
