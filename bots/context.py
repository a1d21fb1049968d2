"""What all the requests to one bot share."""

from dataclasses import dataclass
from typing import cast

import discord

from agents.roster import WatchedRoster
from bots.api import Channel, with_retries
from bots.outbound.alerts import Alerts
from bots.outbound.webhooks import Webhooks
from bots.servers import DiscordServers
from bots.speaker import Speaker
from parley.settings import Settings
from parley.store import Store
from parley.store.directory import Instance, Listing
from parley.tracing import Tracer


@dataclass(frozen=True)
class BotContext:
    client: discord.Client
    listing: Listing
    instance: Instance
    settings: Settings
    store: Store
    servers: DiscordServers
    alerts: Alerts
    tracer: Tracer
    webhooks: Webhooks
    roster: WatchedRoster | None = None

    @property
    def speaker(self) -> Speaker:
        return Speaker.of(self.listing)

    async def channel(self, id: int) -> Channel:
        """Archived threads and DMs are not in discord.py's cache."""
        known = self.client.get_channel(id)
        return cast(Channel, known or await with_retries(lambda: self.client.fetch_channel(id)))

    async def message(self, channel_id: int, id: int) -> discord.Message:
        channel = await self.channel(channel_id)
        return await with_retries(lambda: channel.fetch_message(id))

    def serves(self, server_id: int | None) -> bool:
        """Whether that server is on this process's shards. DMs are on shard 0."""
        count, ids = self.settings.shard_count, self.settings.shard_ids
        return not count or not ids or ((server_id or 0) >> 22) % count in ids
