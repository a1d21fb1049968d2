"""Talks to Discord's REST API through its bad moments, and posts nothing twice."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bots.rendering import Post

T = TypeVar("T")
Channel = (
    discord.TextChannel
    | discord.Thread
    | discord.DMChannel
    | discord.VoiceChannel
    | discord.StageChannel
)

TRANSIENT = (discord.DiscordServerError, aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *TRANSIENT)
# In all, well within the few minutes for which Discord remembers a nonce.
WAITS = (0.2, 0.5, 1, 2, 4, 8, 15)


async def persistently(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after a 502, but not after a 503 or a lost connection."""
    for wait in WAITS:
        try:
            return await request()
        except TRANSIENT:
            await asyncio.sleep(wait)
    return await request()


async def send(
    channel: Channel,
    post: Post,
    nonce: str,
    reply_to: discord.Message | None = None,
    ping: int | None = None,
) -> discord.Message:
    """Pings only the user `ping`, and the author of the message replied to."""
    options: dict[str, Any] = {"embed": post.embed, "nonce": nonce}
    options["allowed_mentions"] = discord.AllowedMentions(
        everyone=False,
        roles=False,
        users=[discord.Object(ping)] if ping else False,
        replied_user=bool(reply_to),
    )
    if reply_to and permissions(channel).read_message_history:
        options["reference"] = reply_to.to_reference(fail_if_not_exists=False)

    def attempt() -> Awaitable[discord.Message]:
        files = [discord.File(io.BytesIO(file.data), file.name) for file in post.files]
        return channel.send(post.content, files=files, **options)

    return await persistently(attempt)


def permissions(channel: Channel) -> discord.Permissions:
    if isinstance(channel, discord.DMChannel):
        return channel.permissions_for()
    return channel.permissions_for(channel.guild.me)
