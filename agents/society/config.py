"""A session's task and settings, and how a person writes them in a message."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

LONGEST_TASK = 4000
LONGEST_ROLE = 80
DEFAULT_ROUNDS = 10
MOST_ROUNDS = 100

Critic = Literal["model", "person"]

_SWITCH = dict.fromkeys(["yes", "on", "true"], True) | dict.fromkeys(["no", "off", "false"], False)
_CRITICS = {"model": "model", "none": None, "no": None, "off": None}
_CRITICS |= dict.fromkeys(["me", "person", "human"], "person")
_SETTING = re.compile(
    r"\s*(user[ _-]role|assistant[ _-]role|rounds|specify|planner|critic)\s*:(.*)", re.I
)


class InvalidConfig(ValueError):
    """A task or a setting is not valid. The error's message is shown to the person."""


@dataclass(frozen=True)
class SessionConfig:
    task: str
    user_role: str = ""  # chosen by a model if empty
    assistant_role: str = ""
    rounds: int = DEFAULT_ROUNDS
    specify: bool = True
    planner: bool = False
    critic: Critic | None = None

    def __post_init__(self) -> None:
        if not self.task.strip():
            raise InvalidConfig("A session needs a task.")
        if len(self.task) > LONGEST_TASK:
            raise InvalidConfig(f"A task can have up to {LONGEST_TASK:,} characters.")
        if max(len(self.user_role), len(self.assistant_role)) > LONGEST_ROLE:
            raise InvalidConfig(f"A role can have up to {LONGEST_ROLE} characters.")
        if not (isinstance(self.rounds, int) and 1 <= self.rounds <= MOST_ROUNDS):
            raise InvalidConfig(f"Rounds must be a whole number from 1 to {MOST_ROUNDS}.")


def write_config(task: str, **settings: object) -> str:
    """Writes a task and its settings as a message that `read_config` can parse."""
    lines = [task.strip()]
    for name, value in settings.items():
        shown = ("yes" if value else "no") if isinstance(value, bool) else str(value)
        lines.append(f"{name.replace('_', ' ').capitalize()}: {' '.join(shown.split())}")
    return "\n".join(lines)


def read_config(text: str, **defaults: Any) -> SessionConfig:
    """Parses a message: the task, followed by lines of settings such as "Rounds: 4"."""
    lines = text.strip().splitlines()
    settings: dict[str, Any] = {}
    while lines and (found := _SETTING.fullmatch(lines[-1])):
        name = re.sub("[ -]", "_", found[1].casefold())
        settings.setdefault(name, _value(name, found[2].strip()))
        lines.pop()
    return replace(SessionConfig("\n".join(lines).strip(), **defaults), **settings)


def _value(name: str, text: str) -> object:
    if name.endswith("role"):
        return text
    if name == "rounds":
        return int(text) if text.isdecimal() and len(text) < 10 else 0
    choices, hint = (_CRITICS, "model, me or none") if name == "critic" else (_SWITCH, "yes or no")
    if text.lower() not in choices:
        raise InvalidConfig(f"{name.capitalize()} must be {hint}.")
    return choices[text.lower()]
