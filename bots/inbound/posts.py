"""New posts in the channels that an agent watches, which it may answer without being asked."""

from collections.abc import Mapping

import discord

from bots.inbound.quotes import replied_to


def is_post(message: discord.Message) -> bool:
    """Whether it opens a forum's thread and calls no bot, or is said to nobody in a channel."""
    if message.author.bot:
        return False
    if message.id == message.channel.id:
        has_bot_role = any(role.is_bot_managed() for role in message.role_mentions)
        return not (has_bot_role or any(user.bot for user in message.mentions))
    is_to_someone = message.mentions or message.role_mentions or message.mention_everyone
    is_in_the_open = isinstance(message.channel, discord.TextChannel) and bool(message.content)
    return is_in_the_open and not (is_to_someone or replied_to(message))


def is_watched(post: discord.Message, watched: Mapping[int, float]) -> bool:
    if isinstance(channel := post.channel, discord.PartialMessageable):  # known once it is fetched
        return bool(watched)
    if isinstance(channel, discord.Thread) and channel.locked:
        return False
    since = watched.get(channel.parent_id if isinstance(channel, discord.Thread) else channel.id)
    return since is not None and post.created_at.timestamp() >= since


def is_call_for_people(message: object) -> bool:
    """Nothing else that a bot posts has a role's mention that is not inert."""
    if not isinstance(message, discord.Message):
        return False
    return message.author.bot and bool(message.raw_role_mentions)
