"""What an agent can do in Discord outside any request."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord

from bots.api import FAILURES, Channel, permissions, with_retries
from bots.context import BotContext
from bots.hosting.polls import DiscordPolls
from bots.inbound import privacy, quotes
from bots.inbound.identities import asker_of
from bots.outages import named_failures
from bots.outbound.notices import post_notice
from bots.outbound.readable import readable_posts
from bots.outbound.sending import send
from bots.outbound.webhooks import room_for
from bots.runs.runner import Runner
from parley.agent import File, Notice, Quote, Reply
from parley.budget import Budget
from parley.errors import CallFailed
from parley.people import Asker, Place
from parley.store.runs import Run


class DiscordVenue:
    def __init__(self, context: BotContext, runner: Runner) -> None:
        self._context = context
        self._runner = runner
        self.servers = context.servers
        self.polls = DiscordPolls(context)

    async def say(
        self, place: Place, text: str, files: Sequence[File] = (), persona: str | None = None
    ) -> None:
        await self._context.client.wait_until_ready()
        try:
            channel = await self._context.channel(place.channel_id)
            reply, speaker = Reply(text, files=tuple(files)), self._context.speaker
            for post in await readable_posts(
                reply, permissions(channel), room_for(speaker, persona)
            ):
                nonce = secrets.token_hex(8)
                if persona:
                    await self._context.webhooks.speak(channel, post, persona, nonce)
                else:
                    await send(speaker, channel, post, nonce)
        except FAILURES as error:
            raise CallFailed(f"Discord did not take the message: {error}") from None

    async def budget(self, place: Place, person: Asker, seconds: float) -> Budget:
        context, agent = self._context, self._context.listing.name
        budget = await Budget.fresh(context.settings, context.store, person, place, seconds, agent)
        budget.on_trouble = context.alerts.report
        return budget

    async def hold(self, job: str, place: Place) -> bool:
        context = self._context
        await context.client.wait_until_ready()
        lease = f"{context.listing.name} {job} {place.server_id}"
        if not context.serves(place.server_id):
            return False
        return await context.store.directory.hold(lease, context.instance)

    async def member(self, place: Place, person_id: int) -> Asker | None:
        async with self._in(place) as channel:
            if isinstance(channel, discord.DMChannel):
                user = await with_retries(lambda: self._context.client.fetch_user(person_id))
                return asker_of(user, None)
            member = await privacy.member_in(channel, person_id)
            if member and privacy.may_post(channel, member):
                return asker_of(member, channel.permissions_for(member))
            return None

    async def notify(self, place: Place | None, notice: Notice) -> None:
        if not place:
            async with named_failures():
                open_dm = partial(self._context.client.create_dm, discord.Object(notice.person_id))
                place = Place(None, (await with_retries(open_dm)).id)
        async with self._in(place) as channel:
            await post_notice(self._context.speaker, channel, notice, pings=True)

    async def begin(self, place: Place, person: Asker, notice: Notice, text: str) -> None:
        """Once the run is claimed it is in the store, and is finished like any other."""
        context = self._context
        async with self._in(place) as channel:
            message = await post_notice(context.speaker, channel, notice, pings=False)
        run = Run.of_command(context.listing.name, message.id, person.id, place, text)
        await self._runner.take(message, run, person)

    async def read(self, place: Place, most: int, only_pins: bool = False) -> list[Quote]:
        if not self._context.settings.discord_message_content:
            raise CallFailed(f"Discord hides its messages from me. {quotes.HOW_TO_GIVE_THE_INTENT}")
        async with self._in(place) as channel:
            if not channel.guild or channel.guild.id != place.server_id:
                raise CallFailed("It is not a channel of this server.")
            if not permissions(channel).read_message_history:
                raise CallFailed("I lack the Read Message History permission there.")

            async def fetch() -> list[discord.Message]:
                if only_pins:
                    return [each async for each in channel.pins(limit=most)]
                return [each async for each in channel.history(limit=most) if _is_talk(each)]

            messages = await with_retries(fetch)
        return [quote for each in reversed(messages) if (quote := quotes.quote_of(each, 0))]

    async def may_repeat(self, channel_id: int, place: Place) -> bool:
        with suppress(CallFailed):
            async with self._in(place) as here:
                return privacy.may_repeat(await self._context.channel(channel_id), here)
        return False

    @asynccontextmanager
    async def _in(self, place: Place) -> AsyncIterator[Channel]:
        await self._context.client.wait_until_ready()
        async with named_failures():
            channel = await self._context.channel(place.channel_id)
            if not isinstance(channel, Channel):
                raise CallFailed("That kind of channel has no messages of its own.")
            yield channel


def _is_talk(message: discord.Message) -> bool:
    """A webhook counts as a person, since a server's rules are often posted through one."""
    is_by_a_bot = message.author.bot and (not message.webhook_id or message.interaction_metadata)
    is_to_a_bot = any(user.bot for user in message.mentions)
    return not (is_by_a_bot or is_to_a_bot or message.is_system())
