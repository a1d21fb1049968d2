"""Runs: one bot's work on one message, from the claim to the last post."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, or_, select, update

from parley.completions import Completion
from parley.people import Place
from parley.replies import Reply
from parley.store.database import Database, upsert
from parley.store.directory import LIVING, alive_since
from parley.store.journal import Journal
from parley.store.schema.core import bots, journal, posts, runs
from parley.store.schema.quoted import FORGOTTEN, erase, quoted_people

NOBODY = ""  # the owner of an unfinished run that no process has taken up

# A "command" is a person's request whose text is not read from its message: a slash command, a
# button, or a mention of the shared bot that was meant for a bot with a token of its own.
Sender = Literal["person", "command", "teammate", "outsider"]


@dataclass(frozen=True)
class Run:
    bot: str
    message_id: int
    chain_id: str
    depth: int  # 0 unless a teammate called
    sender: Sender
    author_id: int
    server_id: int | None
    channel_id: int
    question: str | None = None  # known at the claim only for a command

    @classmethod
    def of_command(
        cls, bot: str, message_id: int, person_id: int, place: Place, question: str
    ) -> "Run":
        where = place.server_id, place.channel_id
        return cls(
            bot, message_id, f"{bot} {message_id}", 0, "command", person_id, *where, question
        )

    @property
    def is_for_a_person(self) -> bool:
        return self.sender in ("person", "command")


@dataclass(frozen=True)
class Source:
    """A message that a conversation is about. Its text and its files stay in Discord."""

    channel_id: int
    message_id: int
    has_files: bool
    is_quoted: bool  # whether this run's question pointed at it
    run_id: int  # of the run that brought it in. It is dropped when that run is
    is_answer: bool = False  # whether it is that run's answer, whose id is not known until later


@dataclass(frozen=True)
class Progress:
    """The state of a run that a caller is waiting for."""

    is_over: bool
    is_attended: bool  # whether a living process has it, and so enforces its time limit
    is_paused: bool
    posts: list[int]


_RUN = [runs.c[field] for field in Run.__dataclass_fields__]
# Built once, since building a statement takes longer than running it.
_THIS: dict[str, Any] = {
    name: bindparam(f"this_{name}") for name in ("backend", "bot", "message_id")
}
_SET = update(runs).filter_by(**_THIS)
_IS_FREE = (runs.c.owner >= NOBODY) & (
    runs.c.owner.not_in(LIVING) | (runs.c.owner == bindparam("me"))
)
_ADOPTABLE = select(*_RUN).filter_by(chat=bindparam("chat"), bot=bindparam("bot")).where(_IS_FREE)
_QUOTES_THE_FORGOTTEN = select(quoted_people).filter_by(
    backend=bindparam("backend"), chain_id=bindparam("chain_id"), person_id=FORGOTTEN
)
_ORPHANS = (
    select(*_RUN)
    .filter_by(chat=bindparam("chat"))
    .where(_IS_FREE)
    .where(runs.c.bot.not_in(select(bots.c.name).filter_by(chat=bindparam("chat"))))
)
_CLEAR_JOURNAL = delete(journal).filter_by(**_THIS)


class Runs:
    def __init__(self, database: Database, backend: str, chat: str) -> None:
        self._database = database
        self._backend = backend
        self._chat = chat

    async def claim(self, run: Run, owner: str) -> Journal | None:
        """Succeeds once for each message, however often it comes and to however many processes."""
        row = vars(run) | {"backend": self._backend, "chat": self._chat, "owner": owner}
        row |= {"started_at": time.time(), "attempts": 0, "paused": False, "remembered": True}
        claimed = await self._database.transact(lambda connection: upsert(connection, runs, row))
        return Journal(self._database, self._key(run), owner) if claimed else None

    async def claimed_among(self, bot: str, message_ids: Collection[int]) -> set[int]:
        query = select(runs.c.message_id).filter_by(backend=self._backend, bot=bot)
        rows = await self._database.rows(query.where(runs.c.message_id.in_(message_ids)))
        return {id for (id,) in rows}

    async def remembered_among(
        self, bot: str, message_ids: Collection[int]
    ) -> dict[int, int | None]:
        """Those that were claimed, each with its author unless it is no longer context."""
        query = select(runs.c.message_id, runs.c.author_id, runs.c.remembered)
        query = query.filter_by(backend=self._backend, bot=bot)
        rows = await self._database.rows(query.where(runs.c.message_id.in_(message_ids)))
        return {id: author_id if remembered else None for id, author_id, remembered in rows}

    async def adopt(
        self, bot: str, owner: str, is_wanted: Callable[[Run], bool]
    ) -> list[tuple[Run, Journal]]:
        """Takes the wanted ones of the unfinished runs that no other living process owns."""
        values = {"chat": self._chat, "bot": bot, "me": owner, "since": alive_since()}
        rows = await self._database.read(lambda c: c.execute(_ADOPTABLE, values).all())
        found = sorted(filter(is_wanted, (Run(*row) for row in rows)), key=lambda r: r.message_id)

        def take(connection: Connection) -> list[tuple[Run, Journal]]:
            adopted = []
            for run in found:
                key = self._key(run)
                free = {"me": owner, "since": alive_since(), "owner": owner, "paused": False}
                if connection.execute(_SET.where(_IS_FREE), self._this(run) | free).rowcount:
                    done = connection.execute(select(journal).filter_by(**key))
                    entries = {entry.key: entry.value for entry in done}
                    adopted.append((run, Journal(self._database, key, owner, entries)))
            return adopted

        return await self._database.transact(take, lock="adoption") if found else []

    async def owned_by(self, owner: str) -> set[int]:
        """The messages of its unfinished runs, once any adoption that is under way has ended."""
        query = select(runs.c.message_id).filter_by(owner=owner)
        return await self._database.transact(lambda c: set(c.scalars(query)), lock="adoption")

    async def of_unlisted_bots(self, owner: str) -> list[Run]:
        """The unfinished runs that no other living process owns, and whose bot has left."""
        values = {"chat": self._chat, "me": owner, "since": alive_since()}
        rows = await self._database.read(lambda c: c.execute(_ORPHANS, values).all())
        return [Run(*row) for row in rows]

    async def count_attempt(self, run: Run) -> int:
        this = update(runs).filter_by(**self._key(run)).values(attempts=runs.c.attempts + 1)
        counted = this.returning(runs.c.attempts)
        return int(await self._database.transact(lambda c: c.execute(counted).scalar_one()))

    async def set_paused(self, run: Run, paused: bool) -> None:
        await self._database.execute(update(runs).filter_by(**self._key(run)).values(paused=paused))

    async def record_question(self, run: Run, question: str) -> None:
        """So that the owner can see what is under way. A forgotten run is over, and stays empty."""
        unfinished, values = _SET.where(runs.c.owner.is_not(None)), {"question": question}
        await self._database.transact(lambda c: c.execute(unfinished, self._this(run) | values))

    async def model_replies(self, bot: str, message_id: int) -> list[Completion]:
        """What its model has said so far, to a run that is under way."""
        query = select(journal.c.value).where(journal.c.key.regexp_match("^model [0-9]+$"))
        query = query.filter_by(backend=self._backend, bot=bot, message_id=message_id)
        rows = await self._database.rows(query.order_by(journal.c.written_at))
        return [Completion(**value) for (value,) in rows]

    async def unfinished(self) -> dict[str, int]:
        """How many runs each bot has that are not over."""
        query = select(runs.c.backend, runs.c.bot).where(runs.c.owner >= NOBODY)
        rows = await self._database.rows(query)
        return Counter(bot for backend, bot in rows if backend == self._backend)

    def record_reply(
        self,
        run: Run,
        question: str,
        sources: Sequence[Source],
        reply: Reply,
        connection: Connection,
    ) -> None:
        """Called before the reply is posted, so that the quickest follow-up finds it."""
        answer = {"status": reply.status, "answer": reply.text, "transcript": reply.transcript}
        asked = {"question": question, "sources": list(map(vars, sources)) or None}
        connection.execute(_SET, self._this(run) | asked | answer)

    async def close(self, run: Run, message_ids: Sequence[int], status: str | None = None) -> None:
        def record(connection: Connection) -> None:
            for id in message_ids:
                row = {"backend": self._backend, "message_id": id, "run_id": run.message_id}
                upsert(connection, posts, row)
            over = {"finished_at": time.time(), "owner": None} | (
                {"status": status} if status else {}
            )
            connection.execute(_SET, self._this(run) | over)
            connection.execute(_CLEAR_JOURNAL, self._this(run))
            chain = {"backend": self._backend, "chain_id": run.chain_id}
            if connection.execute(_QUOTES_THE_FORGOTTEN, chain).first():
                erase(connection, self._backend, runs.c.message_id == run.message_id)

        await self._database.transact(record)

    async def progress(self, bot: str, message_id: int) -> Progress | None:
        """None if the message has not been claimed."""
        state = select(runs.c.owner.is_(None), runs.c.owner.in_(LIVING), runs.c.paused)
        posted = select(posts.c.message_id).filter_by(backend=self._backend, run_id=message_id)

        def read(connection: Connection) -> Progress | None:
            this = state.where(*_matching(self._backend, bot, message_id))
            if not (row := connection.execute(this, {"since": alive_since()}).first()):
                return None
            return Progress(row[0], bool(row[1]), row[2], list(connection.scalars(posted)))

        return await self._database.read(read)

    async def outcome(self, bot: str, message_id: int) -> Reply | None:
        """None until the run is over."""
        query = select(runs).where(*_matching(self._backend, bot, message_id)).filter_by(owner=None)
        for row in await self._database.rows(query):
            return Reply(row.answer or "", row.status or "failed", transcript=row.transcript)
        return None

    async def question(self, bot: str, message_id: int) -> str | None:
        """The text that the run answered."""
        query = select(runs.c.question).where(*_matching(self._backend, bot, message_id))
        return next((question for (question,) in await self._database.rows(query)), None)

    async def open_chains(
        self, server_id: int | None, *, channel_id: int | None = None, person_id: int | None = None
    ) -> list[str]:
        """The chains of the requests that are under way, in a channel or for a person."""
        query = select(runs.c.chain_id).filter_by(chat=self._chat, server_id=server_id, depth=0)
        if channel_id:  # a thread has the id of the message that it hangs under
            query = query.where(
                or_(runs.c.channel_id == channel_id, runs.c.message_id == channel_id)
            )
        if person_id:
            query = query.where(runs.c.author_id == person_id)
        return [id for (id,) in await self._database.rows(query.where(runs.c.owner >= NOBODY))]

    async def latest_chain(self, bot: str, author_id: int, within: float) -> str | None:
        """The chain of this author's last request, unless that ended over `within` seconds ago."""
        theirs = select(runs).filter_by(backend=self._backend, bot=bot, author_id=author_id)
        for row in await self._database.rows(theirs.order_by(runs.c.message_id.desc()).limit(1)):
            if not row.finished_at or row.finished_at > time.time() - within:
                return str(row.chain_id)
        return None

    async def has_finished_any(self, bot: str) -> bool:
        query = select(runs.c.message_id).filter_by(backend=self._backend, bot=bot, owner=None)
        return bool(await self._database.rows(query.limit(1)))

    async def claims_on(self, message_id: int) -> list[Run]:
        query = select(*_RUN).filter_by(message_id=message_id).order_by(runs.c.started_at)
        return [Run(*row) for row in await self._database.rows(query)]

    async def latest_channels(self, bot: str, runs_back: int) -> set[int]:
        """The servers' channels in which the bot had its latest requests."""
        query = select(runs.c.channel_id).filter_by(backend=self._backend, bot=bot, depth=0)
        query = query.where(runs.c.server_id.is_not(None)).order_by(runs.c.message_id.desc())
        return {id for (id,) in await self._database.rows(query.limit(runs_back))}

    async def known_dms(self, bots: Collection[str]) -> list[int]:
        """The DM channels in which these bots were asked something. Discord has no list of them."""
        query = select(runs.c.channel_id).filter_by(chat=self._chat, server_id=None)
        rows = await self._database.rows(query.where(runs.c.bot.in_(bots)).distinct())
        return [id for (id,) in rows]

    def _this(self, run: Run) -> dict[str, Any]:
        return {f"this_{name}": part for name, part in self._key(run).items()}

    def _key(self, run: Run) -> dict[str, Any]:
        return {"backend": self._backend, "bot": run.bot, "message_id": run.message_id}


def _matching(backend: str, bot: str, message_id: int) -> list[Any]:
    return [runs.c.backend == backend, runs.c.bot == bot, runs.c.message_id == message_id]
