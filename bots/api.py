"""What all code that uses Discord's REST API needs: its failures, retries and permissions."""

import socket
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord
import tenacity

from parley.certificates import trust

T = TypeVar("T")
ServerChannel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
Channel = ServerChannel | discord.DMChannel

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# Seconds between attempts. The total is well within the time for which Discord remembers a nonce.
WAITS = (0.2, 0.5, 1, 2, 4, 8, 15)
LONGEST_IN_TRANSIT = 6  # seconds


class Outage(OSError):
    """Discord is not answering. The run is put off, and is resumed later."""


def connector() -> aiohttp.TCPConnector:
    """For a discord.py client. It differs from that client's own in its trust and its sockets."""
    return aiohttp.TCPConnector(limit=0, ssl=trust(), socket_factory=_impatient_socket)


def _impatient_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """Or the system would deliver a post or an edit minutes late, when the network is back."""
    made = socket.socket(*address[:3])
    if sys.platform == "linux":
        made.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, LONGEST_IN_TRANSIT * 1000)
    return made


async def with_retries(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py itself gives up on a 503, on a lost connection, and on the fifth 429 in a row."""
    retrying = tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception(lambda e: isinstance(e, FAILURES) and is_outage(e)),
        wait=tenacity.wait_chain(*map(tenacity.wait_fixed, WAITS)),
        stop=tenacity.stop_after_attempt(len(WAITS) + 1),
        reraise=True,
    )

    async def attempt() -> T:  # tenacity would not await the result of a lambda
        return await request()

    return await retrying(attempt)


def is_outage(failure: Exception) -> bool:
    """False for a refusal, which trying again would not change."""
    return (
        not isinstance(failure, discord.HTTPException)
        or failure.status == 429
        or failure.status >= 500
    )


async def forget_spent_limits(client: discord.Client) -> None:
    """discord.py would keep them for five minutes: several for each thread that was ever used.

    It would also hold every request for good, if the one that sat out a global limit was cancelled.
    """
    client.http._global_over.set()
    buckets = client.http._buckets
    for key, bucket in list(buckets.items()):
        if bucket.is_expired() and not (bucket.outgoing or bucket._pending_requests):
            del buckets[key]


def permissions(channel: Channel) -> discord.Permissions:
    """What this bot may do in the channel."""
    if isinstance(channel, discord.DMChannel):
        return channel.permissions_for()
    return permissions_of(channel.guild.me, channel)


def permissions_of(
    holder: discord.Member | discord.Role, channel: ServerChannel | discord.abc.GuildChannel
) -> discord.Permissions:
    """discord.py leaves out that a voice channel's chat is closed to those who may not connect."""
    may = channel.permissions_for(holder)
    return may if may.connect or not is_voice(channel) else discord.Permissions.none()


def is_voice(channel: object) -> bool:
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)
