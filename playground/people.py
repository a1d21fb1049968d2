"""A person at Discord's own app, which does a little for them before it posts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from playground.drafts import LONGEST_CONTENT, Draft, Reference, length
from playground.guild import Guild
from playground.messages import Messages, Upload
from playground.records import Channel, Message, User


@dataclass(frozen=True)
class Person:
    guild: Guild
    messages: Messages
    user: User

    def say(
        self,
        channel: Channel,
        text: str,
        reply_to: int | None = None,
        uploads: Sequence[Upload] = (),
    ) -> Message:
        """A typed @Name becomes a mention, and a text that is too long becomes message.txt."""
        content = self._with_mentions(text)
        if length(content) > LONGEST_CONTENT:
            uploads = [("message.txt", content.encode()), *uploads]
            content = " ".join(list(dict.fromkeys(re.findall(r"<@\d{1,20}>", content)))[:20])
        reference = Reference(message_id=reply_to) if reply_to else None
        draft = Draft(content=content, message_reference=reference)
        return self.messages.post(self.user, channel, draft, uploads)

    def edit(self, message: Message, text: str) -> Message:
        channel = self.guild.channels[message.channel_id]
        draft = Draft(content=self._with_mentions(text))
        return self.messages.edit(self.user, channel, message.id, draft)

    def _with_mentions(self, text: str) -> str:
        def mention(typed: re.Match[str]) -> str:
            name = (typed[1] or "").lower()
            named = (user for user in self.guild.users.values() if user.name.lower() == name)
            return next((f"<@{user.id}>" for user in named), typed[0])

        return re.sub(r"`[^`]*`|(?<![\w<])@(\w(?:[\w-]*\w)?)", mention, text)
