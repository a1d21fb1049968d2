"""A bot's application in Discord: logging in to inspect it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

import aiohttp
import discord

from bots.api import connector
from bots.client import point_at
from bots.setup.findings import Finding, Trouble, ok, warning
from bots.setup.identities import Identity
from parley.settings import DISCORD_API, Settings

PORTAL = "https://discord.com/developers/applications"
TIMEOUT = 45  # seconds
UNREACHABLE = (aiohttp.ClientError, OSError, discord.DiscordException)


@asynccontextmanager
async def logged_in(identity: Identity, settings: Settings) -> AsyncIterator[discord.Client]:
    """Gives a client whose token is valid, before it connects to the gateway. Raises Trouble."""
    assert identity.token
    point_at(settings.discord_api_base)
    intents = discord.Intents(guilds=True, messages=True)
    intents.message_content = settings.discord_message_content
    options: dict[str, Any] = {"intents": intents, "max_messages": None, "connector": connector()}
    options["guild_ready_timeout"] = 2 if settings.backend == "discord" else 0.2
    kind = discord.AutoShardedClient if settings.shard_count else discord.Client
    async with kind(shard_count=settings.shard_count, **options) as client:
        try:
            async with asyncio.timeout(TIMEOUT):
                await client.login(identity.token.get_secret_value())
        except discord.LoginFailure:
            raise Trouble(
                f"{identity.name}: {identity.setting} was rejected.",
                f"In {PORTAL}, open the application, then Bot, Reset Token. "
                "The Client Secret and the Public Key are not the token.",
            ) from None
        except aiohttp.ClientConnectorCertificateError as error:
            cause = getattr(error.certificate_error, "verify_message", error.certificate_error)
            raise Trouble(
                f"{identity.name}: Discord's certificate cannot be verified: {cause}.",
                "Check this machine's clock, and install its root certificates (ca-certificates). "
                "Behind a proxy that has its own, name that file in SSL_CERT_FILE.",
            ) from None
        except UNREACHABLE:
            raise _unreachable(identity, settings) from None
        yield client


@asynccontextmanager
async def connected(
    client: discord.Client, identity: Identity, settings: Settings
) -> AsyncIterator[None]:
    """Within the block, the client knows its servers and gets their messages. Raises Trouble."""
    tasks = [asyncio.create_task(client.connect()), asyncio.create_task(client.wait_until_ready())]
    try:
        patience = TIMEOUT + 5 * (settings.shard_count or 0)
        await asyncio.wait(tasks, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        if tasks[0].done() and isinstance(tasks[0].exception(), discord.PrivilegedIntentsRequired):
            raise Trouble(*_lack_of_intent(identity, client))
        if not client.is_ready():
            raise _unreachable(identity, settings)
        # discord.py calls itself ready after a short silence, though servers may be still to come.
        while any(server.unavailable for server in client.guilds):
            try:
                await client.wait_for("guild_available", timeout=TIMEOUT)
            except TimeoutError:
                raise _unreachable(identity, settings) from None
        yield
    finally:
        for task in tasks:
            task.cancel()


def user_of(client: discord.Client) -> discord.ClientUser:
    return cast(discord.ClientUser, client.user)


def application_findings(
    identity: Identity, client: discord.Client, settings: Settings
) -> list[Finding]:
    user, application = user_of(client), cast(discord.AppInfo, client.application)
    findings = [ok(f"{identity.name}: the token belongs to {user.name}, whose id is {user.id}.")]
    page = f"{PORTAL}/{application.id}"
    if application.bot_public and settings.allowed_servers == ():
        findings.append(
            warning(
                f"{identity.name}: the application is public and ALLOWED_SERVERS is all, so anyone "
                "can add it to a server and spend your money.",
                "If you did not mean that, unset it. Or set Install Link to None at "
                f"{page}/installation, then turn off Public Bot at {page}/bot",
            )
        )
    if application.bot_require_code_grant:
        findings.append(
            warning(
                f"{identity.name}: the application requires a code grant, "
                "so its invite link fails.",
                f"Turn off Requires OAuth2 Code Grant at {page}/bot",
            )
        )
    if not application.privacy_policy_url:
        findings.append(
            warning(
                f"{identity.name}: the application has no privacy policy, "
                "which Discord's terms ask of every bot.",
                "Fill in and publish docs/privacy-policy.md, "
                f"then set Privacy Policy URL at {page}/information",
            )
        )
    return findings


async def check_new_token(
    identity: Identity, settings: Settings
) -> tuple[list[Finding], int, bool]:
    """Also gives the bot's id, and whether it has the Message Content intent. Raises Trouble."""
    async with logged_in(identity, settings) as client:
        findings, flags = application_findings(identity, client, settings), client.application_flags
        has_intent = flags.gateway_message_content or flags.gateway_message_content_limited
        if settings.discord_message_content and not has_intent:
            findings.append(warning(*_lack_of_intent(identity, client)))
        return findings, user_of(client).id, has_intent


def _lack_of_intent(identity: Identity, client: discord.Client) -> tuple[str, str]:
    return (
        f"{identity.name}: DISCORD_MESSAGE_CONTENT is on, but its intent is off.",
        f"Turn on Message Content Intent at {PORTAL}/{client.application_id}/bot",
    )


def _unreachable(identity: Identity, settings: Settings) -> Trouble:
    if settings.discord_api_base == DISCORD_API:
        fix = "Check this machine's connection and https://discordstatus.com, then try again."
    else:
        fix = "Start the playground that DISCORD_API_BASE names, or unset that to use Discord."
    return Trouble(f"{identity.name}: Discord cannot be reached.", fix)
