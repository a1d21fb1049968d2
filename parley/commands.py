"""Slash commands, as an agent declares them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from parley.people import Asker, Place
from parley.posts import Posts
from parley.quotes import Quote
from parley.replies import Reply


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    # A channel and a role arrive as ids, and a file as a `parley.agent.Attachment`.
    type: Literal["text", "integer", "boolean", "channel", "role", "file"] = "text"
    required: bool = True
    choices: Sequence[str] = ()
    # For a text whose values may change: gives those that Discord completes. Others are accepted.
    suggest: Callable[[], Awaitable[Sequence[str]]] | None = None


async def _sees_none(channel_id: int) -> Place | None:
    return None


@dataclass(frozen=True)
class Invocation:
    arguments: Mapping[str, Any]  # optional ones that were left out are missing
    asker: Asker
    place: Place
    channel_names: Mapping[int, str] = field(default_factory=dict)  # of the server, by their ids
    # For a command in a message's menu: that message, and the one that it replies to.
    target: Quote | None = None
    replied_to: Quote | None = None
    # Gives a channel of this server as it is now, or None if the asker may not read it.
    readable: Callable[[int], Awaitable[Place | None]] = _sees_none
    posts: Posts | None = None  # None in a DM


@dataclass(frozen=True)
class Field:
    name: str
    label: str  # up to 45 characters
    value: str = ""
    hint: str = ""
    required: bool = True
    longest: int = 4000  # characters, and Discord takes no more


@dataclass(frozen=True)
class Form:
    """When the person submits it, `command` runs with `arguments` and each field's text."""

    title: str
    fields: Sequence[Field]
    command: str
    arguments: Mapping[str, str | int | bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Handover:
    """Makes the command continue as an ordinary, public request with this text."""

    text: str
    agent: str = ""  # who is to answer, if not the agent whose command it is


@dataclass(frozen=True)
class Command:
    """`run` is for quick work. Anything that needs a model or another agent is handed over."""

    name: str  # such as "usage", or "config show" for a subcommand
    description: str
    run: Callable[[Invocation], Awaitable[Reply | Handover | Form]]
    parameters: Sequence[Parameter] = ()
    public: bool = False  # whether others see the reply
    moderators_only: bool = False
    in_dms: bool = False
    # For a command without parameters: a question, and it runs only once the person clicks "Yes".
    confirmation: str = ""
    # "menu" puts it in each message's Apps menu. "buttons" is for buttons and forms only.
    offered_by: Literal["slash", "menu", "buttons"] = "slash"
    # Whether it may give a Form. It then has three seconds, and must change nothing.
    opens_form: bool = False
