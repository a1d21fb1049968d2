"""Which bot offers each command, and the one list that Discord keeps for each application."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, cast

import discord

from bots.api import FAILURES, with_retries
from bots.context import BotContext
from bots.inbound.addressing import command_owners, first_to_answer
from bots.speaker import label_in
from parley.errors import StoreError
from parley.store.directory import Declaration, Listing

log = logging.getLogger(__name__)

STORE_PATIENCE = 1  # seconds


class Registry:
    def __init__(self, context: BotContext) -> None:
        self._context = context
        self._directory = context.store.directory
        self._registered: list[Declaration] | None = None
        self._team: list[Listing] = []  # as last read

    async def register(self) -> None:
        """Registering replaces the whole list, so each sharer sends the commands of them all.

        The list is read again afterwards, since another sharer may have joined meanwhile.
        """
        client = self._context.client
        while (wanted := await self._wanted()) != self._registered:

            async def replace(payload: Any = wanted) -> None:
                id = cast(int, client.application_id)
                await client.http.bulk_upsert_global_commands(id, payload)

            try:
                await with_retries(replace)
            except FAILURES as error:
                log.warning("The slash commands could not be registered: %s", error)
                return
            self._registered = wanted

    async def is_ours(self, interaction: discord.Interaction) -> bool:
        """Every sharer gets each interaction, and only one may answer it."""
        us = self._context.listing
        if not us.is_shared:
            return True
        if interaction.message and (speaker := label_in(interaction.message.content)):
            return speaker == us.name
        with suppress(TimeoutError, StoreError):  # Discord gives three seconds to answer
            self._team = await asyncio.wait_for(self._directory.listings(), STORE_PATIENCE)
        team = self._team
        sharing = [bot for bot in team if bot.user_id == us.user_id]
        owner = command_owners(team).get(cast(dict[str, Any], interaction.data).get("name", ""))
        answerer = owner if owner in sharing else first_to_answer(sharing, us.user_id)
        return not answerer or answerer.name == us.name

    async def _wanted(self) -> list[Declaration]:
        self._team = await self._directory.listings()
        owner_of = command_owners(self._team)
        declared = await self._directory.declarations(self._context.listing.user_id)
        return [
            declaration
            for bot in sorted(declared)
            for declaration in declared[bot]
            if (owner := owner_of.get(declaration["name"])) and owner.name == bot
        ]
