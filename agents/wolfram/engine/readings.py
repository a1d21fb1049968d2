"""Notation with two usual readings, such as `sin 30` or `1/2x`.

Code that meets such notation calls `reads`, and follows its answer. The query is then answered
again with each choice reversed, and the reply gives the other result wherever that differs.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

from agents.wolfram.answer import Answer
from agents.wolfram.engine.refusals import Mismatch, Refusal, Unreadable

MOST_COMPARED = 4  # each costs as much as the query itself
MOST_STATED = 6
LONGEST_OTHER_RESULT = 120


@dataclass(frozen=True)
class Ambiguity:
    subject: str
    first: str
    second: str

    def option(self, is_first: bool) -> str:
        return self.first if is_first else self.second


@dataclass
class _Run:
    """One attempt at a query."""

    fixed: dict[Ambiguity, bool]
    leanings: dict[Ambiguity, bool] = field(default_factory=dict)
    taken: dict[Ambiguity, bool] = field(default_factory=dict)
    settled: dict[Ambiguity, bool] = field(default_factory=dict)
    disputed: set[Ambiguity] = field(default_factory=set)
    conventions: list[str] = field(default_factory=list)
    outcome: Answer | Refusal = field(default_factory=Refusal)


_RUN: ContextVar[_Run] = ContextVar("run")


def reads(ambiguity: Ambiguity, likely: bool = True) -> bool:
    """Whether to take the first reading. `likely` says whether a student would mean it here."""
    run = _current()
    if ambiguity in run.settled:
        return run.settled[ambiguity]
    wanted = run.fixed.get(ambiguity, run.leanings.get(ambiguity, likely))
    if wanted and not run.taken.get(ambiguity, True):
        run.disputed.add(ambiguity)
    return run.taken.setdefault(ambiguity, wanted)


def lean(ambiguity: Ambiguity, is_first: bool) -> None:
    """The kind of query makes one reading the likely one, as calculus does for `log`."""
    _current().leanings[ambiguity] = is_first


def settle(ambiguity: Ambiguity, is_first: bool) -> None:
    """The kind of query leaves no doubt, so no other reading is offered."""
    _current().settled[ambiguity] = is_first


def state(convention: str) -> None:
    """Tells the reader of a convention that the result depends on."""
    _current().conventions.append(convention)


def answers(query: str, solve: Callable[[], Answer]) -> Iterator[Answer]:
    """Gives the answer with its readings named, and then again with the other results.

    The first can be sent if the second takes too long.
    """
    run = _attempt(solve, {})
    if run.disputed:  # one query has one reading, so sin 5 / sin 30 is all in degrees
        run = _attempt(solve, dict.fromkeys(run.disputed, True))
    forced = None
    if isinstance(run.outcome, Mismatch):  # the likely reading makes no sense
        for ambiguity in list(run.taken)[:MOST_COMPARED]:
            if isinstance((other := _reversed(solve, run, ambiguity)).outcome, Answer):
                run, forced = other, ambiguity
                break
    if isinstance(found := run.outcome, Refusal):
        is_unread = isinstance(found, Unreadable)
        answer = Answer(query, notes=[str(found)], is_unread=is_unread)
        if is_unread:
            yield answer
            return
    else:
        answer = replace(found, notes=[*found.notes, *dict.fromkeys(run.conventions)])

    notes = {
        each: f"I read {each.subject} as {each.option(is_first)}."
        for each, is_first in list(run.taken.items())[:MOST_STATED]
    }
    yield replace(answer, notes=[*answer.notes, *notes.values()])
    if compared := [each for each in list(notes)[:MOST_COMPARED] if each != forced]:
        for ambiguity in compared:
            other = _reversed(solve, run, ambiguity)
            if _makes_no_difference(run.outcome, other.outcome):
                del notes[ambiguity]
            else:
                notes[ambiguity] += _offer(ambiguity.option(not run.taken[ambiguity]), other)
        yield replace(answer, notes=[*answer.notes, *notes.values()])


def _current() -> _Run:
    """Outside a query, each choice falls to its likely reading and is forgotten."""
    return _RUN.get(None) or _Run({})


def _attempt(solve: Callable[[], Answer], fixed: Mapping[Ambiguity, bool]) -> _Run:
    mark = _RUN.set(run := _Run(dict(fixed)))
    try:
        run.outcome = solve()
    except Refusal as refusal:
        run.outcome = refusal
    finally:
        _RUN.reset(mark)
    return run


def _reversed(solve: Callable[[], Answer], run: _Run, ambiguity: Ambiguity) -> _Run:
    return _attempt(solve, {**run.fixed, ambiguity: not run.taken[ambiguity]})


def _makes_no_difference(one: Answer | Refusal, other: Answer | Refusal) -> bool:
    if isinstance(other, Refusal):
        return isinstance(other, Mismatch | Unreadable) or isinstance(one, Refusal)
    if isinstance(one, Refusal):
        return False
    # Exact forms can differ and yet be equal, so their decimals are compared where they have any.
    results = {re.sub(r"(?:^|= )[^=≈]*≈| ", "", each.result or "") for each in (one, other)}
    return len(results) == 1 and one.pictures == other.pictures


def _offer(option: str, other: _Run) -> str:
    found = other.outcome
    if isinstance(found, Refusal) or found.pictures or not found.result:
        return f" It could also mean {option}."
    if len(found.result) > LONGEST_OTHER_RESULT:
        return f" As {option}, the result differs."
    return f" As {option}, it would be: {found.result}"
