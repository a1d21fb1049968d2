"""Buttons. A button's id holds all that its click needs, so it still works after a restart."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord

from parley.replies import Button

ANYONE = 0  # in place of the person whose button it is
CHOOSING = CHOOSE, CONSENT = "choose", "consent"  # a moderator cannot consent for a member


@dataclass(frozen=True)
class Control:
    label: str
    id: str  # a verb and its arguments
    is_primary: bool = True


def stop(chain_id: str) -> Control:
    return Control("Stop", f"stop|{chain_id}|", is_primary=False)


def choice(choice_id: str, index: int, label: str, only_asker: bool) -> Control:
    return Control(label, f"{CONSENT if only_asker else CHOOSE}|{choice_id}|{index}")


def of_reply(person_id: int, button: Button) -> Control:
    if button.arguments is not None:
        return running(person_id, button.label, button.text, button.arguments)
    return Control(button.label, f"say|{person_id}|{button.text}")


def running(
    person_id: int, label: str, command: str, arguments: Mapping[str, object] | None = None
) -> Control:
    return Control(label, run_id(person_id, command, arguments))


def run_id(person_id: int, command: str, arguments: Mapping[str, object] | None) -> str:
    given = f"|{json.dumps(arguments, separators=(',', ':'))}" if arguments else ""
    return f"run|{person_id}|{command}{given}"


def command_in(id: str) -> tuple[str, dict[str, Any]]:
    """The command that a button or a form runs, and its arguments. Empty if it runs none."""
    verb, _, detail = read(id)
    name, _, given = detail.partition("|")
    return (name, json.loads(given or "{}")) if verb == "run" else ("", {})


def votes(question_id: int) -> list[Control]:
    return [
        Control(label, run_id(ANYONE, "vote", {"on": question_id, "up": up}), is_primary=False)
        for label, up in (("Helpful", True), ("Not helpful", False))
    ]


def tell_me(question_id: int) -> Button:
    return Button("Tell me when it is answered", "tell me", {"on": question_id})


def under(message: discord.Message) -> list[discord.Button]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [each for row in rows for each in row.children if isinstance(each, discord.Button)]


def read(id: str) -> tuple[str, str, str]:
    verb, subject, detail, *_ = [*id.split("|", 2), "", ""]
    return verb, subject, detail
