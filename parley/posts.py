"""Posts that ask for help, as an agent's command can act on them.

In a forum a post is a thread. In a text channel it is a message, which may have a thread under it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from parley.quotes import Quote


@dataclass(frozen=True)
class HelpPost:
    asker_id: int
    question: str  # its title, if it has one, and its text
    replies: Sequence[Quote]  # the latest by people, the oldest first
    is_locked: bool  # by a moderator


class Posts(Protocol):
    """Of the server in which the command was used. Each method raises CallFailed or Outage."""

    async def check(self, channel_id: int, role_id: int, tag: str) -> int:
        """Refuses unless the bot can do all of the below there. Gives a forum's tag's id, or 0."""

    async def read(self, channel_id: int, post_id: int) -> HelpPost: ...

    async def mark_solved(self, channel_id: int, post_id: int, tag_id: int) -> None:
        """With that tag, or in a text channel with a tick."""

    async def call_role(
        self, channel_id: int, post_id: int, role_id: int, text: str, maybe_sent: bool
    ) -> None:
        """Pings the role in the post's thread. With `maybe_sent`, it first looks for a ping."""
