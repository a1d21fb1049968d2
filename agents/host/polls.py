"""Makes polls and quizzes."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from agents.host import replies
from agents.host.clock import time_of
from agents.host.errand import Errand
from agents.host.orders import MakePoll, MakeQuiz, When
from agents.host.rounds import LOCK, Round, Rounds
from agents.planner.orders import Length
from agents.planner.times import stamp
from parley.agent import Reply
from parley.errors import CallFailed, giving_up
from parley.hosting import Poll

HOUR = 3600
SHORTEST, LONGEST = 60, 768 * HOUR  # seconds
POLL_LASTS, QUIZ_LASTS = Length(amount=24, unit="hours"), Length(amount=1, unit="hours")


@dataclass(frozen=True)
class Ballot:
    """A question, with its answers in the order in which they are shown."""

    question: str
    answers: Sequence[str]
    right: int | None = None
    is_multiple: bool = False


class Polls:
    """Its methods raise CallFailed."""

    def __init__(self, errand: Errand, rounds: Rounds) -> None:
        self._errand = errand
        self._request = errand.request
        self._hosting = errand.hosting
        self._rounds = rounds

    async def make_poll(self, order: MakePoll) -> Reply:
        ballot = Ballot(order.question, order.answers, is_multiple=order.multiple)
        what = "this poll" + " with several votes each" * order.multiple
        return await self._open(what, [ballot], order.closes or POLL_LASTS, order.channel)

    async def make_quiz(self, order: MakeQuiz) -> Reply:
        """Everyone can read the question to confirm, so it does not mark the right answers."""

        async def shuffle() -> list[list[str]]:
            choices = ([each.right, *each.wrong] for each in order.questions)
            return [random.sample(answers, len(answers)) for answers in choices]

        shuffled = await self._request.journal.once("shuffle", shuffle)
        ballots = [
            Ballot(each.question, answers, answers.index(each.right))
            for each, answers in zip(order.questions, shuffled, strict=True)
        ]
        return await self._open("this quiz", ballots, order.closes or QUIZ_LASTS, order.channel)

    async def _open(
        self, what: str, ballots: Sequence[Ballot], closes: When, channel: str
    ) -> Reply:
        errand, channel_id = self._errand, await self._channel_id(channel)
        await self._hosting.check_polls(channel_id, len(ballots))
        zone = await errand.clock.zone_for(closes)
        closes_at = _closing(closes, zone, await errand.clock.now())
        until = _for(closes) if isinstance(closes, Length) else f"until {stamp(closes_at)}"
        listed = ("\n".join([b.question, *(f"- {each}" for each in b.answers)]) for b in ballots)
        await errand.confirm(f"post {what} in <#{channel_id}>, open {until}", "\n\n".join(listed))
        now = await errand.clock.now()
        if isinstance(closes, Length):  # it counts from the click
            closes_at = _closing(closes, zone, now)
        round, shortfall = Round(self._request.person.id, closes_at), ""
        for posted, ballot in enumerate(ballots):
            title = "Poll" if ballot.right is None else f"Question {posted + 1} of {len(ballots)}"
            try:
                round = await self._post(round, title, ballot, channel_id, now)
            except CallFailed as failure:
                if not posted:
                    raise
                shortfall = f"I posted {posted} of {len(ballots)}. {failure}"
                break
        return replies.opened(round, await errand.clock.now(), shortfall)

    async def _post(
        self, round: Round, title: str, ballot: Ballot, channel_id: int, now: float
    ) -> Round:
        """Discord counts in whole hours, so `reporting.py` ends a poll that is due before then."""
        if ended := self._request.budget.ended:  # it would be cut off before it is in the store
            raise CallFailed(giving_up(ended))
        seconds = round.closes_at - math.ceil(now)
        hours = max(math.ceil(seconds / HOUR), 1)
        caption = f"-# {title}, from {replies.plain(self._request.person.name)}"
        if hours * HOUR - seconds >= SHORTEST:
            caption += f". Voting ends at {stamp(round.closes_at, 't')}"
        poll = Poll(
            caption, ballot.question, ballot.answers, hours, round.closes_at, ballot.is_multiple
        )
        message = await self._hosting.post_poll(channel_id, poll)
        round = replace(round, messages=(*round.messages, message))
        if ballot.right is not None:
            round = replace(round, right_answers=(*round.right_answers, ballot.right))
        add = partial(self._rounds.add_last_poll, round=round)
        await self._request.journal.transact("add poll", add, LOCK)
        return round

    async def _channel_id(self, name: str) -> int:
        async def look() -> int:
            assert self._request.channels  # it is in a server
            return (await self._request.channels.to_post_in(name.removeprefix("#"))).channel_id

        return await self._request.journal.once("channel", look)


def _for(length: Length) -> str:
    return f"for {length.amount:g} {length.unit[:-1] if length.amount == 1 else length.unit}"


def _closing(closes: When, zone: str, now: float) -> int:
    closes_at = time_of(closes, zone, now)
    if not SHORTEST <= closes_at - round(now) <= LONGEST:
        raise CallFailed("A poll can be open for a minute at least, and 32 days at most.")
    return closes_at
