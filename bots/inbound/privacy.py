"""Which channels' messages may be shown to a person, in the place where they ask."""

from functools import partial
from typing import cast

import discord

from bots.api import Channel, ServerChannel, is_voice, permissions_of, with_retries
from bots.job import Job

Rules = set[tuple[int, bool | None, bool | None, bool | None]]


async def may_read(channel: Channel, job: Job) -> bool:
    """Whether the person whose request it is may, even if another agent is asking."""
    is_here, id = channel.id == job.place.channel_id, job.budget.chain.person.id
    if isinstance(channel, discord.DMChannel):
        return is_here
    author = job.message.author
    known = author if isinstance(author, discord.Member) and author.id == id else None
    if not (member := await member_in(channel, id, known, is_invited=is_here)):
        return False
    return permissions_of(member, channel).read_message_history


async def member_in(
    channel: ServerChannel, id: int, known: discord.Member | None = None, is_invited: bool = False
) -> discord.Member | None:
    """None unless they can see it. No cache is used, since no event reports a change of roles."""
    try:
        member = known or await with_retries(lambda: channel.guild.fetch_member(id))
        may = permissions_of(member, channel)
        is_by_invitation = isinstance(channel, discord.Thread) and channel.is_private()
        if is_by_invitation and not (is_invited or may.manage_threads):
            await with_retries(partial(cast(discord.Thread, channel).fetch_member, id))
    except (discord.NotFound, discord.Forbidden, discord.ClientException):
        return None
    return member if may.view_channel else None


def may_post(channel: ServerChannel, member: discord.Member) -> bool:
    may = permissions_of(member, channel)
    if isinstance(channel, discord.Thread):
        return may.send_messages_in_threads and not channel.locked
    return may.send_messages


def may_repeat(source: Channel, here: Channel) -> bool:
    """Whether everyone who can read here could also read the source, or this is a person's DM."""
    if source.id == here.id:
        return True
    if isinstance(source, discord.DMChannel):
        return False
    if isinstance(here, discord.DMChannel):
        return True
    if source.guild.id != here.guild.id or (source.is_nsfw() and not here.is_nsfw()):
        return False
    if isinstance(source, discord.Thread) and source.is_private():
        return False
    origin, target = (c.parent if isinstance(c, discord.Thread) else c for c in (source, here))
    if not (origin and target):
        return False
    is_alike = _rules(origin) == _rules(target) and is_voice(origin) == is_voice(target)
    return is_alike or _is_public(origin)


def _is_public(channel: discord.abc.GuildChannel) -> bool:
    may = permissions_of(channel.guild.default_role, channel)
    is_denied = any(False in rights for _, *rights in _rules(channel))
    return may.view_channel and may.read_message_history and not is_denied


def _rules(channel: discord.abc.GuildChannel) -> Rules:
    """Two channels with the same rules have the same readers."""
    rules = {
        (
            holder.id,
            rule.view_channel,
            rule.read_message_history,
            rule.connect if is_voice(channel) else None,
        )
        for holder, rule in channel.overwrites.items()
    }
    return {rule for rule in rules if rule[1:] != (None, None, None)}
