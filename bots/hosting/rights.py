"""Whether a person may do something themselves, so that nobody borrows the bot's permissions.

Their roles are fetched for each check, since an hour may pass between a question and its click.
"""

import discord

from bots.api import ServerChannel, permissions_of, with_retries
from bots.inbound import privacy
from parley.errors import CallFailed

# By discord.py's names, with those that a server's settings show.
LABELS = {
    "send_polls": "Create Polls",
    "create_events": "Create Events",
    "pin_messages": "Pin Messages",
    "connect": "Connect",
    "bypass_slowmode": "Bypass Slowmode",
}


async def check_polls(channel: ServerChannel, person_id: int, is_extra: bool) -> None:
    """`is_extra` is whether they would post more there than the one message of their request."""
    member = await privacy.member_in(channel, person_id)
    if not member or not privacy.may_post(channel, member):
        raise CallFailed("You may not post in that channel, so I do not post there for you.")
    may = permissions_of(member, channel)
    if is_extra and channel.slowmode_delay:
        _require_of_person(may, "bypass_slowmode", f"in {channel.mention}")
    _require(channel, member, "send_polls")


async def check_pin(channel: ServerChannel, person_id: int) -> None:
    if not (member := await privacy.member_in(channel, person_id)):
        raise CallFailed("You can no longer see that channel.")
    is_locked = isinstance(channel, discord.Thread) and channel.locked
    if is_locked and not permissions_of(member, channel).manage_threads:
        raise CallFailed("That thread is locked.")
    _require(channel, member, "pin_messages")


async def check_event(
    server: discord.Guild, voice: discord.VoiceChannel | None, person_id: int
) -> None:
    member = await member_of(server, person_id)
    if voice:
        _require(voice, member, "connect")
        _require(voice, member, "create_events")
    else:
        _require_of_person(member.guild_permissions, "create_events", "in this server")
        _require_of_bot(server.me.guild_permissions, "create_events", "in this server")


async def member_of(server: discord.Guild, person_id: int) -> discord.Member:
    try:
        return await with_retries(lambda: server.fetch_member(person_id))
    except discord.NotFound:
        raise CallFailed("You are no longer in this server.") from None


def _require(channel: ServerChannel, member: discord.Member, permission: str) -> None:
    where = f"in {channel.mention}"
    _require_of_person(permissions_of(member, channel), permission, where)
    _require_of_bot(permissions_of(channel.guild.me, channel), permission, where)


def _require_of_person(may: discord.Permissions, permission: str, where: str) -> None:
    if not getattr(may, permission):
        raise CallFailed(
            f"You lack the {LABELS[permission]} permission {where}, "
            "and I do only what you could do yourself."
        )


def _require_of_bot(may: discord.Permissions, permission: str, where: str) -> None:
    if not getattr(may, permission):
        raise CallFailed(
            f"I lack the {LABELS[permission]} permission {where}. "
            "An administrator can give it to my role."
        )
