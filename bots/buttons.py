"""Buttons. Each one's id says all that a click needs, so they work after a restart."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bots.splitting import shorten

MOST_BUTTONS = 25
LONGEST_ID = 100


@dataclass(frozen=True)
class Control:
    label: str
    id: str  # a verb and its arguments
    style: discord.ButtonStyle = discord.ButtonStyle.primary


def stop(chain_id: str) -> Control:
    return Control("Stop", f"stop|{chain_id}|", discord.ButtonStyle.secondary)


def choice(choice_id: str, index: int, label: str) -> Control:
    return Control(label, f"choose|{choice_id}|{index}")


def saying(person_id: int, label: str, text: str) -> Control:
    return Control(label, f"say|{person_id}|{text}")


def read(id: str) -> tuple[str, str, str]:
    verb, subject, detail, *_ = [*id.split("|", 2), "", ""]
    return verb, subject, detail


def view(controls: Sequence[Control]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in [c for c in controls if len(c.id) <= LONGEST_ID][:MOST_BUTTONS]:
        label = shorten(control.label.strip() or "…", 80)
        view.add_item(discord.ui.Button(label=label, custom_id=control.id, style=control.style))
    view.stop()  # or discord.py would keep it in memory, to hear its clicks
    return view
