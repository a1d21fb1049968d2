"""Which of people's requests to list, for `parley runs` and the console."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Text, func, or_, select
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

from parley.replies import Status
from parley.store.schema.core import BACKENDS, chains, posts, runs
from parley.store.votes import has_vote
from parley.text import clean

RunStatus = Literal[Status, "running"]
Verdict = Literal["helpful", "unhelpful"]

MOST_WORDS = 8
_MESSAGE = re.compile(r"(?:\S*/channels/\S+/)?([0-9]{15,19})")  # its link, or its id
_PERSON = re.compile(r"(?:<@!?)?([0-9]{1,19})>?")


@dataclass(frozen=True)
class RunFilter:
    """A request must meet every part that is given."""

    backend: str | None = None
    search: str = ""  # words of the question or the answer, or a link to either
    status: RunStatus | None = None
    agent: str = ""  # that was asked, by the person or by a teammate
    person: str = ""  # an id, or a part of a name
    vote: Verdict | None = None  # that anyone gave its answer
    since: float | None = None
    before: float | None = None

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        """On `runs`, joined to `chains`."""
        yield runs.c.depth == 0
        yield runs.c.backend.in_([self.backend] if self.backend else BACKENDS)
        if self.since is not None:
            yield runs.c.started_at >= self.since
        if self.before is not None:
            yield runs.c.started_at < self.before
        if self.status:
            yield _has_status(self.status)
        if self.vote:
            yield has_vote(self.vote == "helpful")
        if agent := _typed(self.agent).lstrip("@").lower():
            other = runs.alias()
            same = select(other.c.bot).filter_by(backend=runs.c.backend, chain_id=runs.c.chain_id)
            yield same.filter_by(bot=agent).exists()
        if person := _typed(self.person):
            yield _is_by(person)
        if search := _typed(self.search):
            yield from _matches(search)


def status_of(run: Any) -> RunStatus:
    return (run.status or "failed") if run.owner is None else "running"


def _has_status(status: RunStatus) -> ColumnElement[bool]:
    if status == "running":
        return runs.c.owner >= ""
    return runs.c.owner.is_(None) & (func.coalesce(runs.c.status, "failed") == status)


def _is_by(person: str) -> ColumnElement[bool]:
    if (found := _PERSON.fullmatch(person)) and int(found[1]) < 2**63:
        return chains.c.person_id == int(found[1])
    return _has(chains.c.person["name"].as_string(), person.lstrip("@"))


def _matches(search: str) -> Iterator[ColumnElement[bool]]:
    if (found := _MESSAGE.fullmatch(search)) and (id := int(found[1])) < 2**63:
        answered = select(posts.c.run_id).where(posts.c.backend.in_(BACKENDS))
        run_id = func.coalesce(answered.filter_by(message_id=id).limit(1).scalar_subquery(), id)
        other = runs.alias()
        yield runs.c.chain_id.in_(select(other.c.chain_id).filter_by(message_id=run_id))
        return
    yield runs.c.server_id.is_not(None)  # a search would tell what was said in a DM
    for word in search.split(maxsplit=MOST_WORDS - 1):
        yield _has(runs.c.question, word) | _has(runs.c.answer, word)


def _has(text: ColumnElement[str], word: str) -> ColumnElement[bool]:
    """Only the capitals of English are folded, so other words are tried in their usual forms."""
    forms = {word, word.lower(), word.upper(), word.capitalize()}
    folded = sorted({form.encode().lower().decode() for form in forms})
    patterns = (re.sub(r"[%_/]", r"/\g<0>", form) for form in folded)
    return or_(*(_Folded(text).like(f"%{pattern}%", escape="/") for pattern in patterns))


class _Folded(FunctionElement[str]):
    """A text in which LIKE takes A to Z for a to z. ILIKE is half as slow again."""

    type = Text()
    inherit_cache = True


@compiles(_Folded, "sqlite")
def _as_it_is(text: _Folded, compiler: Any, **options: Any) -> str:
    return f"({compiler.process(text.clauses, **options)})"


@compiles(_Folded, "postgresql")
def _in_lower_case(text: _Folded, compiler: Any, **options: Any) -> str:
    return f'lower(({compiler.process(text.clauses, **options)}) COLLATE "C")'


def _typed(text: str) -> str:
    return clean(text).replace("\0", "").strip()
