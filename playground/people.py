"""A person's actions, with what Discord's own app does to them, such as resolving mentions."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playground import polls
from playground.drafts import LONGEST_CONTENT, Draft, Reference, length
from playground.errors import invalid
from playground.forums import NewPost, checked_tags, start_post
from playground.guild import Guild
from playground.interactions import Interactions
from playground.messages import Messages, Upload
from playground.records import Channel, Flag, Interaction, Message, User

# Seconds to wait for a response that the bot has promised, and for one that may never come.
DEFERRED_TIMEOUT, OPTIONAL_TIMEOUT = 60, 0.3


@dataclass(frozen=True)
class Person:
    guild: Guild
    messages: Messages
    interactions: Interactions
    user: User

    def say(
        self,
        channel: Channel,
        text: str,
        reply_to: int | None = None,
        uploads: Sequence[Upload] = (),
        voice: bool = False,
    ) -> Message:
        """A typed @Name becomes a mention, and a text that is too long becomes message.txt."""
        content = self._with_mentions(text)
        if length(content) > LONGEST_CONTENT:
            uploads = [("message.txt", content.encode()), *uploads]
            content = " ".join(list(dict.fromkeys(re.findall(r"<@\d{1,20}>", content)))[:20])
        reference = Reference(message_id=reply_to) if reply_to else None
        draft = Draft(content=content, message_reference=reference, flags=Flag.VOICE * voice)
        return self.messages.post(self.user, channel, draft, uploads)

    def post(self, forum: Channel, title: str, text: str, tags: Sequence[int] = ()) -> Message:
        """Gives the post's first message, whose id its thread has too."""
        draft = Draft(content=self._with_mentions(text))
        post = NewPost(name=title.strip(), message=draft, applied_tags=list(tags))
        return start_post(self.guild, self.messages, self.user, forum, post)

    def tag(self, post: Channel, tags: Sequence[int]) -> None:
        post.applied_tags = checked_tags(self.guild, self.user, post, tags)
        self.guild.unarchive(post)
        self.guild.update_channel(post)

    def edit(self, message: Message, text: str) -> Message:
        channel = self.guild.channels[message.channel_id]
        draft = Draft(content=self._with_mentions(text))
        self.guild.unarchive(channel)
        return self.messages.edit(self.user, channel, message.id, draft)

    def react(self, message: Message, emoji: str, add: bool = True) -> None:
        channel = self.guild.channels[message.channel_id]
        self.guild.unarchive(channel)
        self.messages.react(self.user, channel, message.id, emoji, add)

    def pin(self, message: Message, is_pinned: bool = True) -> None:
        channel = self.guild.channels[message.channel_id]
        self.guild.unarchive(channel)
        self.messages.pin(self.user, channel, message.id, is_pinned)

    def vote(self, message: Message, *answer_ids: int) -> None:
        polls.vote(self.guild, self.user, message, answer_ids)

    def forward(self, message: Message, to: Channel) -> Message:
        return self.messages.forward(self.user, message, to)

    async def menu(self, message: Message, name: str) -> list[Message]:
        """Uses a command in the message's Apps menu. Gives the responses as `command` does."""
        channel = self.guild.channels[message.channel_id]
        used = self.interactions.message_command(self.user, channel, message.id, name)
        return await self._responses(used)

    async def command(self, channel: Channel, name: str, /, **arguments: Any) -> list[Message]:
        """Uses a slash command. Gives the bot's responses, in a list that later ones also join."""
        return await self._responses(self.interactions.command(self.user, channel, name, arguments))

    async def click(self, message: Message, label: str) -> list[Message]:
        """Gives the bot's responses as `command` does. A bot may take a click and say nothing."""
        channel = self.guild.channels[message.channel_id]
        for button in message.buttons:
            if button.get("label") == label:
                id = button.get("custom_id", "")
                click = self.interactions.click(self.user, channel, message.id, id)
                return await self._responses(click)
        raise invalid(f"the message has no button {label}")

    async def submit(self, /, **values: str) -> list[Message]:
        """Sends the form that a bot has opened, with these changes. Gives the bot's responses."""
        return await self._responses(self.interactions.submit(self.user, values))

    def _with_mentions(self, text: str) -> str:
        def mention(typed: re.Match[str]) -> str:
            name = (typed[1] or "").lower()
            named = (user for user in self.guild.members() if user.name.lower() == name)
            return next((f"<@{user.id}>" for user in named), typed[0])

        return re.sub(r"`[^`]*`|(?<![\w<])@(\w(?:[\w-]*\w)?)", mention, text)

    async def _responses(self, interaction: Interaction) -> list[Message]:
        await self.interactions.acknowledgement(interaction)
        is_promised = interaction.original is not interaction.clicked
        with suppress(TimeoutError):
            timeout = DEFERRED_TIMEOUT if is_promised else OPTIONAL_TIMEOUT
            await asyncio.wait_for(interaction.answered.wait(), timeout)
        return interaction.responses
