"""Sends one message. Its nonce lets Discord drop a retry of a message that did arrive."""

import asyncio
import io
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import discord

from bots.api import FAILURES, Channel, is_outage, permissions, with_retries
from bots.outbound.buttons import Control
from bots.outbound.rendering import Post
from bots.outbound.splitting import shorten
from bots.speaker import Speaker

MOST_BUTTONS = 25
LONGEST_ALT_TEXT = 1024
LONGEST_ID = 100
TYPING_REST = 1  # seconds

# By bot, channel and verb. discord.py counts each request that is under way twice, so with four at
# once it would sit out a rate limit that has not been reached.
_LOCKS: WeakValueDictionary[tuple[int, int, str], asyncio.Lock] = WeakValueDictionary()


async def send(
    speaker: Speaker,
    channel: Channel,
    post: Post,
    nonce: str,
    reply_to: int | None = None,
    ping: int | None = None,
    role: int | None = None,
) -> discord.Message:
    """Pings only the user `ping`, that role, and the author of the message replied to."""
    options: dict[str, Any] = {"embed": post.embed, "poll": post.poll, "nonce": nonce}
    options["allowed_mentions"] = discord.AllowedMentions(
        everyone=False,
        roles=[discord.Object(role)] if role else False,
        users=[discord.Object(ping)] if ping else False,
        replied_user=bool(reply_to),
    )
    if reply_to and permissions(channel).read_message_history:
        options["reference"] = discord.MessageReference(
            message_id=reply_to, channel_id=channel.id, fail_if_not_exists=False
        )
    if post.controls:
        options["view"] = view_of(post.controls)

    async def attempt() -> discord.Message:
        async with channel_lock(channel, "send"):
            return await channel.send(speaker.label + post.content, files=uploads(post), **options)

    return await with_retries(attempt)


async def edit(speaker: Speaker, channel: Channel, message_id: int, post: Post) -> int | None:
    """Turns a message into the post, and pings nobody. None if Discord refuses that."""
    options: dict[str, Any] = {"content": speaker.label + post.content}
    options["allowed_mentions"] = discord.AllowedMentions.none()
    if post.controls:
        options["view"] = view_of(post.controls)
    message = channel.get_partial_message(message_id)

    async def attempt() -> discord.Message:
        async with channel_lock(channel, "edit"):
            return await message.edit(attachments=uploads(post), **options)

    try:
        return (await with_retries(attempt)).id
    except discord.HTTPException as refusal:
        if is_outage(refusal):
            raise
        return None


async def amend(message: discord.PartialMessage, **changes: Any) -> None:
    async def attempt() -> None:
        async with channel_lock(cast(Channel, message.channel), "edit"):
            await message.edit(**changes)

    await with_retries(attempt)


async def show_typing(channel: Channel) -> None:
    """One indicator serves all the requests of a channel."""
    if not (lock := channel_lock(channel, "type")).locked():
        async with lock:
            with suppress(*FAILURES):
                await channel.typing()
            await asyncio.sleep(TYPING_REST)


def is_sending(channel: Channel) -> bool:
    return channel_lock(channel, "send").locked()


def channel_lock(channel: Channel, verb: str) -> asyncio.Lock:
    me = channel.me if isinstance(channel, discord.DMChannel) else channel.guild.me
    return _LOCKS.setdefault((me.id, channel.id, verb), asyncio.Lock())


def view_of(controls: Sequence[Control]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in [c for c in controls if len(c.id) <= LONGEST_ID][:MOST_BUTTONS]:
        label = shorten(control.label.strip() or "…", 80)
        style = discord.ButtonStyle.primary if control.is_primary else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=label, custom_id=control.id, style=style))
    view.stop()  # otherwise discord.py keeps the view in memory to listen for clicks
    return view


def uploads(post: Post) -> list[discord.File]:
    """Call this for each attempt, since sending closes the files."""
    return [
        discord.File(
            io.BytesIO(file.data),
            file.name,
            description=shorten(file.description, LONGEST_ALT_TEXT) or None,
        )
        for file in post.files
    ]
