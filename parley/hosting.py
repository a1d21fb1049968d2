"""The part of the Agent contract for Discord's polls, scheduled events and pins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class MessageRef:
    server_id: int
    channel_id: int
    id: int

    @property
    def link(self) -> str:
        return f"https://discord.com/channels/{self.server_id}/{self.channel_id}/{self.id}"


@dataclass(frozen=True)
class Poll:
    caption: str  # the text of its message
    question: str
    answers: Sequence[str]
    hours: int
    closes_at: float  # after which it is not worth posting. Discord counts only the hours
    is_multiple: bool = False


@dataclass(frozen=True)
class Tally:
    """The votes in a poll."""

    question: str
    answers: Sequence[str]
    counts: Sequence[int]
    closes_at: float
    is_final: bool  # Discord's exact count comes a moment after the poll closes


@dataclass(frozen=True)
class Event:
    name: str
    starts_at: float
    ends_at: float | None
    location: str
    voice_channel_id: int | None = None  # in place of the location
    description: str = ""


@dataclass(frozen=True)
class Scheduled:
    """An event that Discord has."""

    event: Event
    link: str
    interested: int  # people


class Hosting(Protocol):
    """What an agent can do in a server for the person whose request it is.

    Every verb raises CallFailed unless both that person and this bot may do it at that moment. The
    `check` verbs raise the same and do nothing, so that nobody is asked to confirm in vain. A
    restart repeats no verb.
    """

    async def pointed_at(self) -> MessageRef | None:
        """What the person replied to or linked, even if another agent passes their request on."""

    async def check_polls(self, channel_id: int, count: int) -> None: ...

    async def post_poll(self, channel_id: int, poll: Poll) -> MessageRef: ...

    async def tally(self, message: MessageRef) -> Tally | None:
        """None if the message has no poll."""

    async def check_event(self, location: str) -> int | None:
        """Gives the id of the voice channel that the location names, if it names one."""

    async def create_event(self, event: Event) -> str:
        """Gives its link."""

    async def events(self) -> list[Scheduled]:
        """Those that are not over and that everyone here may know of, the earliest first."""

    async def check_pin(self, message: MessageRef) -> tuple[str, bool]:
        """Gives the name of its author, and whether it is pinned."""

    async def pin(self, message: MessageRef, is_pinned: bool) -> None: ...


class OwnPolls(Protocol):
    """This bot's polls, outside any request. The verbs raise CallFailed or Outage."""

    async def end(self, message: MessageRef) -> Tally:
        """Closes the poll if it is still open."""

    async def voters(self, message: MessageRef, answer: int) -> dict[int, str]:
        """The names of those who chose the answer with that index, by their ids."""
