"""Discord's scheduled events. They have no nonce, so an earlier attempt is looked for."""

from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord
from discord.http import Route

from bots.mentions import defuse
from parley.hosting import Event, Scheduled


async def upcoming(server: discord.Guild) -> list[discord.ScheduledEvent]:
    """Those that are not over, the earliest first."""
    statuses = discord.EventStatus.scheduled, discord.EventStatus.active
    events = [each for each in await server.fetch_scheduled_events() if each.status in statuses]
    return sorted(events, key=lambda event: event.start_time)


async def find(server: discord.Guild, event: Event, request_id: int) -> str | None:
    """The link of that event, if this bot has made it since the request."""
    wanted = server.me.id, defuse(event.name), defuse(event.description), event.starts_at
    for each in await server.fetch_scheduled_events():
        found = each.creator_id, each.name, each.description or "", each.start_time.timestamp()
        if each.id > request_id and found == wanted:
            return each.url
    return None


async def create(client: discord.Client, server: discord.Guild, event: Event, reason: str) -> str:
    """Gives its link. It makes one attempt, where discord.py would send it again after a 502."""
    payload: dict[str, Any] = {
        "name": defuse(event.name),
        "description": defuse(event.description),
        "scheduled_start_time": _iso(event.starts_at),
        "scheduled_end_time": event.ends_at and _iso(event.ends_at),
        "privacy_level": discord.PrivacyLevel.guild_only.value,
    }
    if event.voice_channel_id:
        payload["entity_type"] = discord.EntityType.voice.value
        payload["channel_id"] = event.voice_channel_id
    else:
        payload["entity_type"] = discord.EntityType.external.value
        payload["entity_metadata"] = {"location": defuse(event.location)}
    route = Route("POST", "/guilds/{guild_id}/scheduled-events", guild_id=server.id)
    made = await client.http.request(
        route, json=payload, reason=reason, raise_for_status=_raise_at_a_server_error
    )
    return discord.ScheduledEvent(state=server._state, data=made).url


def described(event: discord.ScheduledEvent) -> Scheduled:
    times = event.start_time.timestamp(), event.end_time.timestamp() if event.end_time else None
    where = event.location or "", event.channel_id
    return Scheduled(Event(event.name, *times, *where), event.url, event.user_count)


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


async def _raise_at_a_server_error(response: aiohttp.ClientResponse) -> None:
    if response.status >= 500:
        response.raise_for_status()
