"""The things that a Discord server is made of, as plain data."""

import asyncio
import hashlib
import secrets
import time
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag
from typing import Any

Json = dict[str, Any]
DISCORD_EPOCH_MS = 1_420_070_400_000
COUNTING = 0.5  # seconds after a poll closes until its count is final. Discord takes a while too


class Snowflakes:
    """Rising ids that hold their time, and differ between playgrounds that run side by side."""

    def __init__(self) -> None:
        self._worker = secrets.randbits(16) << 6
        self._last = 0

    def next(self) -> int:
        now = (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | self._worker
        self._last = max(now, self._last + 1)
        return self._last


def fixed_id(name: str) -> int:
    """The same id at every start, so that stored state still applies."""
    return 10**18 + int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])


def created_at(id: int) -> float:
    return ((id >> 22) + DISCORD_EPOCH_MS) / 1000


class ChannelType(IntEnum):
    TEXT = 0
    DM = 1
    VOICE = 2  # only its chat
    PUBLIC_THREAD = 11
    PRIVATE_THREAD = 12
    FORUM = 15


class InteractionType(IntEnum):
    COMMAND = 2
    CLICK = 3
    COMPLETION = 4
    FORM = 5


class Flag(IntFlag):
    HAS_THREAD = 1 << 5
    EPHEMERAL = 1 << 6
    LOADING = 1 << 7
    VOICE = 1 << 13
    HAS_SNAPSHOT = 1 << 14


@dataclass
class User:
    id: int
    name: str
    bot: bool = False
    about: str = ""
    is_public: bool = False  # whether anyone may invite this bot
    role_ids: list[int] = field(default_factory=list)
    commands: list[Json] = field(default_factory=list)  # the slash commands that a bot has declared
    privacy_policy_url: str | None = None


@dataclass
class Role:
    id: int
    name: str
    permissions: int
    bot_id: int | None = None  # set if this is a bot's managed role
    mentionable: bool = False  # by those who may not mention everyone


@dataclass
class Overwrite:
    id: int  # of a user or a role
    allow: int = 0
    deny: int = 0


@dataclass
class Tag:
    id: int
    name: str
    moderated: bool = False  # whether it takes Manage Threads to apply or remove it


@dataclass
class Channel:
    id: int
    type: int
    name: str = ""
    topic: str = ""
    overwrites: list[Overwrite] = field(default_factory=list)
    members: list[int] = field(default_factory=list)  # of a DM or a thread
    parent_id: int | None = None
    owner_id: int | None = None
    archived: bool = False
    locked: bool = False
    tags: list[Tag] = field(default_factory=list)  # that a forum offers
    applied_tags: list[int] = field(default_factory=list)  # of a post

    @property
    def is_thread(self) -> bool:
        return self.parent_id is not None

    @property
    def is_forum(self) -> bool:
        return self.type == ChannelType.FORUM

    @property
    def is_dm(self) -> bool:
        return self.type == ChannelType.DM


@dataclass
class Attachment:
    id: int
    filename: str
    size: int
    seconds: float | None = None  # of a voice message
    title: str | None = None  # the original name less its ending, if Discord had to change it
    description: str | None = None  # alt text


@dataclass
class Poll:
    question: str
    answers: list[str]
    voters: list[list[int]]  # for each answer, in the order of their ids
    closes_at: float
    is_multiple: bool

    @property
    def is_closed(self) -> bool:
        return time.time() >= self.closes_at

    @property
    def is_counted(self) -> bool:
        return time.time() >= self.closes_at + COUNTING


@dataclass
class ScheduledEvent:
    id: int
    creator_id: int
    name: str
    description: str
    starts_at: float
    ends_at: float | None
    channel_id: int | None  # a voice channel. Without one, it has a location
    location: str
    interested: list[int] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return time.time() >= (self.ends_at or self.starts_at)


@dataclass
class Message:
    id: int
    channel_id: int
    author_id: int
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    reply_to: int | None = None
    mentions: list[int] = field(default_factory=list)
    role_mentions: list[int] = field(default_factory=list)
    mentions_everyone: bool = False
    reactions: dict[str, list[int]] = field(default_factory=dict)
    nonce: str | int | None = None
    edited_at: float | None = None
    components: list[Json] = field(default_factory=list)
    flags: int = 0
    webhook_id: int | None = None
    username: str = ""  # the name that a webhook posted under
    cause: Json | None = None  # the interaction that this responds to
    forward_of: list[int] | None = None  # the channel and the message whose contents it has
    pinned_at: float | None = None
    poll: Poll | None = None

    @property
    def is_ephemeral(self) -> bool:
        return bool(self.flags & Flag.EPHEMERAL)

    @property
    def buttons(self) -> list[Json]:
        return [button for row in self.components for button in row["components"]]

    def is_shown_to(self, user: User) -> bool:
        return not (self.is_ephemeral and self.cause) or self.cause["person_id"] == user.id


@dataclass
class Webhook:
    id: int
    token: str
    name: str
    channel_id: int
    creator: User


@dataclass
class Interaction:
    id: int
    token: str
    type: InteractionType
    bot: User
    person: User
    channel: Channel
    data: Json
    command: str = ""
    clicked: Message | None = None
    target: Message | None = None  # of a command in a message's menu
    files: list[Attachment] = field(default_factory=list)  # given as a command's arguments
    original: Message | None = None  # what the acknowledgement made, or will update
    responses: list[Message] = field(default_factory=list)
    suggestions: list[int | str] = field(default_factory=list)  # the answer to a completion
    form: Json | None = None  # that the bot answered with
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def add_response(self, message: Message) -> None:
        self.responses.append(message)
        self.answered.set()


@dataclass(frozen=True)
class Event:
    """Something that happened, under its gateway name."""

    name: str
    channel: Channel | None = None
    message: Message | None = None
    user: User | None = None
    emoji: str = ""
    role: Role | None = None
    interaction: Interaction | None = None
    answer_id: int = 0  # of a vote
    scheduled: ScheduledEvent | None = None
