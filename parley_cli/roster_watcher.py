"""Keeps a running team in step with the roster, as its owner edits the file."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from agents.roster import keep_as_last_good, load_roster
from parley.errors import SetupError, StoreError
from parley.logs import tell
from parley.roster import ROSTER, Entry, still_standing
from parley.settings import load_settings
from parley.watching import FileWatch
from parley_cli.team import Team, bots_despite_mistakes

LOOK_EVERY = 0.5  # seconds


class RosterWatcher:
    def __init__(
        self, team: Team, roster: list[Entry], chosen: list[Entry], needs_tokens: bool
    ) -> None:
        self._team = team
        self._needs_tokens = needs_tokens
        names = {entry.name for entry in chosen}
        self._only = None if names >= {entry.name for entry in roster} else names
        self._note_malformed(roster)
        self._watch = FileWatch(ROSTER, Path(".env"))
        self._watch.has_changed()
        self._starting = list(team.entries)
        self._changed: dict[str, Entry] = {}  # the entries that have yet to take effect
        self._replacing: asyncio.Task[None] | None = None

    async def follow(self, on_change: Callable[[], Awaitable[None]]) -> None:
        """Returns only when no bot is left running."""
        is_unread = False
        try:
            while not all(map(self._team.supervisor.gave_up_on, self._team.entries)):
                await asyncio.sleep(LOOK_EVERY)
                if self._team.supervisor.is_draining:
                    continue
                if self._watch.has_changed():  # an editor may still be writing it
                    is_unread = True
                    continue
                try:
                    if is_unread:
                        await self._apply(await asyncio.to_thread(self._wanted))
                        is_unread = False
                    await self.report(on_change)
                except SetupError as mistake:
                    is_unread = False
                    tell(f"{mistake}\nThe team goes on as it was.")
                except StoreError as outage:
                    tell(str(outage))
                if self._changed and not (self._replacing and not self._replacing.done()):
                    self._replace_next()
        finally:
            if self._replacing:
                self._replacing.cancel()

    async def report(self, on_change: Callable[[], Awaitable[None]]) -> None:
        """Says which bots have become ready, and which never will."""
        supervisor = self._team.supervisor
        failed = list(filter(supervisor.gave_up_on, self._starting))
        ready = list(filter(supervisor.is_ready, self._starting))
        self._starting = [name for name in self._starting if name not in failed + ready]
        for name in failed:
            tell(f"{name} could not start. It is tried again when {ROSTER} or .env is saved.")
        if ready:
            await on_change()
            print(f"Ready: {', '.join(ready)}", flush=True)

    def _wanted(self) -> dict[str, Entry]:
        if not ROSTER.exists():  # as when an editor is half-way through saving it
            return self._team.entries | self._changed
        entries = bots_despite_mistakes(roster := load_roster(ROSTER))
        entries = [entry for entry in entries if not self._only or entry.name in self._only]
        entries = self._team.able_among(entries)
        if self._needs_tokens:
            settings = load_settings()
            new = [entry for entry in entries if entry.name not in self._team.entries]
            for entry in [entry for entry in new if not settings.token_of(entry.key)]:
                tell(f"{entry.name} starts once DISCORD_{entry.key}_TOKEN is in .env.")
                entries.remove(entry)
        kept = still_standing(self._team.entries.values(), roster)
        if not (entries or kept):
            raise SetupError(f"{ROSTER} leaves no bot to run.")
        for entry in kept:
            tell(f"{entry.name} goes on with its last good entry.")
        if not kept:
            keep_as_last_good(entries[0])
        self._note_malformed(roster, kept)
        return {entry.name: entry for entry in [*entries, *kept]}

    def _note_malformed(self, roster: list[Entry], kept: Sequence[Entry] = ()) -> None:
        """One whose name cannot be read counts as ours, unless a running bot may be its agent."""
        running = {entry.name for entry in kept}

        def lacks_a_bot(name: str) -> bool:
            if not name:
                return not running
            return name not in running and (not self._only or name in self._only)

        self._team.malformed = [each for each in roster if each.mistake and lacks_a_bot(each.name)]

    async def _apply(self, wanted: dict[str, Entry]) -> None:
        team = self._team
        if self._replacing:
            self._replacing.cancel()
        removed = [entry for name, entry in team.entries.items() if name not in wanted]
        for entry in removed:
            await team.remove(entry.name)
            self._starting = [name for name in self._starting if name != entry.name]
            print(f"Stopped: {entry.name}", flush=True)
        self._changed = {}
        for name, entry in wanted.items():
            if not (running := team.entries.get(name)) or team.supervisor.gave_up_on(name):
                for old in [each.name for each in removed if each.kind == entry.kind]:
                    tell(f"If {name} is {old} renamed, move its data: parley rename {old} {name}")
                team.add(entry)
                self._note_start(name)
            elif _definition(entry) != _definition(running):
                self._changed[name] = entry

    def _replace_next(self) -> None:
        """One at a time, since each takes a second process for a while."""

        async def replace(entry: Entry) -> None:
            if await self._team.replace(entry):
                self._note_start(entry.name)
            else:
                tell(f"{entry.name} goes on with its last good entry.")
            del self._changed[entry.name]

        self._replacing = asyncio.create_task(replace(next(iter(self._changed.values()))))

    def _note_start(self, name: str) -> None:
        if name not in self._starting:
            self._starting.append(name)


def _definition(entry: Entry) -> object:
    return entry.model_dump(), entry.profiles, entry.kind == "controller" and entry.personas
