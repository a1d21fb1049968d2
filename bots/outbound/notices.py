"""Posts a notice once. It belongs to no run, so an earlier attempt is found by its label."""

import hashlib
from datetime import UTC, datetime

import discord

from bots.api import Channel, permissions, with_retries
from bots.mentions import defuse
from bots.outbound.rendering import Post, room_of
from bots.outbound.sending import send
from bots.outbound.splitting import length, shorten
from bots.speaker import Speaker
from parley.agent import Notice

CLOCK_SLACK = 120  # seconds by which our clock may be ahead of Discord's


async def post_notice(
    speaker: Speaker, channel: Channel, notice: Notice, pings: bool
) -> discord.Message:
    opening, ending = f"<@{notice.person_id}> ", f"\n-# {defuse(notice.label)}"

    async def search(since: float) -> discord.Message | None:
        after = datetime.fromtimestamp(since - CLOCK_SLACK, UTC)
        async for message in channel.history(after=after, limit=None):
            is_ours = message.author.id == speaker.user_id and not message.reference
            if is_ours and message.content.endswith(ending):
                return message
        return None

    tried_at = notice.tried_at
    may_search = permissions(channel).read_message_history
    if tried_at and may_search and (found := await with_retries(lambda: search(tried_at))):
        return found
    text = shorten(defuse(notice.text), room_of(speaker) - length(opening + ending))
    nonce = hashlib.sha256(ending.encode()).hexdigest()[:24]
    ping = notice.person_id if pings else None
    return await send(speaker, channel, Post(opening + text + ending), nonce, ping=ping)
