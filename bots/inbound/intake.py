"""Decides whether a message is a request to this bot, and which chain it belongs to."""

import time

import discord

from bots import mentions
from bots.context import BotContext
from bots.inbound import contents, posts
from bots.inbound.addressing import Addressed, addressed_in, command_owners, is_overheard, taken_by
from bots.inbound.catch_up import CATCH_UP
from bots.inbound.not_set_up import has_dead_mention, why_absent
from bots.speaker import label_in, without_label
from parley.agent import Agent
from parley.roster import Options
from parley.store.chains import Call
from parley.store.runs import Run, Sender

# An outside bot's requests share one chain, and so its limits, until it is quiet for this long.
OUTSIDER_PAUSE = 120


class Intake:
    def __init__(self, options: Options, context: BotContext, agent: Agent) -> None:
        self._agent = agent
        self._context = context
        self._speaker = context.speaker
        self._may_listen = agent.leads and context.settings.discord_message_content
        self._is_the_listener = False  # of two controllers, one listens
        self._listening: dict[int, float] = {}  # since when, by channel
        self._name = context.listing.name
        self._user_id = context.listing.user_id
        self._allowed_bots = {name.lower() for name in options.allow_bots}
        self._store = context.store
        self._reads_content = context.settings.discord_message_content

    async def refresh(self) -> None:
        """Reads again in which channels a message needs no mention."""
        if self._may_listen:
            owner = command_owners(await self._store.directory.listings()).get("config")
            self._is_the_listener = is_ours = not owner or owner.name == self._name
            self._listening = await self._store.servers.listening_channels() if is_ours else {}

    def may_concern_us(self, message: discord.Message) -> bool:
        """A quick filter that needs no store, since every message passes through it."""
        if message.is_system():
            return False
        if message.author.id == self._user_id:
            return self._speaker.is_shared and self._is_addressed_as_a_call(message)
        if any(user.id == self._user_id for user in message.mentions):
            return True
        if message.author.bot:
            return False
        return (
            isinstance(message.channel, discord.DMChannel)
            or self._user_id in _bot_roles(message).values()
            or self._in_our_thread(message)
            or self._is_overheard(message)
            or self._is_watched(message)
            or (self._is_the_listener and has_dead_mention(message))
        )

    async def admit(self, message: discord.Message) -> Run | Addressed | None:
        """Gives `Addressed` for a person's message to the shared bot that is for another agent."""
        if not message.author.bot:
            return await self._from_person(message)
        if call_id := contents.call_id(message):
            call = await self._store.chains.find_call(call_id)
            if call and self._is_that_call(message, call):
                return self._run(message, "teammate", call.chain_id, call.depth)
        return await self._from_outsider(message)

    def _is_addressed_as_a_call(self, message: discord.Message) -> bool:
        return f"{without_label(message.content)} ".startswith(self._speaker.address)

    def _is_that_call(self, message: discord.Message, call: Call) -> bool:
        if (call.caller_id, call.callee_id) != (message.author.id, self._user_id):
            return False
        has_right_label = label_in(message.content) in (None, call.caller)
        is_for_us = call.callee == self._name and self._is_addressed_as_a_call(message)
        return has_right_label and is_for_us

    async def _from_person(self, message: discord.Message) -> Run | Addressed | None:
        if self._is_overheard(message) or self._is_watched(message):
            return self._run(message, "person")
        if self._is_the_listener and has_dead_mention(message) and not self._in_our_thread(message):
            is_for_one_not_set_up = await why_absent(message.content, self._context)
            return self._run(message, "person") if is_for_one_not_set_up else None
        if posts.is_post(message):  # in a channel that turns out not to be watched
            return None
        if not (isinstance(message.channel, discord.DMChannel) or await self._is_to_us(message)):
            return None
        return await self._routed(message, self._run(message, "person"))

    async def _routed(self, message: discord.Message, ours: Run) -> Run | Addressed | None:
        """For a message to this bot's identity, which other agents may share."""
        if not self._speaker.is_shared:
            return ours
        team = await self._store.directory.listings()
        if taker := await taken_by(message.id, team, self._context):
            return ours if taker == self._name else None
        addressed = await addressed_in(message, team, self._context)
        return ours if addressed.agent and addressed.agent.name == self._name else addressed

    async def _is_to_us(self, message: discord.Message) -> bool:
        """Whether it speaks to this bot's identity, and not just of it."""
        target = message.reference and message.reference.resolved
        is_about_a_call = isinstance(target, discord.Message) and contents.call_id(target)
        if posts.is_call_for_people(target) and not message.raw_mentions:
            return False  # a helper is answering that call
        if is_about_a_call and not message.raw_mentions and not mentions.is_stop(message.content):
            return False  # it looks like a result, and a result is never a request
        # A bot that is down for the moment will answer when it is back.
        listings = await self._store.directory.listings()
        team = {self._user_id, *(b.user_id for b in listings if b.seen_at > time.time() - CATCH_UP)}
        bots = {user.id: user.id for user in message.mentions if user.id in team}
        bots |= {role: bot for role, bot in _bot_roles(message).items() if bot in team}
        answered = getattr(target, "author", None)
        addressed = mentions.addressees(message.content, bots, answered and answered.id)
        # With no mention in the text, either Discord hid the text or this is a follow-up in our
        # thread.
        addressed = addressed or set(bots)
        return not addressed or self._user_id in (bots[id] for id in addressed)

    async def _from_outsider(self, message: discord.Message) -> Run | None:
        author = message.author
        if message.webhook_id or not self._allowed_bots & {author.name.lower(), str(author.id)}:
            return None
        if self._user_id not in message.raw_mentions:
            return None  # a reply that merely pings us is a result, and never a new request
        if author.id == self._user_id:
            return None
        earlier = await self._store.runs.latest_chain(self._name, author.id, OUTSIDER_PAUSE)
        run = await self._routed(message, self._run(message, "outsider", earlier))
        return run if isinstance(run, Run) else None

    def _in_our_thread(self, message: discord.Message) -> bool:
        thread = message.channel
        if not isinstance(thread, discord.Thread) or thread.parent_id in self._agent.watched:
            return False  # under a post, a thread of ours is one to which we called people
        return thread.owner_id == self._user_id and self._reads_content and not message.mentions

    def _is_watched(self, message: discord.Message) -> bool:
        watched = self._agent.watched if self._reads_content else {}
        return posts.is_watched(message, watched) and posts.is_post(message)

    def _is_overheard(self, message: discord.Message) -> bool:
        return is_overheard(message, self._listening.get(message.channel.id))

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
