"""`parley doctor` logs in once with each token, and checks its application and its servers."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import discord

from bots.api import Outage
from bots.logins import Logins
from bots.servers import DiscordServers
from bots.setup.application import application_findings, connected, logged_in, user_of
from bots.setup.findings import Finding, Trouble, problem
from bots.setup.identities import SHARED_NAME, Identity
from bots.setup.server_checks import check_servers
from parley.errors import SetupError, StoreError
from parley.settings import Settings
from parley.store import Store


@asynccontextmanager
async def checking_bots(
    identities: list[Identity], settings: Settings
) -> AsyncIterator[tuple[list[Finding], dict[str, discord.Client]]]:
    """Gives the findings, and the clients by name. The clients stay connected within the block."""
    async with AsyncExitStack() as stack:
        clients: dict[str, discord.Client] = {}
        logins = await asyncio.gather(*(_connect(i, settings, stack, clients) for i in identities))
        findings: list[Finding] = []
        for identity, of_login in zip(identities, logins, strict=True):
            findings += of_login
            if identity.name in clients:
                served = await _served(clients[identity.name], settings)
                findings += check_servers(identity, clients, settings, served)
        yield [*findings, *_check_distinct(clients)], clients


async def _connect(
    identity: Identity,
    settings: Settings,
    stack: AsyncExitStack,
    clients: dict[str, discord.Client],
) -> list[Finding]:
    """A bot that reaches the gateway is added to `clients`, and stays until the stack closes."""
    findings: list[Finding] = []
    try:
        client = await stack.enter_async_context(logged_in(identity, settings))
        findings += application_findings(identity, client, settings)
        if identity.expected_id not in (None, id := user_of(client).id):
            setting = f"DISCORD_{identity.entries[0].key}_ID"
            text = f"{identity.name}: {setting} is not the id of that token's bot."
            findings.append(problem(text, f"Set {setting}={id}, or correct the token."))
        if identity.is_shared:
            await _take_turn(id, settings)
        await stack.enter_async_context(connected(client, identity, settings))
        clients[identity.name] = client
    except Trouble as trouble:
        findings.append(trouble.finding)
    return findings


async def _served(client: discord.Client, settings: Settings) -> list[int]:
    """The servers in which the bot answers. A broken store has its own finding."""
    if settings.allowed_servers is None:
        with suppress(SetupError, StoreError, Outage):
            async with Store(settings) as store:
                return [id async for id in DiscordServers(client, settings, store).owners()]
    return list(settings.allowed_servers or [server.id for server in client.guilds])


async def _take_turn(user_id: int, settings: Settings) -> None:
    """The log-in is spaced and counted with the team's. A broken store has its own finding."""
    with suppress(SetupError, StoreError):
        async with Store(settings) as store:
            await Logins(store.directory, user_id).take_turn()


def _check_distinct(clients: dict[str, discord.Client]) -> Iterator[Finding]:
    first: dict[int, str] = {}
    for name, client in sorted(clients.items()):
        if (other := first.setdefault(user_of(client).id, name)) != name:
            own = ",".join(each for each in (other, name) if each != SHARED_NAME)
            yield problem(
                f"{name}: it has the same application as {other}, and a bot cannot ask itself.",
                "To share it, keep its token in DISCORD_TOKEN alone. "
                f"Or make an application for each bot, then: parley init --only {own}",
            )
