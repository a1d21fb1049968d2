"""The Agent contract. An agent cannot tell whether Discord or a unit test is behind a request."""

import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Protocol

from parley.budget import Budget
from parley.commands import Command
from parley.examples import Example
from parley.hosting import Hosting, OwnPolls
from parley.people import Asker, Place
from parley.quotes import Attachment, Quote
from parley.replies import Button, File, Reply, Status
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store
from parley.store.journal import Journal

__all__ = [
    "Agent",
    "Attachment",
    "Button",
    "Channel",
    "Channels",
    "Chat",
    "Example",
    "Exchange",
    "File",
    "Notice",
    "Peer",
    "Quote",
    "Reply",
    "Request",
    "Result",
    "Servers",
    "Status",
    "Venue",
]

SMALL_PRINT = re.compile(r"^-# .*", re.MULTILINE)  # a line of a reply, such as a receipt


@dataclass(frozen=True)
class Peer:
    """Another agent of the team, as seen from where the request was made."""

    name: str
    kind: str
    description: str
    absence: str | None = None  # why it cannot be asked, such as "is offline"
    example: str = ""
    examples: Sequence[Example] = field(default=(), compare=False)
    aliases: Sequence[str] = field(default=(), compare=False)
    is_for_moderators: bool = False  # whether it is offered here only because a moderator asks


@dataclass(frozen=True)
class Exchange:
    """An earlier question of the same conversation, and its answer."""

    question: str
    answer: str
    transcript: Mapping[str, Any] | None = None
    agent: str | None = None  # who answered, if it was another agent
    quoted: Sequence[Quote] = ()  # what the question pointed at. Only the last exchange has it


@dataclass(frozen=True)
class Result:
    """What another agent replied to a call."""

    text: str
    files: Sequence[Attachment] = ()
    receipts: Sequence[str] = ()
    is_faulty: bool = False  # whether the text is an error that a corrected call can avoid


class Chat(Protocol):
    """What an agent can do while it works on a request. A restart repeats none of it."""

    async def peers(self) -> list[Peer]: ...

    async def ask(
        self, agent: str, text: str, thought: str = "", files: Sequence[File] = ()
    ) -> Result:
        """Calls another agent and waits for its result. Raises CallFailed or LimitReached."""

    async def say(self, text: str, files: Sequence[File] = (), persona: str | None = None) -> None:
        """Posts something on the way to the reply, under a persona's name if one is given."""

    async def choose(
        self, question: str, options: Sequence[str], seconds: float = 600, only_asker: bool = False
    ) -> int | None:
        """The index of the button that is clicked, or None if none is.

        A moderator may click in the person's place, unless it is for `only_asker`.
        """


class Channel(Protocol):
    """The messages before a person's request, oldest first, if that person may read them."""

    async def recent(self) -> list[Quote]:
        """The last few, apart from the asker's own conversation. Empty if none can be read."""

    async def read(self, most: int, since: datetime | None = None) -> list[Quote]:
        """Raises CallFailed, whose message says what is missing and how to give it."""


class Channels(Protocol):
    """The server's channels, as they are open to the person whose request this is."""

    async def may_quote(self, channel_id: int) -> bool:
        """Whether the person may read that channel, and so may all who can read the reply."""

    async def to_post_in(self, name: str = "") -> Place:
        """The channel of that name, or else the one in which the person asked.

        Raises CallFailed unless both the person and this bot may post there.
        """


class Servers(Protocol):
    """The servers that this bot is in, by their ids."""

    def joined(self) -> list[int]: ...

    def owners(self) -> AsyncIterator[int]:
        """Those that are its owner's, in the order in which it joined them."""

    async def has_member(self, server_id: int, person_id: int) -> bool: ...


@dataclass(frozen=True)
class Notice:
    """One message for a person, which must be posted once whatever becomes of the process."""

    person_id: int
    text: str
    label: str  # its last line, which no other notice has
    tried_at: float | None = None  # the time of the first attempt, if this is a later one


class Venue(Protocol):
    """What an agent can do outside any request."""

    @property
    def servers(self) -> Servers: ...

    @property
    def polls(self) -> OwnPolls: ...

    async def say(
        self, place: Place, text: str, files: Sequence[File] = (), persona: str | None = None
    ) -> None:
        """Raises CallFailed."""

    async def budget(self, place: Place, person: Asker, seconds: float) -> Budget:
        """One request's worth of budget, charged to that person's and server's daily limits."""

    async def hold(self, job: str, place: Place) -> bool:
        """Whether this process is the one to do a job there. Several copies of a bot may run."""

    async def member(self, place: Place, person_id: int) -> Asker | None:
        """The person with the roles that they have now, or None if they may not post there."""

    async def notify(self, place: Place | None, notice: Notice) -> None:
        """Pings the person there, or else in a DM. Raises CallFailed if Discord refuses that.

        This and the verbs below raise Outage while Discord is not answering.
        """

    async def begin(self, place: Place, person: Asker, notice: Notice, text: str) -> None:
        """Posts the notice, and has this agent answer `text` as if that person had asked it."""

    async def read(self, place: Place, most: int, only_pins: bool = False) -> list[Quote]:
        """The latest messages between people, or the pinned ones. Raises CallFailed."""

    async def may_repeat(self, channel_id: int, place: Place) -> bool:
        """Whether everyone who can read that place can also read the channel."""


