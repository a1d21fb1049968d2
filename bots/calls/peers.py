"""Which of the other bots can be asked in a channel, and why not."""

import asyncio
import time

import discord

from bots.api import FAILURES, Channel, permissions_of, with_retries
from bots.calls.outside import OutsideBots
from parley.agent import Peer
from parley.store.directory import Directory, Listing

MEMBERSHIP_CACHE = 30  # seconds. Without the Members intent, no event reports a change

Lookup = asyncio.Task[discord.Member | None]


class Peers:
    def __init__(self) -> None:
        self.outside = OutsideBots()
        self._lookups: dict[tuple[int, int], tuple[float, Lookup]] = {}

    async def listings(self, directory: Directory, but: str) -> list[Listing]:
        """The team's bots and the roster's outside ones, by name."""
        everyone = [*await directory.listings(), *await self.outside.listings()]
        by_name = {bot.name: bot for bot in everyone if bot.name != but}
        return [by_name[name] for name in sorted(by_name)]

    async def describe(self, listing: Listing, channel: Channel) -> Peer:
        absence = await self._absence(listing, channel)
        declared = listing.example, listing.examples, listing.aliases
        return Peer(listing.name, listing.kind, listing.description, absence, *declared)

    def is_cached(self, user_id: int, channel: Channel) -> bool:
        """Whether `describe` can answer for this bot without asking Discord."""
        if isinstance(channel, discord.DMChannel):
            return True
        began, lookup = self._lookups.get((channel.guild.id, user_id), (0, None))
        is_found = bool(lookup and lookup.done() and not lookup.exception())
        return is_found and time.monotonic() - began < MEMBERSHIP_CACHE

    async def can_use_threads(self, user_id: int, channel: discord.TextChannel) -> bool:
        member = await self.member(channel.guild, user_id)
        return bool(member and channel.permissions_for(member).send_messages_in_threads)

    async def _absence(self, listing: Listing, channel: Channel) -> str | None:
        if isinstance(channel, discord.DMChannel):
            return "can be asked only in a server, not in a DM"
        if not (listing.online or listing.is_starting):  # it takes the call once it has logged in
            return "is offline"
        try:
            member = await self.member(channel.guild, listing.user_id)
        except FAILURES:
            return "cannot be looked up, because Discord is not answering"
        if not member:
            return "is not in this server"
        may = permissions_of(member, channel)
        if not (may.view_channel and may.read_message_history):
            return "cannot read this channel"
        in_thread = isinstance(channel, discord.Thread)
        if not (may.send_messages_in_threads if in_thread else may.send_messages):
            return "may not write in this channel"
        return None

    async def member(self, guild: discord.Guild, user_id: int) -> discord.Member | None:
        """Lookups of the same member at the same time share one request to Discord."""
        now = time.monotonic()
        self._lookups = {k: v for k, v in self._lookups.items() if now - v[0] < MEMBERSHIP_CACHE}
        _, lookup = self._lookups.get((guild.id, user_id), (now, None))
        if not lookup or (lookup.done() and lookup.exception()):
            lookup = asyncio.create_task(_fetch_member(guild, user_id))
            self._lookups[guild.id, user_id] = now, lookup
        return await asyncio.shield(lookup)


async def _fetch_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await with_retries(lambda: guild.fetch_member(user_id))
    except discord.NotFound:
        return None
