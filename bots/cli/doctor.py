"""`parley doctor`: checks the whole set-up, and gives the fix for each finding."""

import asyncio
import difflib
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack

import discord

from bots.cli.env_file import ENV_FILE, keys_in
from bots.cli.findings import Finding, Trouble, ok, problem, warning
from bots.cli.live_check import follow_question
from bots.cli.portal import application_findings, connected, logged_in, user_of
from bots.cli.server_checks import check_servers
from bots.cli.service_checks import check_maths, check_model, check_store
from bots.cli.team import bots_among
from parley.roster import Entry, load_roster
from parley.settings import BOT_KEY, Settings


async def doctor(entries: list[Entry], settings: Settings, live: bool) -> bool:
    """True unless there is a problem. A warning is not one."""
    entries = bots_among(entries)
    counts: Counter[str] = Counter()

    def show(findings: Iterable[Finding]) -> None:
        for finding in findings:
            counts[finding.level] += 1
            finding.show()

    show(_check_env_file())
    show(await check_store(entries, settings))
    for name in _models(entries, settings):
        show([await check_model(settings, name)])
    show([await check_maths(settings)])
    show(_check_presence(entries, settings, live))
    async with AsyncExitStack() as stack:
        clients: dict[str, discord.Client] = {}
        entries = [entry for entry in entries if entry.key in settings.bot_tokens]
        visits = await asyncio.gather(*(_visit(e, settings, stack, clients) for e in entries))
        for entry, findings in zip(entries, visits, strict=True):
            show(findings)
            if entry.name in clients:
                show(check_servers(entry, clients, settings))
        show(_check_distinct(clients))
        if live and not counts["problem"]:
            asked = next((entry for entry in entries if entry.kind == "controller"), entries[0])
            async for finding in follow_question(asked, clients[asked.name]):
                show([finding])
    print(f"\nProblems: {counts['problem']}. Warnings: {counts['warning']}.")
    return not counts["problem"]


def _check_env_file() -> Iterator[Finding]:
    known = [name.upper() for name in Settings.model_fields]
    known += [f"DISCORD_{entry.key}_{part}" for entry in load_roster() for part in ("TOKEN", "ID")]
    keys = keys_in()
    for key in keys:
        # Other keys may be for an agent's own use, so only a near miss is taken for a slip.
        close = difflib.get_close_matches(key, known, 1, cutoff=0.8)
        if key not in known and (close or BOT_KEY.fullmatch(key)):
            fix = f"Did you mean {close[0]}?" if close else "Add that bot to agents.yaml."
            yield warning(f"{ENV_FILE}: nothing reads {key}.", fix)
    if keys and os.name == "posix" and ENV_FILE.stat().st_mode & 0o044:
        yield warning(f"{ENV_FILE}: others on this machine can read it.", f"chmod 600 {ENV_FILE}")


def _models(entries: list[Entry], settings: Settings) -> list[str]:
    named = [entry.given.get("model") for entry in entries]
    own = [str(name) for name in named if name and settings.has_model_endpoint]
    return list(dict.fromkeys([settings.openai_model, *own]))


def _check_presence(entries: list[Entry], settings: Settings, live: bool) -> Iterator[Finding]:
    without = [entry for entry in entries if entry.key not in settings.bot_tokens]
    for entry in without:
        if entry.key in settings.bot_ids:
            text = f"{entry.name}: it has an id, but DISCORD_{entry.key}_TOKEN is not set."
            yield problem(text, f"parley init --only {entry.name}")
    if without != entries:
        if without:
            yield ok(f"chat: left out, for want of a token: {', '.join(e.name for e in without)}.")
    elif live:
        yield problem("chat: --live needs a real server, and no bot has a token.", "parley init")
    else:
        yield warning("chat: no bot has a token, so only the playground works.", "parley init")


async def _visit(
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
