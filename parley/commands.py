"""Slash commands, as an agent declares them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from parley.people import Asker, Place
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


@dataclass(frozen=True)
class Invocation:
    arguments: Mapping[str, Any]  # optional ones that were left out are missing
    asker: Asker
    place: Place
    channel_names: Mapping[int, str] = field(default_factory=dict)  # of the server, by their ids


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
    run: Callable[[Invocation], Awaitable[Reply | Handover]]
    parameters: Sequence[Parameter] = ()
    public: bool = False  # whether others see the reply
    moderators_only: bool = False
    in_dms: bool = False
    # For a command without parameters: a question, and it runs only once the person clicks "Yes".
    confirmation: str = ""
