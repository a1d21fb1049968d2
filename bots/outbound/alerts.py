"""Tells moderators, once, of a problem that only they or the owner can fix."""

import logging
import secrets
import time
from contextlib import suppress
from typing import cast

import discord

from bots.api import FAILURES, Channel
from bots.mentions import defuse
from bots.outbound.rendering import Post
from bots.outbound.sending import send
from bots.servers import DiscordServers
from bots.speaker import Speaker
from parley.errors import DailyLimitReached, KeyRejected, NeedsOwner
from parley.store import Store
from parley.store.chains import Chain
from parley.store.usage import today

log = logging.getLogger(__name__)

DOWN_AFTER = 60  # seconds; a restart takes less
OLD_NEWS = 3600


class Alerts:
    def __init__(
        self, client: discord.Client, speaker: Speaker, store: Store, servers: DiscordServers
    ) -> None:
        self._client = client
        self._speaker = speaker
        self._store = store
        self._servers = servers

    async def report(self, trouble: Exception, chain: Chain) -> None:
        if isinstance(trouble, KeyRejected):
            await self._alert(f"{trouble} {today()}", f"No model can be used: {trouble}.")
        elif isinstance(trouble, NeedsOwner):
            await self._alert(f"{trouble.advice} {today()}", trouble.advice)
        elif isinstance(trouble, DailyLimitReached):
            scope = trouble.account.split()[0]
            who = {"person": chain.person.name, "server": "This server"}.get(scope, "The team")
            text = f"{who} has spent today's budget of {trouble.limit}."
            where = None if scope == "deployment" else chain.server_id or 0
            await self._alert(f"{trouble.account} {today()}", text, where)

    async def check_teammates(self) -> None:
        for bot in await self._store.directory.listings():
            if not bot.online and DOWN_AFTER < time.time() - bot.seen_at < OLD_NEWS:
                await self._alert(f"down {bot.name} {bot.seen_at}", f"The bot {bot.name} is down.")

    async def _alert(self, key: str, text: str, server_id: int | None = None) -> None:
        """Posts the alert in one server, or in each of the owner's if `server_id` is None."""
        servers = self._store.servers
        if await servers.is_first_time(key):
            log.warning("%s", text)
        for server, channel_id in (await servers.alert_channels()).items():
            channel = cast(Channel | None, self._client.get_channel(channel_id))
            if not channel or server_id not in (None, server):
                continue
            with suppress(*FAILURES):
                may_know = server_id or await self._servers.is_trusted(server)
                if may_know and await servers.is_first_time(f"{key} {server}"):
                    post = Post(f"⚠️ {defuse(text)}")
                    await send(self._speaker, channel, post, secrets.token_hex(8))
