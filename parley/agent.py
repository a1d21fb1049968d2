"""The Agent contract. An agent cannot tell whether Discord or a unit test is behind a request."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

from parley.budget import Budget
from parley.roster import Entry
from parley.settings import Settings

Status = Literal["answered", "gave_up", "stopped", "failed"]


@dataclass(frozen=True)
class File:
    """A file that an agent sends."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Attachment:
    """A file that an agent was sent. Nothing is downloaded until it is read."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True)
class Asker:
    id: int
    name: str


@dataclass(frozen=True)
class Place:
    server_id: int | None  # None in a DM
    channel_id: int


@dataclass(frozen=True)
class Peer:
    """Another agent of the team, as seen from where the request was made."""

    name: str
    kind: str
    description: str
    absence: str | None = None  # why it cannot be asked, such as "is offline"
    example: str = ""


@dataclass(frozen=True)
class Exchange:
    """An earlier question of the same conversation, and its answer."""

    question: str
    answer: str
    transcript: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Result:
    """What another agent replied to a call."""

    text: str
    files: Sequence[Attachment] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    status: Status = "answered"
    files: Sequence[File] = ()
    transcript: Mapping[str, Any] | None = None


class Chat(Protocol):
    """What an agent can do while it works on a request."""

    async def peers(self) -> list[Peer]: ...

    async def ask(self, agent: str, text: str, thought: str = "") -> Result:
        """Calls another agent and waits for its result. Raises CallFailed or LimitReached."""

    async def say(self, text: str, files: Sequence[File] = ()) -> None:
        """Posts something on the way to the reply."""


@dataclass(frozen=True)
class Request:
    text: str
    asker: Asker
    place: Place
    chat: Chat
    budget: Budget
    history: Sequence[Exchange] = ()
    files: Sequence[Attachment] = ()


class Agent(ABC):
    example: ClassVar[str] = ""  # a request to suggest to someone who sends a bare mention
    default_time_limit: ClassVar[float] = 120  # seconds for one request

    def __init__(self, entry: Entry, settings: Settings) -> None:
        self.name = entry.name
        self.description = entry.description
        self.time_limit = entry.options.time_limit or self.default_time_limit

    @abstractmethod
    async def respond(self, request: Request) -> Reply: ...

    async def background(self) -> None:  # noqa: B027
        """Runs from log-in, and is cancelled at shutdown."""

    async def close(self) -> None:  # noqa: B027
        """Releases connections and processes at shutdown."""
