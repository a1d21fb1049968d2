"""The answers that a server's moderators have saved. It needs no Discord and no running bot.

The store must have Librarian's tables: `store.add_tables(agents.librarian.tables.TABLES)`.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from agents.librarian.tables import ANSWERS_LOCK, answers, wordings
from parley.errors import CallFailed
from parley.people import Asker
from parley.store import Store
from parley.store.gaps import LONGEST_QUESTION, Homes, close_gaps
from parley.store.schema.feedback import gaps
from parley.text import digest

LONGEST_ANSWER = 4000  # characters, which is what a form in Discord takes
MOST_WORDINGS = 10_000  # in one server
MOST_WORDINGS_OF_ONE = 1000
TOO_MANY = f"A server has at most {MOST_WORDINGS:,} saved questions."
OWNER = Asker(0, "the owner")  # who saves from the command line or the console


class Refused(CallFailed):
    """Nothing was changed. The message says why."""


@dataclass(frozen=True)
class SavedAnswer:
    id: int
    text: str
    saver_name: str  # empty once they have used /forget
    saved_at: float
    private_to: int | None  # the channel to whose readers it is kept
    questions: Sequence[str]
    author_id: int = 0  # if it is someone else's message

    @property
    def credit(self) -> str:
        day = datetime.fromtimestamp(self.saved_at, UTC)
        return f"by {self.saver_name or 'a moderator'} on {day.day} {day:%B %Y}"


@dataclass(frozen=True)
class Draft:
    """An answer that is to be saved."""

    questions: Sequence[str]
    text: str
    private_to: int | None = None
    # The members whose words these are, so that /forget finds them. 0 for the moderator's own.
    author_id: int = 0
    askers: Mapping[str, int] = field(default_factory=dict)  # by question

    def checked(self) -> "Draft":
        """Each question once and on one line. Raises Refused."""
        lines = (" ".join(each.split()) for each in self.questions)
        distinct: dict[int, str] = {}
        for line in filter(None, lines):
            distinct.setdefault(digest(line), line)
        text = self.text.replace("\r\n", "\n").strip()
        if not (distinct and text):
            raise Refused("A saved answer needs a question and an answer.")
        if len(text) > LONGEST_ANSWER:
            raise Refused(f"An answer has at most {LONGEST_ANSWER:,} characters.")
        if max(map(len, distinct.values())) > LONGEST_QUESTION:
            raise Refused(f"A question has at most {LONGEST_QUESTION:,} characters.")
        if len(distinct) > MOST_WORDINGS_OF_ONE:
            raise Refused(f"An answer has at most {MOST_WORDINGS_OF_ONE:,} questions.")
        return Draft(list(distinct.values()), text, self.private_to, self.author_id, self.askers)


async def servers_with_answers(store: Store) -> list[int]:
    query = select(answers.c.server_id).filter_by(backend=store.backend).distinct()
    return [id for (id,) in await store.database.rows(query)]


class SavedAnswers:
    """Of one server. Whoever calls this has checked that the person is one of its moderators.

    A question has one answer for the same readers. Saving it again takes it from the older answer,
    which goes when it loses its last. An open gap with exactly that question is closed.
    """

    def __init__(self, store: Store, server_id: int) -> None:
        self._database = store.database
        self._gaps = store.gaps
        self._key = {"backend": store.backend, "server_id": server_id}
        self.server_id = server_id
        self._ours = (answers.c.backend == store.backend) & (answers.c.server_id == server_id)

    async def listed(self) -> list[SavedAnswer]:
        """The most recently saved first."""
        return await self._database.read(lambda c: _read(c, self._ours))

    async def among(self, ids: Sequence[int]) -> list[SavedAnswer]:
        """Those that exist, in that order."""
        found = await self._database.read(lambda c: _read(c, self._ours & answers.c.id.in_(ids)))
        return sorted(found, key=lambda answer: ids.index(answer.id))

    async def get(self, id: int) -> SavedAnswer | None:
        return next(iter(await self.among([id])), None)

    async def to(self, question: str) -> list[SavedAnswer]:
        """Those that have exactly this question, the most recently saved first."""
        theirs = answers.c.id.in_(select(wordings.c.answer_id).filter_by(digest=digest(question)))
        return await self._database.read(lambda c: _read(c, self._ours & theirs))

    async def readerships(self) -> set[int | None]:
        """The values of `private_to` that there are. Empty if nothing is saved."""
        query = select(answers.c.private_to).where(self._ours).distinct()
        return {id for (id,) in await self._database.rows(query)}

    async def save(
        self, draft: Draft, by: Asker, gap_id: int | None = None, homes: Homes = None
    ) -> int:
        """Gives the answer's id. It also closes that gap, as far as it is within `homes`."""

        def save(connection: Connection) -> int:
            id = self.write(connection, draft, by)
            if gap_id:
                close_gaps(connection, self._gaps.group_of(self.server_id, gap_id, homes), id)
            return id

        return await self._database.transact(save, ANSWERS_LOCK)

    async def save_all(self, drafts: Iterable[Draft], by: Asker) -> None:
        """All of them, or none."""

        def save(connection: Connection) -> None:
            for draft in drafts:
                self._write(connection, draft.checked(), by, None)
            self._check_size(connection)

        await self._database.transact(save, ANSWERS_LOCK)

    async def edit(self, id: int, questions: Sequence[str], text: str, by: Asker) -> None:
        """These questions replace its own. Who may read it stays the same."""
        write = partial(self.write, draft=Draft(questions, text), by=by, id=id)
        await self._database.transact(write, ANSWERS_LOCK)

    async def remove(self, id: int) -> bool:
        def remove(connection: Connection) -> bool:
            if not connection.execute(delete(answers).where(self._ours).filter_by(id=id)).rowcount:
                return False
            connection.execute(delete(wordings).filter_by(answer_id=id))
            return True

        return await self._database.transact(remove, ANSWERS_LOCK)

    def write(self, connection: Connection, draft: Draft, by: Asker, id: int | None = None) -> int:
        """Saves, or with an `id` edits, within a transaction that holds ANSWERS_LOCK."""
        id = self._write(connection, draft.checked(), by, id)
        self._check_size(connection)
        return id

    def _write(self, connection: Connection, draft: Draft, by: Asker, id: int | None) -> int:
        wanted = {digest(each): each for each in draft.questions}
        stamp = {"saver_id": by.id, "saver_name": by.name, "saved_at": time.time()}
        is_edit = id is not None
        if id is None:
            id, private_to = self._same_or_new(connection, draft, stamp), draft.private_to
        else:
            private_to = self._reword(connection, id, draft, stamp)
        authors = self._take_from_others(connection, id, private_to, wanted)
        kept = set(connection.scalars(select(wordings.c.digest).filter_by(answer_id=id)))
        # Saving the same again is no news to someone who voted it down.
        news = wanted.keys() if is_edit else wanted.keys() - kept
        asked = self._gaps.within(self.server_id) & gaps.c.digest.in_(news)
        members = _ASKERS.where(asked, gaps.c.person_id != by.id)
        authors = {row.digest: row.person_id for row in connection.execute(members)} | authors
        new = [
            {"answer_id": id, "digest": key, "text": text}
            | {"author_id": draft.askers.get(text) or authors.get(key, 0)}
            for key, text in wanted.items()
            if key not in kept
        ]
        if new:
            connection.execute(insert(wordings), new)
        close_gaps(connection, asked & (gaps.c.home_id == private_to) if private_to else asked, id)
        return id

    def _same_or_new(
        self, connection: Connection, draft: Draft, stamp: Mapping[str, object]
    ) -> int:
        """An answer that is saved already only gains questions, and keeps its date."""
        row = self._key | {"text": draft.text, "private_to": draft.private_to}
        new = insert(answers).values(**row, **stamp, author_id=draft.author_id)
        same = connection.scalar(select(answers.c.id).filter_by(**row))
        return int(same or connection.execute(new.returning(answers.c.id)).scalar_one())

    def _reword(
        self, connection: Connection, id: int, draft: Draft, stamp: Mapping[str, object]
    ) -> int | None:
        """Gives the answer's `private_to`."""
        this = update(answers).where(self._ours).filter_by(id=id).returning(answers.c.private_to)
        changed = this.values(**stamp, text=draft.text, embedded_by=None, vector=None)
        if not (row := connection.execute(changed).first()):
            raise Refused(f"There is no saved answer {id}.")
        dropped = wordings.c.text.not_in(draft.questions)
        connection.execute(delete(wordings).filter_by(answer_id=id).where(dropped))
        private_to: int | None = row.private_to
        return private_to

    def _take_from_others(
        self, connection: Connection, id: int, private_to: int | None, digests: Iterable[int]
    ) -> dict[int, int]:
        """Gives the members who asked those questions so, by digest."""
        rival = select(answers.c.id).where(self._ours, answers.c.id == wordings.c.answer_id)
        rival = rival.filter_by(private_to=private_to).where(answers.c.id != id)
        taken = delete(wordings).where(wordings.c.digest.in_(digests), rival.exists())
        rows = connection.execute(taken.returning(*wordings.c["answer_id", "digest", "author_id"]))
        if lost := rows.all():
            losers = {row.answer_id for row in lost}
            has_any = select(wordings.c.id).where(wordings.c.answer_id == answers.c.id).exists()
            connection.execute(delete(answers).where(answers.c.id.in_(losers), ~has_any))
        return {row.digest: row.author_id for row in lost if row.author_id}

    def _check_size(self, connection: Connection) -> None:
        ours = wordings.c.answer_id.in_(select(answers.c.id).where(self._ours))
        if (connection.scalar(select(func.count(wordings.c.id)).where(ours)) or 0) > MOST_WORDINGS:
            raise Refused(TOO_MANY)


_ASKERS = select(gaps.c.digest, gaps.c.person_id).order_by(gaps.c.id.desc())  # the first one wins


def _read(connection: Connection, which: ColumnElement[bool]) -> list[SavedAnswer]:
    questions = defaultdict(list)
    theirs = wordings.c.answer_id.in_(select(answers.c.id).where(which))
    query = select(wordings.c.answer_id, wordings.c.text).where(theirs).order_by(wordings.c.id)
    for id, text in connection.execute(query):
        questions[id].append(text)
    c = answers.c
    rows = select(c.id, c.text, c.saver_name, c.saved_at, c.private_to, c.author_id).where(which)
    newest_first = connection.execute(rows.order_by(c.saved_at.desc(), c.id.desc()))
    return [SavedAnswer(**row._asdict(), questions=questions[row.id]) for row in newest_first]
