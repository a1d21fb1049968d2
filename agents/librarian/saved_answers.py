"""The answers that a server's moderators have saved. It needs no Discord and no running bot.

The store must have Librarian's tables: `store.add_tables(agents.librarian.tables.TABLES)`.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from agents.librarian.tables import ANSWERS_LOCK, answers, wordings
from parley.errors import CallFailed
from parley.people import Asker
from parley.store import Store
from parley.store.gaps import LONGEST_QUESTION, Homes, close_gaps
from parley.store.schema.feedback import gaps
from parley.text import clean, digest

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
        lines = (" ".join(each.replace("\0", "").split()) for each in self.questions)
        distinct: dict[int, str] = {}
        for line in filter(None, lines):
            distinct.setdefault(digest(line), line)
        text = clean(self.text).replace("\r\n", "\n").replace("\0", "").strip()  # as it is stored
        if not (distinct and text):
            raise Refused("A saved answer needs a question and an answer.")
        if len(text) > LONGEST_ANSWER:
            raise Refused(f"An answer has at most {LONGEST_ANSWER:,} characters.")
        if max(map(len, distinct.values())) > LONGEST_QUESTION:
            raise Refused(f"A question has at most {LONGEST_QUESTION:,} characters.")
        if len(distinct) > MOST_WORDINGS_OF_ONE:
            raise Refused(f"An answer has at most {MOST_WORDINGS_OF_ONE:,} questions.")
        return Draft(list(distinct.values()), text, self.private_to, self.author_id, self.askers)


class _Wording(NamedTuple):
    answer_id: int
    text: str
    author_id: int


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
        checked = [draft.checked() for draft in drafts]
        if sum(len(draft.questions) for draft in checked) > MOST_WORDINGS:
            raise Refused(TOO_MANY)

        def save(connection: Connection) -> None:
            for private_to in dict.fromkeys(draft.private_to for draft in checked):
                self._add(connection, [d for d in checked if d.private_to == private_to], by)

        await self._database.transact(save, ANSWERS_LOCK)

    async def edit(self, id: int, questions: Sequence[str], text: str, by: Asker) -> None:
        """These questions replace its own. Who may read it stays the same."""
        draft = Draft(questions, text).checked()

        def edit(connection: Connection) -> None:
            this = update(answers).where(self._ours).filter_by(id=id)
            changed = this.values(**_stamp(by), text=draft.text, embedded_by=None, vector=None)
            if not (row := connection.execute(changed.returning(answers.c.private_to)).first()):
                raise Refused(f"There is no saved answer {id}.")
            dropped = wordings.c.text.not_in(draft.questions)
            connection.execute(delete(wordings).filter_by(answer_id=id).where(dropped))
            self._give_questions(connection, [(id, draft)], row.private_to, by, is_edit=True)

        await self._database.transact(edit, ANSWERS_LOCK)

    async def remove(self, id: int) -> bool:
        def remove(connection: Connection) -> bool:
            if not connection.execute(delete(answers).where(self._ours).filter_by(id=id)).rowcount:
                return False
            connection.execute(delete(wordings).filter_by(answer_id=id))
            return True

        return await self._database.transact(remove, ANSWERS_LOCK)

    def write(self, connection: Connection, draft: Draft, by: Asker) -> int:
        """Saves within a transaction that holds ANSWERS_LOCK, and gives the answer's id."""
        return self._add(connection, [draft.checked()], by)[0]

    def _add(self, connection: Connection, drafts: Sequence[Draft], by: Asker) -> list[int]:
        """All are for the same readers. One that is saved already only gains questions.

        It takes a few statements however many there are, since the bots wait for the store.
        """
        key = self._key | {"private_to": drafts[0].private_to}
        authors = {draft.text: draft.author_id for draft in drafts}
        same = select(answers.c.text, answers.c.id).filter_by(**key)
        same = same.where(answers.c.text.in_(authors))
        known = set(connection.scalars(same))
        new = [{"text": text, "author_id": id} for text, id in authors.items() if text not in known]
        if new:
            connection.execute(insert(answers).values(**key, **_stamp(by)), new)
        ids = {row.text: row.id for row in connection.execute(same)}
        numbered = [(ids[draft.text], draft) for draft in drafts]
        self._give_questions(connection, numbered, drafts[0].private_to, by, is_edit=False)
        return [id for id, _ in numbered]

    def _give_questions(
        self,
        connection: Connection,
        numbered: Sequence[tuple[int, Draft]],
        private_to: int | None,
        by: Asker,
        is_edit: bool,
    ) -> None:
        """Gives each answer its draft's questions, which other answers for those readers lose."""
        wanted = {
            digest(text): _Wording(id, text, draft.askers.get(text, 0))
            for id, draft in numbered
            for text in draft.questions
        }
        rivals = select(answers.c.id).where(self._ours).filter_by(private_to=private_to)
        query = select(*wordings.c["id", "answer_id", "digest", "author_id"])
        query = query.where(wordings.c.digest.in_(wanted), wordings.c.answer_id.in_(rivals))
        stored = connection.execute(query).all()
        taken = [row for row in stored if row.answer_id != wanted[row.digest].answer_id]
        kept = {row.digest for row in stored if row.answer_id == wanted[row.digest].answer_id}
        new = {key: each for key, each in wanted.items() if key not in kept}
        # Saving the same again is no news to someone who voted it down.
        askers = self._close_gaps(connection, wanted if is_edit else new, private_to, by)
        askers |= {row.digest: row.author_id for row in taken if row.author_id}
        connection.execute(delete(wordings).where(wordings.c.id.in_([row.id for row in taken])))
        rows = [
            each._asdict() | {"digest": key, "author_id": each.author_id or askers.get(key, 0)}
            for key, each in new.items()
        ]
        if rows:
            connection.execute(insert(wordings), rows)
        touched = {*(row.answer_id for row in taken), *(id for id, _ in numbered)}
        has_any = select(wordings.c.id).where(wordings.c.answer_id == answers.c.id).exists()
        connection.execute(delete(answers).where(answers.c.id.in_(touched), ~has_any))
        self._check_size(connection)

    def _close_gaps(
        self,
        connection: Connection,
        answered: Mapping[int, _Wording],
        private_to: int | None,
        by: Asker,
    ) -> dict[int, int]:
        """Those with exactly these questions. Gives the member who first asked each, by digest."""
        query = select(*gaps.c["id", "digest", "person_id", "home_id", "closed_at"])
        query = query.where(self._gaps.within(self.server_id), gaps.c.digest.in_(answered))
        asked = connection.execute(query.order_by(gaps.c.id.desc())).all()
        by_answer = defaultdict(list)
        for row in asked:
            if not row.closed_at and private_to in (None, row.home_id):
                by_answer[answered[row.digest].answer_id].append(row.id)
        for answer_id, ids in by_answer.items():
            close_gaps(connection, gaps.c.id.in_(ids), answer_id)
        return {row.digest: row.person_id for row in asked if row.person_id != by.id}

    def _check_size(self, connection: Connection) -> None:
        ours = wordings.c.answer_id.in_(select(answers.c.id).where(self._ours))
        if (connection.scalar(select(func.count(wordings.c.id)).where(ours)) or 0) > MOST_WORDINGS:
            raise Refused(TOO_MANY)


def _stamp(by: Asker) -> dict[str, object]:
    return {"saver_id": by.id, "saver_name": by.name, "saved_at": time.time()}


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
