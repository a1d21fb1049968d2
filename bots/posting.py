"""Talks to Discord's REST API through its bad moments, and posts nothing twice."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bots import buttons
from bots.rendering import Post

T = TypeVar("T")
Channel = (
    discord.TextChannel
    | discord.Thread
    | discord.DMChannel
    | discord.VoiceChannel
    | discord.StageChannel
)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# In all, well within the few minutes for which Discord remembers a nonce.
WAITS = (0.2, 0.5, 1, 2, 4, 8, 15)


async def persistently(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py gives up on a 503, on a lost connection, and on the fifth 429 in a row."""
    for wait in WAITS:
        try:
            return await request()
        except FAILURES as failure:
            if not is_outage(failure):
                raise
            await asyncio.sleep(wait)
    return await request()


def is_outage(failure: Exception) -> bool:
    """As opposed to a refusal, which trying again would not change."""
    return (
        not isinstance(failure, discord.HTTPException)
        or failure.status == 429
        or failure.status >= 500
    )


async def send(
    channel: Channel,
    post: Post,
    nonce: str,
    reply_to: int | None = None,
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
        options["reference"] = discord.MessageReference(
            message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
        )
    if post.controls:
        options["view"] = buttons.view(post.controls)
    return await persistently(lambda: channel.send(post.content, files=uploads(post), **options))


def uploads(post: Post) -> list[discord.File]:
    """Made anew for each attempt, since sending closes them."""
    return [discord.File(io.BytesIO(file.data), file.name) for file in post.files]


def permissions(channel: Channel) -> discord.Permissions:
    if isinstance(channel, discord.DMChannel):
        return channel.permissions_for()
    return channel.permissions_for(channel.guild.me)
