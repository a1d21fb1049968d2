"""Librarian answers from a server's documents, with quotes that code has checked.

- folder.py, channels.py and slash_commands.py bring texts in, through reading.py. library.py keeps
  them in the store, and audience.py says which servers get the folder's.
- remote/ does the same for sites and Git repositories, and checks them on a schedule.
- follow_ups.py has the model write out a question that leans on earlier ones.
- worker.py is a child process that indexes and searches them, with searcher.py and index.py.
- saved_answers.py keeps what moderators save, which choosing.py looks at before the documents.
  They save through answer_commands.py, gap_commands.py, proposals.py and answers_csv.py.
- desk_index.py, in the worker, finds saved answers and groups gaps by the rules of likeness.py.
- announcements.py posts the weekly digest, and tells people that their gap is answered.
- forums.py keeps the help forums, for forum_commands.py and forum_answers.py.
- `parley.passages.reranker` sifts what is found in a large library.
- `parley.passages.citations` has the model answer, and checks its quotes.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from pydantic import field_validator

from agents.librarian import choosing, desk_text, follow_ups, proposals
from agents.librarian.announcements import Announcements
from agents.librarian.answer_commands import AnswerCommands
from agents.librarian.audience import GENERAL, Audience
from agents.librarian.channels import ChannelSources
from agents.librarian.folder import Folder
from agents.librarian.forum_answers import answer_post
from agents.librarian.forum_commands import ForumCommands
from agents.librarian.forums import Forums
from agents.librarian.gap_commands import GapCommands
from agents.librarian.library import Library
from agents.librarian.remote.repository import Repository
from agents.librarian.remote.schedule import RemoteSources
from agents.librarian.saved_answers import SavedAnswer, SavedAnswers, servers_with_answers
from agents.librarian.slash_commands import HOW_TO_ADD, LibraryCommands
from agents.scout.guard import Guard
from parley.agent import Agent, Reply, Request, Servers, Venue
from parley.commands import Command
from parley.completions import turn
from parley.documents.reader import Reader
from parley.errors import CallFailed, Outage, giving_up
from parley.memory.client import EmbedderClient
from parley.memory.relevance import LONGEST_QUERY
from parley.model import Model
from parley.passages.citations import (
    MOST_PASSAGES,
    Excerpt,
    answer_from,
    fitting,
    instructions,
    room_for_passages,
)
from parley.passages.reranker import Reranker
from parley.people import Place
from parley.roster import Entry, Options, Words
from parley.settings import ServerIds, Settings
from parley.store import Store

log = logging.getLogger(__name__)

CHECK_EVERY = 2  # seconds
FOLDER_PATIENCE = 15  # seconds for which a question waits for the very first reading of the folder
# Characters. The reranker turns down a few everyday wordings, and few documents leave the model
# little to confuse, so a library up to this size is left to the model.
SMALL_LIBRARY = 20_000
NOT_SAID = "the documents that I can search do not say"
NOTHING_BEARS = "I found no passage on that. If a document has it, try words that the document uses"
NONE_SAVED = "no saved answer fits, and I have no documents here"
NOWHERE = Place(None, 0)


class LibrarianOptions(Options):
    folder: Path | None = None
    servers: ServerIds = None  # that get the folder's files
    repositories: tuple[Repository, ...] = ()
    allow_hosts: Words = ()  # of sites that are not at a public address

    @field_validator("servers", mode="before")
    @classmethod
    def _names_some(cls, value: object) -> object:
        if value in ([], "") or str(value).lower() == "off":  # or it would stand for all of them
            raise ValueError("give the ids of servers, or the word all")
        return value

    @property
    def audience(self) -> Sequence[int] | None:
        """As `Audience` takes it."""
        return (self.allow_servers or None) if self.servers is None else self.servers


class Librarian(Agent):
    example = "what do the rules say about self-promotion?"
    default_time_limit = 400  # the local model reads slowly
    options_type = LibrarianOptions
    offered_in: Sequence[int] | None = ()

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(LibrarianOptions)
        self._persona = options.persona
        self._model = Model(settings, options.model)
        self._reranker = Reranker(settings, self._model)
        self._database = database = store.database
        self._library = library = Library(store.backend, self.name)
        worker = "agents.librarian.worker", store.backend, self.name
        self._worker = EmbedderClient(
            settings, *worker, loss="The search failed.", rest=CHECK_EVERY
        )
        path, reader = options.folder and options.folder.expanduser(), Reader()
        self._folder = Folder(path, library, database, reader)
        self._unread: set[int] = set()  # the servers that a new library's folder is about to stock
        self._has_read_folder = asyncio.Event()
        self._channels = ChannelSources(library, database)
        guard = Guard(options.allow_hosts, settings.public_web)
        self._remote = RemoteSources(library, database, reader, guard, options.repositories)
        self._history = store.history
        self._store = store
        self._forums = Forums(store, self.name)
        self._forum_commands = ForumCommands(self.name, store, self._forums, self._note_forums)
        self.chooser = choosing.Chooser(self._worker, self._model)
        self._announcements = Announcements(store)
        self._audience = audience = Audience(options.audience, store.backend, database)
        self._commands = LibraryCommands(
            library, database, reader, audience, path, settings.embedding_model
        )

    async def load(self) -> None:
        await self._note_forums()
        if not await self._database.read(self._library.servers):
            self._unread = await self._folder.servers()
        await self._note_servers(None)  # so that the very first question can reach it

    async def respond(self, request: Request) -> Reply:
        if request.is_unasked:
            return await answer_post(request, self._forums, self._answer)
        return await self._answer(request)

    async def _answer(self, request: Request) -> Reply:
        if not (question := request.text):
            return Reply(f"I answer questions, and keep no attached file. {HOW_TO_ADD}", "gave_up")
        saved = SavedAnswers(self._store, request.place.server_id or 0)
        if not request.is_unasked and (draft := proposals.proposal_in(question)):
            return await proposals.settle(draft, saved, self.chooser, request)
        if len(question) > LONGEST_QUERY:
            return Reply(f"I look up questions of up to {LONGEST_QUERY:,} characters.", "gave_up")
        in_full = await follow_ups.in_full(request, self._model)
        if answer := await self.chooser.find(saved, in_full, request):
            await self._history.note_shown(request.budget.chain, filter(None, [answer.author_id]))
            return desk_text.given(answer, request)
        reply = await self.from_documents(request, in_full)
        return replace(reply, takes_votes=True, unanswered=in_full * (reply.status == "gave_up"))

    async def from_documents(self, request: Request, in_full: str) -> Reply:
        """`in_full` is the question, so worded that it stands alone."""
        question = request.text
        shelves = await self._audience.shelves(request.place, request.person.id, request.servers)
        if self._unread & {*shelves}:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_read_folder.wait(), FOLDER_PATIENCE)
        channel_ids = await self._channels.current(await self._quotable(request, shelves))
        waiting = await self._database.read(lambda c: self._library.waiting(c, shelves))
        note = f"\n-# Sources that I have yet to read: {waiting:,}." if waiting else ""
        if not {*shelves} & {*await self._database.read(self._library.servers)}:
            has_saved = request.place.server_id in await servers_with_answers(self._store)
            why = giving_up(NONE_SAVED) if has_saved else "I have nothing to search here yet."
            return Reply(f"{why} {HOW_TO_ADD}{note}", "gave_up")
        search = partial(self._search, in_full, shelves, channel_ids)
        if (found := await request.journal.once("search", search)) is None:
            return Reply(giving_up(NOTHING_BEARS) + note, "gave_up")
        if in_full != question:  # the person's own words stay, in case the model misread them
            question = f"{question} ({in_full})"
        excerpts = fitting((Excerpt(**each) for each in found), room_for_passages(self._model))
        if links := [excerpt.link for excerpt in excerpts if excerpt.link]:
            authors = await self._database.read(lambda c: self._library.authors(c, links))
            await self._history.note_shown(request.budget.chain, authors)
        try:
            answer = excerpts and await answer_from(
                excerpts, question, request, self._model, self._persona
            )
        except CallFailed as failure:
            return Reply(giving_up(failure) + note, "gave_up")
        if not answer:
            return Reply(giving_up(NOT_SAID) + note, "gave_up")
        return replace(answer.reply(request), text=f"{answer}{note}")

    def commands(self) -> Sequence[Command]:
        desk = AnswerCommands(self._store), GapCommands(self._store, self._announcements)
        return [
            *self._commands.commands(),
            *self._remote.sites.commands(),
            *self._forum_commands.commands(),
            *(command for each in desk for command in each.commands()),
        ]

    async def declare_prompts(self) -> None:
        prompts = instructions(self._persona), follow_ups.INSTRUCTIONS, choosing.INSTRUCTIONS
        await self._model.declare_fixed(self.name, [[turn("system", each)] for each in prompts])

    async def background(self, venue: Venue) -> None:
        async def sync_folder() -> None:
            if await venue.hold("folder", NOWHERE):
                await self._folder.sync()
            self._unread = set()
            self._has_read_folder.set()

        channels, note_servers = (
            partial(self._channels.sync, venue),
            partial(self._note_servers, venue.servers),
        )
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_repeat(partial(self._announcements.post_due, venue)))
            tasks.create_task(_repeat(partial(self._remote.sync, venue)))
            for chore in (sync_folder, channels, note_servers, self._index, self._note_forums):
                tasks.create_task(_repeat(chore))

    async def catch_up(self) -> None:
        """Reads the folder and indexes all that is new, for a librarian that has no bot."""
        await self._folder.sync()
        while await self._worker.ask({}, None):
            pass

    async def notice_changes(self, channel_id: int, message_ids: Collection[int]) -> None:
        await self._channels.withdraw(channel_id, message_ids)

    async def notice_gap(self) -> None:
        await self._channels.distrust()

    async def close(self) -> None:
        await self._remote.close()
        await asyncio.gather(self._model.close(), self._worker.close(), self._reranker.close())

    async def would_find(
        self, question: str, server_id: int
    ) -> tuple[list[SavedAnswer], list[dict[str, str]]]:
        """For the owner: the saved answers, then the passages, that the model would be shown."""
        while await self._worker.ask({}, None):  # a new worker has yet to load the vectors
            pass
        shelves = await self._audience.shelves(Place(server_id, 0), 0)
        sources = await self._database.read(lambda c: self._library.sources(c, shelves=shelves))
        channel_ids = [source.channel_id for source in sources if source.channel_id]
        saved, question = SavedAnswers(self._store, server_id), question[:LONGEST_QUERY]
        private = [id for id in await saved.readerships() if id]
        answers = await saved.to(question) or await self.chooser.nearest(saved, question, private)
        return answers, await self._search(question, shelves, channel_ids) or []

    async def _quotable(self, request: Request, shelves: list[int]) -> list[int]:
        chosen = await self._database.read(
            lambda c: self._library.sources(c, "pins", "messages", shelves=shelves)
        )
        ids, channels = {source.channel_id for source in chosen}, request.channels
        return [id for id in ids if channels and await channels.may_quote(id)]

    async def _search(
        self, question: str, shelves: list[int], channel_ids: list[int]
    ) -> list[dict[str, str]] | None:
        """None if the reranker turns down all that is found."""
        search = {
            "text": question,
            "shelves": shelves,
            "channel_ids": channel_ids,
            "most": MOST_PASSAGES,
            "is_choosy": self._model.has_aids,
        }
        found: list[dict[str, str]] | None = await self._worker.ask(search, None)
        if found is None:
            raise CallFailed(choosing.SEARCH_IS_DOWN)
        is_large = await self._database.read(
            lambda c: self._library.has_more_than(c, shelves, SMALL_LIBRARY)
        )
        if not (found and is_large):
            return found
        sifted = await self._reranker.sift(question, [Excerpt(**each) for each in found])
        return list(map(asdict, sifted)) or None

    async def _note_forums(self) -> None:
        self.watched = {each.channel_id: each.since for each in await self._forums.listed()}

    async def _note_servers(self, servers: Servers | None) -> None:
        """Without `servers`, the folder may have no server yet, and it is offered in all."""
        with_documents = {*self._unread, *await self._database.read(self._library.servers)}
        stocked = sorted({*with_documents, *await servers_with_answers(self._store)})
        audience = await self._audience.ids(servers)
        if GENERAL not in stocked:
            self.offered_in = stocked
            return
        if audience is None or not (audience or servers):
            self.offered_in = None
        else:
            self.offered_in = sorted({*stocked, *audience} - {GENERAL})
        if servers:
            await self._audience.warn_of_the_rest(servers)

    async def _index(self) -> None:
        """A question gets its turn with the worker between any two steps."""
        while self.offered_in is None or self.offered_in or await self._store.gaps.has_ungrouped():
            if not await self._worker.ask({}, None):
                break


async def _repeat(chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except Outage as outage:
            log.warning("%s", outage)
        await asyncio.sleep(CHECK_EVERY)


AGENT = Librarian
