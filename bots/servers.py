"""Which of the bot's servers are its owner's. Anyone can add a public application to theirs."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from bots.api import FAILURES, Outage, is_outage, with_retries
from parley.settings import Settings
from parley.store import Store

log = logging.getLogger(__name__)

T = TypeVar("T")
ASK_AGAIN = 60  # seconds for which a verdict stands. No event reports a change of someone's roles
NOT_THE_OWNERS = "the application's owner neither owns it nor has Manage Server there"


class DiscordServers:
    """Every method raises Outage while Discord is not answering."""

    def __init__(self, client: discord.Client, settings: Settings, store: Store) -> None:
        self._client = client
        self._configs = store.servers
        self._allowed = settings.allowed_servers
        self._is_partial = bool(settings.shard_ids)  # other processes have the other servers
        self._verdicts: dict[int, tuple[bool, float]] = {}  # by server, with when each was reached
        self._judging = asyncio.Lock()

    def joined(self) -> list[int]:
        return [server.id for server in self._client.guilds]

    async def owners(self) -> AsyncIterator[int]:
        """Those in ALLOWED_SERVERS, or else the owner's own, in the order of joining."""
        for server in sorted(self._client.guilds, key=_joined_at):
            if await self.is_trusted(server.id):
                yield server.id
        if self._is_partial:
            for id in self._allowed or await self._configs.owners():
                if not self._client.get_guild(id):
                    yield id

    async def is_trusted(self, server_id: int) -> bool:
        """Whether its moderators may see the whole team's spending and trouble.

        ALLOWED_SERVERS=all serves strangers, and does not make them trusted.
        """
        return server_id in self._allowed if self._allowed else await self.is_owners(server_id)

    async def is_owners(self, server_id: int) -> bool:
        async with self._judging:  # so that no later question overtakes those that wait for it
            verdict, reached_at = self._verdicts.get(server_id, (False, None))
            if reached_at is None or time.monotonic() - reached_at > ASK_AGAIN:
                server = self._client.get_guild(server_id)
                if not server or server.unavailable:
                    return verdict
                verdict = await self._judge(server)
                self._verdicts[server_id] = verdict, time.monotonic()
            return verdict

    async def has_member(self, server_id: int, person_id: int) -> bool:
        return bool(await _found(lambda: self._client.http.get_member(server_id, person_id)))

    async def serves(self, server_id: int | None, person_id: int) -> bool:
        """The rule for an owner who has listed no servers. A DM is served for a member."""
        if server_id:
            return await self.is_owners(server_id)
        async for id in self.owners():
            if await self.has_member(id, person_id):
                return True
        return False

    async def note_names(self) -> None:
        """For the console, which cannot ask Discord."""
        listed = [s for s in self._client.guilds if not self._allowed or s.id in self._allowed]
        await self._configs.note_names({s.id: s.name for s in listed if not s.unavailable})

    async def warn_of_others(self) -> None:
        """Tells the owner where the bot is and does not answer, and what to set if it should."""
        if self._allowed is not None:
            return
        served = [id async for id in self.owners()]
        for server in self._client.guilds:
            if server.id not in served and not server.unavailable:
                log.warning(
                    "The server %r is not served, since %s. %s",
                    server.name,
                    NOT_THE_OWNERS,
                    how_to_serve([*served, server.id]),
                )

    async def _judge(self, server: discord.Guild) -> bool:
        """Only the owner can add a private application, but it may have been public before."""
        before = (await self._configs.config(server.id)).is_owners
        verdict = await self._is_managed_by_an_owner(server)
        if not verdict and before is not False:
            application = await _found(self._client.application_info)  # as it is now
            verdict = bool(application and not application.bot_public)
        if verdict != before:
            await self._configs.configure(server.id, lambda c: setattr(c, "is_owners", verdict))
        return verdict

    async def _is_managed_by_an_owner(self, server: discord.Guild) -> bool:
        application = self._client.application
        assert application
        team = application.team.members if application.team else [application.owner]
        if server.owner_id in (ids := [each.id for each in team]):
            return True
        for id in ids:
            member = await _found(partial(server.fetch_member, id))
            if member and member.guild_permissions.manage_guild:
                return True
        return False


def how_to_serve(ids: list[int]) -> str:
    return (
        f"To serve it, set ALLOWED_SERVERS={','.join(map(str, ids))}. "
        "To serve anyone who adds the bot, set ALLOWED_SERVERS=all."
    )


async def _found(fetch: Callable[[], Awaitable[T]]) -> T | None:
    try:
        return await with_retries(fetch)
    except FAILURES as failure:
        if is_outage(failure):
            raise Outage(str(failure)) from None
        return None


def _joined_at(server: discord.Guild) -> tuple[float, int]:
    joined_at = server.me and server.me.joined_at
    return joined_at.timestamp() if joined_at else float("inf"), server.id