@dataclass(frozen=True)
class Request:
    id: int  # the id of its message, which a thread under that message also has
    text: str
    asker: Asker  # a person, or the agent that called
    place: Place
    chat: Chat
    budget: Budget
    history: Sequence[Exchange] = ()
    files: Sequence[Attachment] = ()
    # Takes a function that gives the answer so far, and shows that to the person until the reply.
    # None if nobody is watching, as when another agent asks.
    show_draft: Callable[[Callable[[], str]], None] | None = None
    # What the person replied to, forwarded or linked. Of a chain of replies, the oldest is first.
    quoted: Sequence[Quote] = ()
    withheld: Sequence[str] = ()  # why any of that is missing. The person is told too
    earlier_files: Sequence[Attachment] = ()  # of the conversation so far, the newest first
    channel: Channel | None = None  # None in a DM, and when another agent asks
    channels: Channels | None = None  # None in a DM
    # The roster's persona and model profile that moderators chose for this channel, by name.
    persona: str = ""
    model: str = ""
    servers: Servers | None = None
    # Whether it is a post in a channel that the agent watches. Only an answer is then posted.
    is_unasked: bool = False
    hosting: Hosting | None = None  # polls, events and pins. None in a DM

    @property
    def person(self) -> Asker:
        """The person whose request began the chain, even if another agent is asking."""
        return self.budget.chain.person

    @property
    def journal(self) -> Journal:
        return self.budget.journal


class Agent(ABC):
    """After a restart, `respond` is called again for each request that was under way.

    Model calls and the chat's verbs then give what they gave before. Whatever else changes the
    world, or may read differently the second time, belongs in `request.journal`.
    """

    example: str = ""  # a request to suggest to someone who sends a bare mention
    examples: Sequence[Example] = ()  # for the model of an agent that may ask this one
    aliases: Sequence[str] = ()  # other names by which that model may call it
    default_time_limit: ClassVar[float] = 120  # seconds for one request
    # Running at once. A person's other requests wait in the queue.
    requests_per_person: ClassVar[int] = 1
    leads: ClassVar[bool] = False  # whether its bot offers the team's commands, such as /stop
    # Whether a bare mention that points at a message is a request, with an empty text.
    reads_quotes: ClassVar[bool] = False
    reports_withheld: ClassVar[bool] = False  # whether it decides when to tell of `withheld`
    # Whether approved work that a restart cut off may be resumed, since it repeats no action.
    guards_its_actions: ClassVar[bool] = False
    options_type: ClassVar[type[Options]] = Options
    # The only servers in which other agents are offered this one. It may be changed at any time.
    offered_in: Sequence[int] | None = None
    # The channels whose new posts are requests to it, each with the time from which that holds.
    # This too may be changed at any time. It needs the Message Content intent.
    watched: Mapping[int, float] = {}

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        self.name = entry.name
        self.description = entry.description
        self.time_limit = (
            entry.read_options(self.options_type).time_limit or self.default_time_limit
        )

    @abstractmethod
    async def respond(self, request: Request) -> Reply: ...

    def commands(self) -> Sequence[Command]:
        """If several bots declare the same command, the first to have joined the team gets it."""
        return ()

    async def open_buttons(self, server_id: int, texts: Collection[str]) -> Mapping[str, bool]:
        """Whether its buttons with these texts still work. Leave out those that never end.

        A button is disabled for good once this gives False.
        """
        return {}

    async def prepare(self) -> None:  # noqa: B027
        """Before the others are told of it. An agent may learn its description and examples here.

        It must not take long. If they change later, the others are told again.
        """

    async def load(self) -> None:  # noqa: B027
        """Before the bot connects, to read what it needs in order to take up a message."""

    async def declare_prompts(self) -> None:  # noqa: B027
        """At log-in. An agent with a long fixed prompt gives it to `Model.declare_fixed`."""

    async def background(self, venue: Venue) -> None:  # noqa: B027
        """Starts at log-in, is restarted if it raises, and is cancelled at shutdown."""

    async def notice_changes(  # noqa: B027
        self, channel_id: int, message_ids: Collection[int]
    ) -> None:
        """These messages were deleted or edited. An agent that keeps their text must drop it."""

    async def notice_gap(self) -> None:  # noqa: B027
        """The bot has connected afresh, so it may have missed such changes."""

    async def close(self) -> None:  # noqa: B027
        """Releases connections and processes at shutdown."""
