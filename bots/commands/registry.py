"""Keeps Discord's one list of commands for an application in step with the team.

Replacing the list is allowed twice a minute, and a command that is left out loses the permissions
that moderators set on it. So one process does it, only for a change, and only with the whole list.
"""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

import discord

from agents.kinds import not_set_up
from agents.roster import WatchedRoster
from bots.api import FAILURES, is_outage, with_retries
from bots.context import BotContext
from bots.inbound.addressing import command_owners
from bots.outbound import buttons
from bots.speaker import label_in
from parley.errors import StoreError
from parley.processes import read_line, spawn, stop
from parley.roster import Entry
from parley.store.directory import Declaration, Listing

log = logging.getLogger(__name__)

STORE_PATIENCE = 1  # seconds
DECLARING_PATIENCE = 60
DECLARED_KEYS = (
    *("type", "name", "description", "options", "required", "choices", "value", "autocomplete"),
    *("default_member_permissions", "contexts"),
)


class Registry:
    def __init__(self, context: BotContext, roster: WatchedRoster | None) -> None:
        self._context = context
        self._roster = roster
        self._directory = context.store.directory
        self._registering = asyncio.Lock()
        self._settled: object = None  # what was wanted when there was last nothing more to do
        self._team: list[Listing] = []  # as last read
        # By the text of its entry, for an agent that has never run. None if it cannot be created.
        self._unlisted: dict[str, list[Declaration] | None] = {}

    async def register(self) -> None:
        """Call this often. It asks Discord nothing while the team's commands stay the same."""
        async with self._registering:
            self._team = await self._directory.listings()
            entries = await self._roster.entries() if self._roster else []
            unlisted = self._never_run(entries)
            if unlisted and not await self._is_registrar():
                return
            declared = [*await self._of_listed(entries), *await self._of_unlisted(unlisted)]
            wanted = self._merged(declared), None not in declared
            if wanted == self._settled:
                return
            try:
                if await self._bring_up_to_date(*wanted):
                    self._settled = wanted
            except FAILURES as error:
                log.warning("The slash commands could not be registered: %s", error)
                self._settled = None if is_outage(error) else wanted

    async def is_ours(self, interaction: discord.Interaction) -> bool:
        """Every sharer gets each interaction, and only one may answer it."""
        us = self._context.listing
        if not us.is_shared:
            return True
        if interaction.message and (speaker := label_in(interaction.message.content)):
            return speaker == us.name
        with suppress(TimeoutError, StoreError):  # Discord gives three seconds to answer
            self._team = await asyncio.wait_for(self._directory.listings(), STORE_PATIENCE)
        present = [bot for bot in self._team if bot.user_id == us.user_id and bot.online]
        data = cast(dict[str, Any], interaction.data)
        # A form has no name, and goes to the agent that has the family of its command.
        name = data.get("name") or buttons.command_in(data["custom_id"])[0].partition(" ")[0]
        answerer = command_owners(present).get(name) or next(iter(present), us)
        return answerer.name == us.name

    async def _bring_up_to_date(self, wanted: dict[str, Declaration], is_whole: bool) -> bool:
        """False if that is for another process to do."""
        http, id = self._context.client.http, cast(int, self._context.client.application_id)
        found = await with_retries(lambda: http.get_global_commands(id))
        registered = {each["name"]: as_declared(each) for each in found}
        if not is_whole:  # any other command may be that of the agent that cannot be created
            wanted = registered | wanted
        if wanted != registered:
            if not await self._is_registrar():
                return False
            payload: Any = list(wanted.values())
            await with_retries(lambda: http.bulk_upsert_global_commands(id, payload))
        return True

    async def _is_registrar(self) -> bool:
        context = self._context
        lease = f"commands of {context.listing.user_id} at {context.settings.discord_api_base}"
        return await self._directory.hold(lease, context.instance)

    def _never_run(self, entries: Sequence[Entry]) -> list[Entry]:
        if not self._context.listing.is_shared:
            return []
        listed, shares = {bot.name for bot in self._team}, self._context.settings.shares_token
        new = [e for e in entries if e.name not in listed and not e.is_external and shares(e.key)]
        return [entry for entry in new if not not_set_up([entry], self._context.settings)]

    async def _of_listed(self, entries: Sequence[Entry]) -> list[list[Declaration]]:
        """An agent keeps its commands while it is in the roster, however long it is away."""
        stored = await self._directory.declarations(self._context.listing.user_id)
        names = {entry.name for entry in entries}
        kept = [bot.name for bot in self._team if bot.name in names or bot.was_seen_today]
        return [stored[name] for name in kept if name in stored]

    async def _of_unlisted(self, entries: Sequence[Entry]) -> list[list[Declaration] | None]:
        keys = {entry.name: repr(entry) for entry in entries}
        if new := [name for name, key in keys.items() if key not in self._unlisted]:
            found = await _declared_by(new)
            self._unlisted |= {keys[name]: found.get(name) for name in new}
        return [self._unlisted[key] for key in keys.values()]

    def _merged(self, declared: Sequence[list[Declaration] | None]) -> dict[str, Declaration]:
        """Leaves out what a bot with another token offers, which Discord would list twice."""
        owners, user_id = command_owners(self._team), self._context.listing.user_id
        merged: dict[str, Declaration] = {}
        for declaration in [each for ones in declared for each in ones or ()]:
            owner = owners.get(declaration["name"])
            if not owner or owner.user_id == user_id:
                merged.setdefault(declaration["name"], as_declared(declaration))
        return merged


def as_declared(command: Any) -> Declaration:
    """Discord adds ids and defaults to a command, drops what is empty, and trims its texts."""
    kept = {key: command[key] for key in DECLARED_KEYS if command.get(key)}
    for key, value in kept.items():
        if key in ("options", "choices"):
            kept[key] = list(map(as_declared, value))
        elif key == "default_member_permissions":
            kept[key] = int(value)
        elif isinstance(value, str):
            kept[key] = value.strip()
    return kept


async def _declared_by(names: Sequence[str]) -> dict[str, list[Declaration]]:
    """Another process creates these agents, so that their code stays out of this one."""
    child = await spawn("bots.declaring", *names)
    try:
        return dict(json.loads(await asyncio.wait_for(read_line(child), DECLARING_PATIENCE)))
    except (TimeoutError, ValueError):
        return {}
    finally:
        await stop(child)
