"""Keeps a running team in step with the roster, as its owner edits the file."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from agents.roster import load_roster
from parley.errors import SetupError
from parley.logs import tell
from parley.roster import ROSTER, Entry
from parley.settings import load_settings
from parley.watching import FileWatch
from parley_cli.team import Team, bots_among

LOOK_EVERY = 1  # seconds


class RosterWatcher:
    def __init__(self, team: Team, chosen: list[Entry], needs_tokens: bool) -> None:
        self._team = team
        self._needs_tokens = needs_tokens
        names = {entry.name for entry in chosen}
        self._only = None if names >= {entry.name for entry in load_roster()} else names
        self._watch = FileWatch(ROSTER, Path(".env"))
        self._watch.has_changed()
        self._starting: set[str] = set()

    async def follow(self, on_change: Callable[[], Awaitable[None]]) -> None:
        """Returns only when no bot is left running."""
        supervisor = self._team.supervisor
        while not all(map(supervisor.gave_up_on, self._team.entries)):
            await asyncio.sleep(LOOK_EVERY)
            if self._watch.has_changed():
                try:
                    await self._apply(await asyncio.to_thread(self._wanted))
                except SetupError as mistake:
                    tell(f"{mistake}\nThe team goes on as it was.")
            for name in sorted(filter(supervisor.gave_up_on, self._starting)):
                self._starting.remove(name)
                tell(f"{name} could not start. It is tried again when {ROSTER} is saved.")
            if ready := sorted(filter(supervisor.is_ready, self._starting)):
                self._starting.difference_update(ready)
                await on_change()
                print(f"Ready: {', '.join(ready)}", flush=True)

    def _wanted(self) -> dict[str, Entry]:
        if not ROSTER.exists():  # as when an editor is half-way through saving it
            return dict(self._team.entries)
        entries = [e for e in bots_among(load_roster()) if not self._only or e.name in self._only]
        if self._needs_tokens:
            settings = load_settings()
            for entry in [entry for entry in entries if not settings.token_of(entry.key)]:
                tell(f"{entry.name} starts once DISCORD_{entry.key}_TOKEN is in .env.")
                entries.remove(entry)
        if not entries:
            raise SetupError(f"{ROSTER} leaves no bot to run.")
        return {entry.name: entry for entry in entries}

    async def _apply(self, wanted: dict[str, Entry]) -> None:
        team = self._team
        for name, running in list(team.entries.items()):
            is_same = name in wanted and _definition(wanted[name]) == _definition(running)
            if not is_same or team.supervisor.gave_up_on(name):
                self._starting.discard(name)
                await team.remove(name)
                if name not in wanted:
                    await team.store.directory.remove(name)
                    print(f"Stopped: {name}", flush=True)
        for name, entry in wanted.items():
            if name not in team.entries:
                team.add(entry)
                self._starting.add(name)


def _definition(entry: Entry) -> object:
    return entry.model_dump(), entry.profiles, entry.kind == "controller" and entry.personas
