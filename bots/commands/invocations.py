"""What a command is told of where it was used: the message, and the server's channels."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from bots.api import FAILURES, Channel, ServerChannel, permissions_of
from bots.commands import slash
from bots.commands.posts import DiscordPosts
from bots.context import BotContext
from bots.inbound import privacy, quotes
from bots.inbound.identities import place_of
from bots.speaker import without_label
from parley.agent import Quote
from parley.commands import Invocation
from parley.people import Place

PATIENCE = 1  # seconds, of the three in which a form has to be shown


def target_of(interaction: discord.Interaction, channel: Channel) -> discord.Message | None:
    """The message in whose menu the command was chosen."""
    data = cast(Mapping[str, Any], interaction.data)
    if data.get("type") != slash.ON_A_MESSAGE:
        return None
    sent = data["resolved"]["messages"][data["target_id"]]
    return discord.Message(state=channel._state, channel=channel, data=sent)


async def completed(
    call: Invocation,
    context: BotContext,
    interaction: discord.Interaction,
    target: discord.Message | None,
) -> Invocation:
    if (server := interaction.guild) and isinstance(member := interaction.user, discord.Member):
        names = {channel.id: channel.name for channel in server.channels}
        names |= {thread.id: thread.name for thread in server.threads}
        call = replace(call, channel_names=names, readable=partial(_readable, context, member))
        call = replace(call, posts=DiscordPosts(context, server))
    if target:
        call = replace(call, target=_quote(target, call.asker.id))
        if id := quotes.replied_to(target):
            with suppress(*FAILURES):  # which a timeout is too
                earlier = await asyncio.wait_for(context.message(target.channel.id, id), PATIENCE)
                call = replace(call, replied_to=_quote(earlier, call.asker.id))
    return call


def _quote(message: discord.Message, asker_id: int) -> Quote | None:
    quote = quotes.quote_of(message, asker_id)
    return replace(quote, text=without_label(quote.text)) if quote and message.author.bot else quote


async def _readable(context: BotContext, member: discord.Member, channel_id: int) -> Place | None:
    try:
        channel = await context.channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        return None
    if not (
        isinstance(channel, ServerChannel | discord.ForumChannel) and channel.guild == member.guild
    ):
        return None
    if not await privacy.member_in(channel, member.id, member):
        return None
    return place_of(channel) if permissions_of(member, channel).read_message_history else None
