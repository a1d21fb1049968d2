"""Discord's members and channels, as the Asker and the Place that an agent sees."""

import discord

from bots.api import Channel, is_voice, permissions_of
from parley.people import Asker, Place


def asker_of(user: discord.User | discord.Member, may: discord.Permissions | None) -> Asker:
    is_moderator = bool(may and (may.manage_messages or may.manage_guild or may.administrator))
    roles = [role.id for role in user.roles] if isinstance(user, discord.Member) else []
    return Asker(user.id, user.display_name, None, is_moderator, roles)


def place_of(channel: Channel) -> Place:
    if isinstance(channel, discord.DMChannel):
        return Place(None, channel.id, private_to=channel.id)
    server = channel.guild
    if not isinstance(channel, discord.Thread):
        return Place(server.id, channel.id, None, None if _is_open(channel) else channel.id)
    if channel.is_private() or not channel.parent:
        return Place(server.id, channel.id, channel.parent_id, channel.id)
    private_to = None if _is_open(channel.parent) else channel.parent_id
    return Place(server.id, channel.id, channel.parent_id, private_to)


def _is_open(channel: discord.abc.GuildChannel) -> bool:
    hidden_from_some = any(
        rule.view_channel is False or (is_voice(channel) and rule.connect is False)
        for rule in channel.overwrites.values()
    )
    return permissions_of(channel.guild.default_role, channel).view_channel and not hidden_from_some
