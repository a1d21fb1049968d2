"""/library, with which moderators add, list and remove what Librarian answers from."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from agents.librarian.audience import GENERAL, Audience, title_of
from agents.librarian.channels import MOST_MESSAGES, READ_EVERY
from agents.librarian.library import Library, Source
from agents.librarian.reading import EDITION, read_file
from agents.librarian.remote.records import Progress, progress
from agents.librarian.tables import LOCK
from parley.agent import Reply
from parley.commands import Command, Invocation, Parameter
from parley.documents.document import Unreadable
from parley.documents.reader import Reader
from parley.errors import CallFailed
from parley.store.database import Database

ADDED = f"added {EDITION}"  # the stamp of a file that was added. The file itself is not kept
MOST_ADDED = 50_000  # passages, of one server's added files
MOST_CHANNELS = 10
OWNERS = ("folder", "repository")  # the kinds of source that the owner names
HOW_TO_ADD = (
    "A moderator can add a file with `/library add`, a site with `/library site`, or a "
    "channel's pins or messages with `/library channel`."
)


class LibraryCommands:
    def __init__(
        self,
        library: Library,
        database: Database,
        reader: Reader,
        audience: Audience,
        folder: Path | None,
        embedding_model: str,
    ) -> None:
        self._library = library
        self._database = database
        self._reader = reader
        self._audience = audience
        self._folder = folder
        self._sizes = partial(library.sizes, model=embedding_model)

    def commands(self) -> list[Command]:
        command = partial(Command, moderators_only=True)
        file = Parameter("file", "A document that everyone in this server may read", "file")
        channel = Parameter("channel", "Its words reach only those who may read it", "channel")
        what = Parameter("what", "By default, its pins", "text", False, ("pins", "messages"))
        name = Parameter("name", "Its name or its number in /library list")
        return [
            command("library add", "Add a document, or replace one", self._add, [file]),
            command("library channel", "Add a channel", self._add_channel, [channel, what]),
            command("library list", "List the sources, and how far each is indexed", self._list),
            command(
                "library remove", "Remove a document, a site or a channel", self._remove, [name]
            ),
        ]

    async def _add(self, call: Invocation) -> Reply:
        file, server_id, library = call.arguments["file"], call.place.server_id or 0, self._library
        try:
            entries, gaps = await read_file(file, self._reader)
        except (Unreadable, CallFailed) as why:
            return Reply(f"I did not add {file.name}: {str(why).rstrip('.')}.")

        def add(connection: Connection) -> str:
            added = library.sources(connection, "file", shelves=[server_id])
            others = [each.id for each in added if each.name != file.name]
            sizes = self._sizes(connection, [server_id])
            if len(entries) + sum(sizes.get(id, (0, 0))[0] for id in others) > MOST_ADDED:
                return f"I keep up to {MOST_ADDED:,} passages for a server. Remove a file first."
            id = library.enlist(connection, server_id, "file", file.name)
            library.fill(connection, id, ADDED, entries, gaps)
            verb = "Added" if len(others) == len(added) else "Replaced"
            return f"{verb} {file.name}. Everyone in this server can now ask about it. {gaps}"

        return Reply(await self._database.transact(add, LOCK))

    async def _add_channel(self, call: Invocation) -> Reply:
        id, kind = call.arguments["channel"], call.arguments.get("what", "pins")
        server_id, library = call.place.server_id or 0, self._library

        def add(connection: Connection) -> str:
            chosen = library.sources(connection, "pins", "messages", shelves=[server_id])
            if sum((each.channel_id, each.kind) != (id, kind) for each in chosen) >= MOST_CHANNELS:
                return f"I follow up to {MOST_CHANNELS} channels. Remove one first."
            library.enlist(connection, server_id, kind, f"<#{id}>", id)
            what = "pins" if kind == "pins" else f"last {MOST_MESSAGES:,} messages"
            return (
                f"I will keep the {what} of <#{id}>, and read them again every "
                f"{READ_EVERY // 60} minutes. `/library list` shows whether that works."
            )

        return Reply(await self._database.transact(add, LOCK))

    async def _list(self, call: Invocation) -> Reply:
        shelves = await self._audience.shelves(call.place, call.asker.id)

        def describe(connection: Connection) -> list[str]:
            sources = self._library.sources(connection, shelves=shelves)
            sizes = self._sizes(connection, shelves)
            checks = progress(connection, {source.id for source in sources})
            lines = [_line(s, *sizes.get(s.id, (0, 0)), checks.get(s.id)) for s in sources]
            return [_progress(sources, sizes), *lines] if sources else []

        empty = f"The library is empty. {HOW_TO_ADD}"
        if self._folder:
            folder = self._folder / ("" if GENERAL in shelves else str(call.place.server_id))
            empty += f" My owner can put files in the folder `{folder}`."
        return Reply("\n".join(await self._database.read(describe)) or empty)

    async def _remove(self, call: Invocation) -> Reply:
        name, library = call.arguments["name"].strip(), self._library
        shelves = await self._audience.shelves(call.place, call.asker.id)

        def remove(connection: Connection) -> str:
            sources = library.sources(connection, shelves=shelves)
            if not (named := _named(name, sources, call.channel_names)):
                return "There is no such source. `/library list` gives the names and numbers."
            if not (added := [each for each in named if each.kind not in OWNERS]):
                return "That is in my owner's folder or roster, so only they can remove it."
            if len({each.name for each in added}) > 1:
                numbered = ", ".join(f"`{each.id}` {each.name}" for each in added)
                return f"I removed nothing, since that could be any of {numbered}. Give its number."
            library.remove(connection, [each.id for each in added])
            return f"Removed {added[0].name}."

        return Reply(await self._database.transact(remove, LOCK))


def _named(name: str, sources: list[Source], channel_names: Mapping[int, str]) -> list[Source]:
    """Those with exactly that name, else with that name in any case, else with that number."""

    def names_of(source: Source) -> list[str]:
        channel = channel_names.get(source.channel_id)
        if source.kind == "site":  # as it is pasted from a browser
            return [a + source.name + z for a in ("", "http://", "https://") for z in ("", "/")]
        return [title_of(source.name), *([f"#{channel}", channel] if channel else [])]

    return (
        [each for each in sources if name in names_of(each)]
        or [each for each in sources if name.casefold() in map(str.casefold, names_of(each))]
        or [each for each in sources if name == str(each.id)]
    )


def _progress(sources: list[Source], sizes: Mapping[int, tuple[int, int]]) -> str:
    count, embedded = (sum(size[part] for size in sizes.values()) for part in (0, 1))
    read = sum(bool(source.stamp) for source in sources)
    return (
        f"Sources read: {read:,} of {len(sources):,}. Passages that can be found by their words: "
        f"{count:,}. By their meaning too: {embedded:,}."
    )


def _line(source: Source, count: int, embedded: int, check: Progress | None) -> str:
    origin = {"folder": "owner's folder", "file": "added"}.get(source.kind, source.kind)
    state = f"{count:,} passage{'s' * (count != 1)}."
    if source.missing_since:
        state = "missing from the folder, so it is not searched."
    elif not (source.stamp or check):
        state = "waiting to be read."
    elif embedded < count:
        state += f" {embedded * 100 // count}% indexed by meaning."
    elif source.problem and not count:
        state = ""
    if check:
        state = f"{check} {state}"
    if source.kind == "file" and source.stamp != ADDED:
        state += " An earlier release read it. Add it again if it has tables or formulas."
    return f"`{source.id}` {title_of(source.name)} ({origin}): {state} {source.problem}".strip()
