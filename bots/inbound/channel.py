"""Reads back in the channel for an agent. What it reads is in the journal until the run ends."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import discord

from bots.api import FAILURES, permissions, with_retries
from bots.context import BotContext
from bots.inbound import contents, privacy, quotes
from bots.job import Job
from bots.outbound.sending import channel_lock
from bots.outbound.splitting import shorten
from bots.speaker import Speaker
from parley.agent import Quote
from parley.errors import CallFailed
from react.tools import title

RECENT = 5  # messages
RECENT_AMONG = 20
MOST_MESSAGES = 1000
LONGEST_OWN = 80  # characters
HIDDEN = "Discord hides this channel's messages from me. Paste the ones that you mean."


class DiscordChannel:
    def __init__(
        self, context: BotContext, job: Job, is_allowed: bool, known: Collection[int]
    ) -> None:
        """`known` are the ids of the questions that the request's history has."""
        self._known = known
        self._context = context
        self._job = job
        self._is_allowed = is_allowed

    async def recent(self) -> list[Quote]:
        """The asker's conversation with this bot comes from the store, so it is left out here.

        Other people's are shown unless they have used /reset or /forget.
        """
        home, bot_id = self._job.thread.home, self._context.listing.user_id
        is_our_thread = isinstance(home, discord.Thread) and home.owner_id == bot_id
        if is_our_thread or not self._context.settings.discord_message_content:
            return []
        with suppress(CallFailed, *FAILURES):
            await self._check_allowed()
            messages = await self._messages(RECENT_AMONG, None)
            claimed = await self._context.store.runs.remembered_among(
                self._context.listing.name, [each.id for each in messages]
            )
            shown = [each for each in messages if self._is_background(each, claimed)]
            found = (quotes.quote_of(each, self._job.asker.id) for each in shown)
            return [_named(quote) for quote in found if quote][-RECENT:]
        return []

    async def read(self, most: int, since: datetime | None = None) -> list[Quote]:
        async def read() -> list[list[Any]]:
            await self._check_allowed()
            found = self._quotes(await self._messages(min(most, MOST_MESSAGES), since))
            return [
                [q.author, q.text, q.link, q.sent_at.isoformat(), q.is_askers, q.author_id]
                for q in found
            ]

        try:
            stored = await self._job.budget.journal.once("channel", read)
        except FAILURES:
            raise CallFailed("Discord did not give me this channel's messages.") from None
        return [
            Quote(author, text, link, datetime.fromisoformat(sent_at), (), *whose)
            for author, text, link, sent_at, *whose in stored
        ]

    def _is_background(self, message: discord.Message, claimed: Mapping[int, int | None]) -> bool:
        bot_id = self._context.listing.user_id
        question = quotes.replied_to(message) if message.author.id == bot_id else message.id
        if question and question in claimed:
            is_askers = claimed[question] == self._job.asker.id
            return bool(claimed[question]) and not is_askers and question not in self._known
        people = [message.author, *message.mentions]
        return bot_id not in (user.id for user in people) and not contents.call_id(message)

    async def _check_allowed(self) -> None:
        job, home = self._job, self._job.thread.home
        if not self._is_allowed:
            raise CallFailed("A moderator or my owner has turned off my reading of channels.")
        if not permissions(home).read_message_history:
            raise CallFailed("I lack the Read Message History permission here.")
        if not await privacy.may_read(home, job):
            raise CallFailed("You may not read this channel's earlier messages, so I do not.")
        if not self._context.settings.discord_message_content:
            raise CallFailed(await quotes.with_advice(HIDDEN, self._context, job.place.server_id))

    async def _messages(self, most: int, since: datetime | None) -> list[discord.Message]:
        async def fetch() -> list[discord.Message]:
            found = []
            async for message in self._job.thread.home.history(
                limit=most, before=self._job.message
            ):
                if since and message.created_at < since:
                    break
                found.append(message)
            return found

        with self._job.waits.aside_if_slow():
            async with channel_lock(self._job.thread.home, "read"):
                messages = await with_retries(fetch)
        return [each for each in reversed(messages) if not each.is_system()]

    def _quotes(self, messages: list[discord.Message]) -> list[Quote]:
        speaker = self._context.speaker
        found = ((each, quotes.quote_of(each, self._job.asker.id)) for each in messages)
        return [
            _opening(speaker, quote) if speaker.wrote(each) else _named(quote)
            for each, quote in found
            if quote
        ]


def _opening(speaker: Speaker, quote: Quote) -> Quote:
    """Given its own answers whole, a small model repeats them in place of a summary."""
    first_line = speaker.unlabelled(quote.text).partition("\n")[0]
    author = title(speaker.name) if speaker.is_shared else quote.author
    return replace(quote, author=author, text=shorten(first_line, LONGEST_OWN), files=())


def _named(quote: Quote) -> Quote:
    """Its files are named, and not read."""
    names = [f"(file: {file.name})" for file in quote.files]
    return replace(quote, text=" ".join([quote.text, *names]).strip(), files=())
