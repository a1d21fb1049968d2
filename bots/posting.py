"""Talks to Discord's REST API through its bad moments, and posts nothing twice."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord

from bots.buttons import Control
from bots.rendering import Post
from bots.splitting import shorten

T = TypeVar("T")
Channel = (
    discord.TextChannel
    | discord.Thread
    | discord.DMChannel
    | discord.VoiceChannel
    | discord.StageChannel
)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
MOST_BUTTONS = 25
LONGEST_ID = 100
# In all, well within the few minutes for which Discord remembers a nonce.
WAITS = (0.2, 0.5, 1, 2, 4, 8, 15)

# By bot and channel. discord.py counts each post that is under way twice, so with four at once it
# would sit out a rate limit that has not been reached.
_TURNS: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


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
        options["view"] = view_of(post.controls)
    me = channel.me if isinstance(channel, discord.DMChannel) else channel.guild.me

    async def attempt() -> discord.Message:
        async with _TURNS.setdefault((me.id, channel.id), asyncio.Lock()):
            return await channel.send(post.content, files=uploads(post), **options)

    return await persistently(attempt)


def view_of(controls: Sequence[Control]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in [c for c in controls if len(c.id) <= LONGEST_ID][:MOST_BUTTONS]:
        label = shorten(control.label.strip() or "…", 80)
        style = discord.ButtonStyle.primary if control.is_primary else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=label, custom_id=control.id, style=style))
    view.stop()  # or discord.py would keep it in memory, to hear its clicks
    return view


def uploads(post: Post) -> list[discord.File]:
    """Made anew for each attempt, since sending closes them."""
    return [discord.File(io.BytesIO(file.data), file.name) for file in post.files]


def permissions(channel: Channel) -> discord.Permissions:
    if isinstance(channel, discord.DMChannel):
        return channel.permissions_for()
    return channel.permissions_for(channel.guild.me)
