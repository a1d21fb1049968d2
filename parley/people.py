"""Who asked, and where."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Asker:
    id: int
    name: str
    agent: str | None = None  # its name in the roster, if it is one of the team
    is_moderator: bool = False
    role_ids: Sequence[int] = ()


@dataclass(frozen=True)
class Place:
    server_id: int | None  # None in a DM
    channel_id: int
    parent_id: int | None = None  # of a thread, whose own id is that of the message above it
    # None if the whole server can read along. Otherwise the DM, channel or private thread to which
    # what is said here must be kept.
    private_to: int | None = None

    @property
    def home_id(self) -> int:
        """The channel whose readers can read here: a public thread's parent, or else this one."""
        return self.private_to or self.parent_id or self.channel_id
