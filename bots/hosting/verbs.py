"""One request's verbs for polls, events and pins. Each outcome goes in its journal.

After a restart, what may have been done is looked for before any permission is checked, so that a
thing that exists is never reported as refused.
"""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import discord
from pydantic import TypeAdapter

from bots.api import FAILURES, Outage, ServerChannel, is_outage, with_retries
from bots.context import BotContext
from bots.hosting import events, polls, rights
from bots.inbound import privacy, quotes
from bots.inbound.pointing import LINK
from bots.job import Job
from bots.outages import refusal_of
from bots.outbound.sending import send
from parley.errors import CallFailed
from parley.hosting import Event, MessageRef, Poll, Scheduled, Tally

T = TypeVar("T")

# One answer for every cause, so that nobody learns whether a hidden message exists.
OUT_OF_REACH = (
    "That message is deleted, or you or I may not read it, or its channel is more private than "
    "this one."
)


class DiscordHosting:
    def __init__(self, context: BotContext, job: Job, server: discord.Guild) -> None:
        self._context = context
        self._job = job
        self._server = server
        self._chain = job.budget.chain
        self._person_id = self._chain.person.id
        self._reason = f"For {self._chain.person.name} ({self._person_id})"  # in the audit log

    async def pointed_at(self) -> MessageRef | None:
        async def look() -> MessageRef | None:
            asked = await self._persons_message()
            links = {*LINK.findall(self._job.question)} or {*LINK.findall(asked.content)}
            if len(links) > 1:
                raise CallFailed("Link one message at a time.")
            if links:
                return MessageRef(self._server.id, *map(int, links.pop()))
            id = quotes.replied_to(asked)
            return MessageRef(self._server.id, asked.channel.id, id) if id else None

        return await self._once("pointed at", MessageRef | None, look)

    async def check_polls(self, channel_id: int, count: int) -> None:
        await self._once("check polls", None, lambda: self._check_polls(channel_id, count))

    async def post_poll(self, channel_id: int, poll: Poll) -> MessageRef:
        job, post = self._job, polls.post_of(poll)
        nonce = job.posts.new_id("poll")

        async def work() -> int:
            channel = await self._channel(channel_id)
            if job.is_resumed and (found := await job.posts.find(channel, post)):
                return found
            await self._check_polls(channel_id, 1)
            if poll.closes_at <= time.time():
                raise CallFailed("The time for voting has passed meanwhile.")
            return (await send(self._context.speaker, channel, post, nonce)).id

        return MessageRef(self._server.id, channel_id, await self._once("poll", int, work))

    async def tally(self, message: MessageRef) -> Tally | None:
        async def count() -> Tally | None:
            found = await self._readable(message)
            if found.poll:
                return polls.tally_of(found.poll)
            if not (found.author.bot or self._context.settings.discord_message_content):
                hidden = "Discord hides people's own polls from me."
                raise CallFailed(await quotes.with_advice(hidden, self._context, self._server.id))
            return None

        return await self._once("tally", Tally | None, count)

    async def check_event(self, location: str) -> int | None:
        async def check() -> int | None:
            member = await rights.member_of(self._server, self._person_id)
            name = location.removeprefix("#").casefold()
            named = [c for c in self._server.voice_channels if c.name.casefold() == name]
            seen = [each for each in named if each.permissions_for(member).view_channel]
            if len(seen) > 1:
                raise CallFailed("Several voice channels have that name.")
            await rights.check_event(self._server, seen[0] if seen else None, self._person_id)
            return seen[0].id if seen else None

        return await self._once("check event", int | None, check)

    async def create_event(self, event: Event) -> str:
        async def attempt() -> str:
            server, voice = self._server, None
            if link := await events.find(server, event, self._job.message.id):
                return link
            if event.voice_channel_id:
                voice = discord.utils.get(server.voice_channels, id=event.voice_channel_id)
            if event.voice_channel_id and not voice:
                raise CallFailed("That voice channel is deleted.")
            await rights.check_event(server, voice, self._person_id)
            if event.starts_at <= time.time():
                raise CallFailed("Its start has passed meanwhile.")
            return await events.create(self._context.client, server, event, self._reason)

        return await self._once("event", str, lambda: with_retries(attempt))

    async def events(self) -> list[Scheduled]:
        async def read() -> list[Scheduled]:
            found = await with_retries(lambda: events.upcoming(self._server))
            return [events.described(each) for each in found if await self._may_name(each)]

        return await self._once("events", list[Scheduled], read)

    async def check_pin(self, message: MessageRef) -> tuple[str, bool]:
        async def check() -> tuple[str, bool]:
            found = await self._readable(message)
            await rights.check_pin(await self._channel(message.channel_id), self._person_id)
            return found.author.display_name, found.pinned

        return await self._once("check pin", tuple[str, bool], check)

    async def pin(self, message: MessageRef, is_pinned: bool) -> None:
        async def work() -> None:
            if (found := await self._readable(message)).pinned != is_pinned:
                await rights.check_pin(await self._channel(message.channel_id), self._person_id)
                change = found.pin if is_pinned else found.unpin
                await with_retries(lambda: change(reason=self._reason))

        await self._once("pin", None, work)

    async def _check_polls(self, channel_id: int, count: int) -> None:
        is_extra = count > 1 or channel_id != self._chain.channel_id
        await rights.check_polls(await self._channel(channel_id), self._person_id, is_extra)

    async def _persons_message(self) -> discord.Message:
        """Discord may hide its text from this bot, but never what it replies to."""
        if not self._job.run.depth:
            return self._job.message
        question_id = int(self._chain.id.split()[-1])
        return await self._context.message(self._chain.channel_id, question_id)

    async def _channel(self, id: int) -> ServerChannel:
        channel = await self._context.channel(id)
        if not isinstance(channel, ServerChannel) or channel.guild.id != self._server.id:
            raise CallFailed("That is not a channel of this server.")
        return channel

    async def _readable(self, message: MessageRef) -> discord.Message:
        with suppress(discord.NotFound, discord.Forbidden, CallFailed):
            if await self._may_quote(await self._channel(message.channel_id)):
                return await self._context.message(message.channel_id, message.id)
        raise CallFailed(OUT_OF_REACH)

    async def _may_name(self, event: discord.ScheduledEvent) -> bool:
        """An event in a voice channel is as private as that channel."""
        return await self._may_quote(event.channel) if event.channel else not event.channel_id

    async def _may_quote(self, channel: ServerChannel) -> bool:
        is_fit = privacy.may_repeat(channel, self._job.thread.home)
        return is_fit and await privacy.may_read(channel, self._job)

    async def _once(self, name: str, gives: Any, work: Callable[[], Awaitable[T]]) -> T:
        """A refusal is recorded too. An outage is not: it puts the run off."""
        adapter: TypeAdapter[T] = TypeAdapter(gives)

        async def outcome() -> dict[str, Any]:
            try:
                return {"value": adapter.dump_python(await work(), mode="json")}
            except CallFailed as refusal:
                return {"refusal": str(refusal)}
            except FAILURES as failure:
                if is_outage(failure):
                    raise Outage(str(failure)) from None
                return {"refusal": refusal_of(failure)}

        with self._job.waits.aside_if_slow():
            recorded = await self._job.budget.journal.once(f"hosting {name}", outcome)
        if "refusal" in recorded:
            raise CallFailed(recorded["refusal"])
        return adapter.validate_python(recorded["value"])
