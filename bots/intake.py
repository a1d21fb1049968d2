"""Decides whether a message is a request to this bot, and which chain it belongs to."""

from dataclasses import dataclass
from typing import Literal

import discord

from bots import mentions, reading
from parley.roster import Entry
from parley.store import Store
from parley.store.runs import Run

# An outside bot's requests share one chain, and so its limits, until it is quiet for this long.
OUTSIDER_PAUSE = 120


@dataclass(frozen=True)
class Job:
    message: discord.Message
    run: Run
    sender: Literal["person", "teammate", "outsider"]
    addressed: frozenset[int] = frozenset()  # the mentions that only say who is being asked


class Intake:
    def __init__(self, entry: Entry, user_id: int, store: Store, reads_content: bool) -> None:
        self._name = entry.name
        self._allowed_bots = {name.lower() for name in entry.options.allow_bots}
        self._user_id = user_id
        self._store = store
        self._reads_content = reads_content

    def may_concern_us(self, message: discord.Message) -> bool:
        """A first look that costs nothing, since every message in the server comes by."""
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

    async def admit(self, message: discord.Message) -> Job | None:
        if not message.author.bot:
            return await self._from_person(message)
        if call_id := reading.call_id(message):
            call = await self._store.chains.find_call(call_id)
            if call and (call.caller_id, call.callee_id) == (message.author.id, self._user_id):
                return Job(message, self._run(message, call.chain_id, call.depth), "teammate")
        return await self._from_outsider(message)

    async def _from_person(self, message: discord.Message) -> Job | None:
        run = self._run(message, f"{self._name} {message.id}")
        if isinstance(message.channel, discord.DMChannel):
            return Job(message, run, "person", frozenset([self._user_id]))
        listings = await self._store.directory.listings()
        team = {self._user_id, *(listing.user_id for listing in listings if listing.online)}
        bots = {user.id: user.id for user in message.mentions if user.id in team}
        bots |= {role: bot for role, bot in _bot_roles(message).items() if bot in team}
        replied_to = getattr(message.reference and message.reference.resolved, "author", None)
        addressed = mentions.addressees(message.content, bots, replied_to and replied_to.id)
        # With no mention in sight, the text is hidden from us, or is a follow-up in our thread.
        addressed = addressed or set(bots)
        if addressed and self._user_id not in (bots[id] for id in addressed):
            return None
        return Job(message, run, "person", frozenset([self._user_id, *addressed]))

    async def _from_outsider(self, message: discord.Message) -> Job | None:
        author = message.author
        if message.webhook_id or not self._allowed_bots & {author.name.lower(), str(author.id)}:
            return None
        if self._user_id not in message.raw_mentions:
            return None  # a reply that merely pings us is a result, and never a new request
        earlier = await self._store.runs.latest_chain(self._name, author.id, OUTSIDER_PAUSE)
        run = self._run(message, earlier or f"{self._name} {message.id}")
        return Job(message, run, "outsider", frozenset([self._user_id]))

    def _in_our_thread(self, message: discord.Message) -> bool:
        thread = message.channel
        ours = isinstance(thread, discord.Thread) and thread.owner_id == self._user_id
        return ours and self._reads_content and not message.mentions

    def _run(self, message: discord.Message, chain_id: str, depth: int = 0) -> Run:
        return Run(
            bot=self._name,
            message_id=message.id,
            chain_id=chain_id,
            depth=depth,
            author_id=message.author.id,
            server_id=message.guild.id if message.guild else None,
            channel_id=message.channel.id,
        )


def _bot_roles(message: discord.Message) -> dict[int, int]:
    """People often pick a bot's own role from the mention list. These are those roles' bots."""
    return {r.id: r.tags.bot_id for r in message.role_mentions if r.tags and r.tags.bot_id}
