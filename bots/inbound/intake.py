"""Decides whether a message is a request to this bot, and which chain it belongs to."""

import time

import discord

from bots import mentions
from bots.context import BotContext
from bots.inbound import contents
from bots.inbound.catch_up import CATCH_UP
from parley.roster import Options
from parley.store.runs import Run, Sender

# An outside bot's requests share one chain, and so its limits, until it is quiet for this long.
OUTSIDER_PAUSE = 120


class Intake:
    def __init__(self, options: Options, context: BotContext) -> None:
        self._name = context.listing.name
        self._user_id = context.listing.user_id
        self._allowed_bots = {name.lower() for name in options.allow_bots}
        self._store = context.store
        self._reads_content = context.settings.discord_message_content

    def may_concern_us(self, message: discord.Message) -> bool:
        """A quick filter that needs no store, since every message passes through it."""
        if message.author.id == self._user_id or message.is_system():
            return False
        if any(user.id == self._user_id for user in message.mentions):
            return True
        if message.author.bot:
            return False
        return (
            isinstance(message.channel, discord.DMChannel)
            or self._user_id in _bot_roles(message).values()
            or self._in_our_thread(message)
        )

    async def admit(self, message: discord.Message) -> Run | None:
        if not message.author.bot:
            return await self._from_person(message)
        if call_id := contents.call_id(message):
            call = await self._store.chains.find_call(call_id)
            if call and (call.caller_id, call.callee_id) == (message.author.id, self._user_id):
                return self._run(message, "teammate", call.chain_id, call.depth)
        return await self._from_outsider(message)

    async def _from_person(self, message: discord.Message) -> Run | None:
        if isinstance(message.channel, discord.DMChannel):
            return self._run(message, "person")
        target = message.reference and message.reference.resolved
        is_about_a_call = isinstance(target, discord.Message) and contents.call_id(target)
        if is_about_a_call and not message.raw_mentions and not mentions.is_stop(message.content):
            return None  # it looks like a result, and a result is never a request
        # A bot that is down for the moment will answer when it is back.
        listings = await self._store.directory.listings()
        team = {self._user_id, *(b.user_id for b in listings if b.seen_at > time.time() - CATCH_UP)}
        bots = {user.id: user.id for user in message.mentions if user.id in team}
        bots |= {role: bot for role, bot in _bot_roles(message).items() if bot in team}
        replied_to = getattr(target, "author", None)
        addressed = mentions.addressees(message.content, bots, replied_to and replied_to.id)
        # With no mention in the text, either Discord hid the text or this is a follow-up in our
        # thread.
        addressed = addressed or set(bots)
        if addressed and self._user_id not in (bots[id] for id in addressed):
            return None
        return self._run(message, "person")

    async def _from_outsider(self, message: discord.Message) -> Run | None:
        author = message.author
        if message.webhook_id or not self._allowed_bots & {author.name.lower(), str(author.id)}:
            return None
        if self._user_id not in message.raw_mentions:
            return None  # a reply that merely pings us is a result, and never a new request
        earlier = await self._store.runs.latest_chain(self._name, author.id, OUTSIDER_PAUSE)
        return self._run(message, "outsider", earlier)

    def _in_our_thread(self, message: discord.Message) -> bool:
        thread = message.channel
        ours = isinstance(thread, discord.Thread) and thread.owner_id == self._user_id
        return ours and self._reads_content and not message.mentions

    def _run(
        self, message: discord.Message, sender: Sender, chain_id: str | None = None, depth: int = 0
    ) -> Run:
        return Run(
            bot=self._name,
            message_id=message.id,
            chain_id=chain_id or f"{self._name} {message.id}",
            depth=depth,
            sender=sender,
            author_id=message.author.id,
            server_id=message.guild.id if message.guild else None,
            channel_id=message.channel.id,
        )


def _bot_roles(message: discord.Message) -> dict[int, int]:
    """Each mentioned bot role, with its bot. People often pick the role in place of the bot."""
    return {r.id: r.tags.bot_id for r in message.role_mentions if r.tags and r.tags.bot_id}
