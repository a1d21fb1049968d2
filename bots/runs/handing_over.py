"""Gives a person's request to a teammate that Discord did not tell of it."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import cast

import discord

from bots.api import FAILURES, Channel
from bots.calls.peers import Peers
from bots.context import BotContext
from bots.inbound.addressing import Addressed
from bots.inbound.catch_up import CATCH_UP
from bots.inbound.identities import place_of
from bots.outages import outlasting_outages
from bots.outbound.rendering import Post
from bots.outbound.sending import send
from parley.store.directory import Listing
from parley.store.runs import NOBODY, Run
from react.tools import title

JUST_ASKED = timedelta(seconds=10)


class HandingOver:
    def __init__(self, context: BotContext, peers: Peers) -> None:
        self._context = context
        self._store = context.store
        self._peers = peers

    async def obstacle(self, agent: Listing, channel: Channel) -> str | None:
        """Why that agent cannot answer in the channel, for the person."""
        if agent.user_id == self._context.listing.user_id:
            absence = None if agent.online else "is offline"
        else:
            absence = (await self._peers.describe(agent, channel)).absence
        return absence and f"{title(agent.name)} {absence}."

    async def give(self, run: Run) -> None:
        """The run has no owner, so a process of its bot takes it up."""
        await outlasting_outages(lambda: self._store.runs.claim(run, NOBODY))

    async def see_to(self, message: discord.Message, addressed: Addressed) -> None:
        """For a message to the shared bot that is not for this agent. Every sharer calls this."""
        agent, channel = addressed.agent, cast(Channel, message.channel)
        if not agent:
            await self._tell(message, await self._directions())
        elif agent.user_id == self._context.listing.user_id:  # it gets the message from Discord
            if not agent.online:
                wait = f"It answers if it is back within {CATCH_UP // 60} minutes."
                await self._tell(message, f"{title(agent.name)} is offline. {wait}")
        elif isinstance(channel, discord.DMChannel):
            await self._tell(message, f"{title(agent.name)} has its own bot. Send that one a DM.")
        elif obstacle := await self.obstacle(replace(agent, online=True), channel):
            await self._tell(message, obstacle)
        else:
            asked = message.author.id, place_of(channel), addressed.question
            await self.give(Run.of_command(agent.name, message.id, *asked))
            if not agent.online:
                await self._tell(
                    message, f"{title(agent.name)} is offline. It answers when it is back."
                )

    async def _directions(self) -> str:
        names = sorted(bot.name for bot in await self._store.directory.listings() if bot.online)
        example = self._context.listing.name
        return (
            f'Begin with the name of an agent, as in "{example}: …". Here are: {", ".join(names)}.'
        )

    async def _tell(self, message: discord.Message, text: str) -> None:
        """One of the sharers says it. A process that is catching up on old messages does not."""
        is_recent = discord.utils.utcnow() - message.created_at < JUST_ASKED
        if is_recent and await self._store.servers.is_first_time(f"told of {message.id}"):
            speaker, channel = self._context.speaker, cast(Channel, message.channel)
            with suppress(*FAILURES):
                await send(speaker, channel, Post(text), secrets.token_hex(8), message.id)
