"""/library, with which moderators add, list and remove what Librarian answers from."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from agents.librarian.audience import GENERAL, Audience, title_of
from agents.librarian.channels import MOST_MESSAGES, READ_EVERY
from agents.librarian.library import Library, Source
from agents.librarian.shelves import OWNERS, Shelves
from agents.librarian.tables import LOCK
from parley.agent import Reply
from parley.commands import Command, Invocation, Parameter
from parley.documents.reader import Reader
from parley.errors import CallFailed
from parley.store.database import Database

MOST_CHANNELS = 10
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
        self._audience = audience
        self._folder = folder
        self._shelves = Shelves(library, database, reader, embedding_model)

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
        server_id, file = call.place.server_id or 0, call.arguments["file"]
        try:
            return Reply(await self._shelves.add_file(server_id, file))
        except CallFailed as refusal:
            return Reply(str(refusal))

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
        summary, found = await self._shelves.described(shelves)
        if lines := [f"`{e.source.id}` {e.title} ({e.origin}): {e.state}" for e in found]:
            return Reply("\n".join([summary, *lines]))
        empty = f"The library is empty. {HOW_TO_ADD}"
        if self._folder:
            folder = self._folder / ("" if GENERAL in shelves else str(call.place.server_id))
            empty += f" My owner can put files in the folder `{folder}`."
        return Reply(empty)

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
