"""Who speaks. Agents that share a Discord identity begin each of their messages with a label.

Code writes the label before any other text, so in the shared bot's own messages it can be trusted.
In anyone else's it means nothing.
"""

import re
from dataclasses import dataclass

import discord

from parley.store.directory import Listing
from react.tools import title

_LABEL = re.compile(r"\*\*\[([\w-]{1,32})\]\*\*(?:\n|$)")


@dataclass(frozen=True)
class Speaker:
    name: str
    user_id: int
    is_shared: bool = False

    @classmethod
    def of(cls, listing: Listing) -> "Speaker":
        return cls(listing.name, listing.user_id, listing.is_shared)

    @property
    def label(self) -> str:
        return f"**[{title(self.name)}]**\n" if self.is_shared else ""

    @property
    def address(self) -> str:
        """What a person would type before a question for this agent."""
        return f"<@{self.user_id}> {self.name}: " if self.is_shared else f"<@{self.user_id}> "

    def wrote(self, message: discord.Message) -> bool:
        is_this_bot = message.author.id == self.user_id
        return is_this_bot and (not self.is_shared or label_in(message.content) == self.name)

    def unlabelled(self, content: str) -> str:
        return without_label(content) if self.is_shared else content


def label_in(content: str) -> str | None:
    """The name of the agent that a message's label gives."""
    found = _LABEL.match(content)
    return found[1].lower() if found else None


def without_label(content: str) -> str:
    found = _LABEL.match(content)
    return content[found.end() :] if found else content
