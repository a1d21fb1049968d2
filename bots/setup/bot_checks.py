"""`parley doctor` logs in as each bot, and checks its application and its servers."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager

import discord

from bots.setup.application import application_findings, connected, logged_in, user_of
from bots.setup.findings import Finding, Trouble, problem
from bots.setup.server_checks import check_servers
from parley.roster import Entry
from parley.settings import Settings


@asynccontextmanager
async def checking_bots(
    entries: list[Entry], settings: Settings
) -> AsyncIterator[tuple[list[Finding], dict[str, discord.Client]]]:
    """Gives the findings, and the clients by name. The clients stay connected within the block."""
    async with AsyncExitStack() as stack:
        clients: dict[str, discord.Client] = {}
        logins = await asyncio.gather(*(_connect(e, settings, stack, clients) for e in entries))
        findings: list[Finding] = []
        for entry, of_login in zip(entries, logins, strict=True):
            findings += of_login
            if entry.name in clients:
                findings += check_servers(entry, clients, settings)
        yield [*findings, *_check_distinct(clients)], clients


async def _connect(
    entry: Entry, settings: Settings, stack: AsyncExitStack, clients: dict[str, discord.Client]
) -> list[Finding]:
    """A bot that reaches the gateway is added to `clients`, and stays until the stack closes."""
    findings: list[Finding] = []
    try:
        client = await stack.enter_async_context(logged_in(entry, settings))
        findings += application_findings(entry, client)
        if settings.bot_ids.get(entry.key, id := user_of(client).id) != id:
            text = f"{entry.name}: DISCORD_{entry.key}_ID is not the id of that token's bot."
            findings.append(
                problem(text, f"Set DISCORD_{entry.key}_ID={id}, or correct the token.")
            )
        await stack.enter_async_context(connected(client, entry, settings))
        clients[entry.name] = client
    except Trouble as trouble:
        findings.append(trouble.finding)
    return findings


def _check_distinct(clients: dict[str, discord.Client]) -> Iterator[Finding]:
    first: dict[int, str] = {}
    for name, client in sorted(clients.items()):
        if (other := first.setdefault(user_of(client).id, name)) != name:
            yield problem(
                f"{name}: it has the same application as {other}, and a bot cannot ask itself.",
                f"Make an application for each bot, then: parley init --only {other},{name}",
            )
