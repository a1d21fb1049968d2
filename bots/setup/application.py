"""A bot's application in Discord: logging in to inspect it, and its invite link."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

import aiohttp
import discord

from agents.kinds import manifest_of
from bots.client import point_at
from bots.setup.findings import Finding, Trouble, ok, warning
from parley.roster import Entry
from parley.settings import DISCORD_API, Settings

PORTAL = "https://discord.com/developers/applications"
TIMEOUT = 45  # seconds
UNREACHABLE = (aiohttp.ClientError, OSError, discord.DiscordException)

TALKING = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    read_message_history=True,
    embed_links=True,
    attach_files=True,
)


def permissions_for(entry: Entry) -> discord.Permissions:
    extra = dict.fromkeys(manifest_of(entry.kind).permissions, True)
    return TALKING | discord.Permissions(**extra)


def invite_link(entry: Entry, application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=permissions_for(entry))


@asynccontextmanager
async def logged_in(entry: Entry, settings: Settings) -> AsyncIterator[discord.Client]:
    """Gives a client whose token is valid, before it connects to the gateway. Raises Trouble."""
    point_at(settings.discord_api_base)
    intents = discord.Intents(guilds=True, messages=True)
    intents.message_content = settings.discord_message_content
    options: dict[str, Any] = {"intents": intents, "max_messages": None}
    options["guild_ready_timeout"] = 2 if settings.backend == "discord" else 0.2
    kind = discord.AutoShardedClient if settings.shard_count else discord.Client
    async with kind(shard_count=settings.shard_count, **options) as client:
        try:
            async with asyncio.timeout(TIMEOUT):
                await client.login(settings.bot_tokens[entry.key].get_secret_value())
        except discord.LoginFailure:
            raise Trouble(
                f"{entry.name}: DISCORD_{entry.key}_TOKEN was rejected.",
                f"In {PORTAL}, open the application, then Bot, Reset Token. "
                "The Client Secret and the Public Key are not the token.",
            ) from None
        except UNREACHABLE:
            raise _unreachable(entry, settings) from None
        yield client


@asynccontextmanager
async def connected(
    client: discord.Client, entry: Entry, settings: Settings
) -> AsyncIterator[None]:
    """Within the block, the client knows its servers and gets their messages. Raises Trouble."""
    tasks = [asyncio.create_task(client.connect()), asyncio.create_task(client.wait_until_ready())]
    try:
        patience = TIMEOUT + 5 * (settings.shard_count or 0)
        await asyncio.wait(tasks, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        if tasks[0].done() and isinstance(tasks[0].exception(), discord.PrivilegedIntentsRequired):
            raise Trouble(
                f"{entry.name}: DISCORD_MESSAGE_CONTENT is on, but its intent is off.",
                f"Turn on Message Content Intent at {PORTAL}/{client.application_id}/bot",
            )
        if not client.is_ready():
            raise _unreachable(entry, settings)
        # discord.py calls itself ready after a short silence, though servers may be still to come.
        while any(server.unavailable for server in client.guilds):
            try:
                await client.wait_for("guild_available", timeout=TIMEOUT)
            except TimeoutError:
                raise _unreachable(entry, settings) from None
        yield
    finally:
        for task in tasks:
            task.cancel()


def user_of(client: discord.Client) -> discord.ClientUser:
    return cast(discord.ClientUser, client.user)


def application_findings(entry: Entry, client: discord.Client) -> list[Finding]:
    user, application = user_of(client), cast(discord.AppInfo, client.application)
    findings = [ok(f"{entry.name}: the token belongs to {user.name}, whose id is {user.id}.")]
    page = f"{PORTAL}/{application.id}"
    if application.bot_public:
        findings.append(
            warning(
                f"{entry.name}: the application is public, so anyone can add it to a server "
                "and spend your money.",
                f"Set Install Link to None at {page}/installation, "
                f"then turn off Public Bot at {page}/bot",
            )
        )
    if application.bot_require_code_grant:
        findings.append(
            warning(
                f"{entry.name}: the application requires a code grant, so its invite link fails.",
                f"Turn off Requires OAuth2 Code Grant at {page}/bot",
            )
        )
    return findings


def _unreachable(entry: Entry, settings: Settings) -> Trouble:
    if settings.discord_api_base == DISCORD_API:
        fix = "Check this machine's connection and https://discordstatus.com, then try again."
    else:
        fix = "Start the playground that DISCORD_API_BASE names, or unset that to use Discord."
    return Trouble(f"{entry.name}: Discord cannot be reached.", fix)
