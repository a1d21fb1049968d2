"""Shows the votes in a poll or a quiz, and closes one early."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import Connection

from agents.host import replies
from agents.host.errand import Errand
from agents.host.rounds import LOCK, Round, Rounds
from parley.agent import Reply
from parley.errors import CallFailed
from parley.hosting import MessageRef, Tally

NO_POLL = "I have no poll here. Reply to the one that you mean, or link it."
ROUND: TypeAdapter[Round | None] = TypeAdapter(Round | None)


class Votes:
    """Its methods raise CallFailed. A `poll_id` is 0 unless a button gave it."""

    def __init__(self, errand: Errand, rounds: Rounds) -> None:
        self._errand = errand
        self._request = errand.request
        self._hosting = errand.hosting
        self._rounds = rounds

    async def show(self, poll_id: int) -> Reply:
        request, now = self._request, await self._errand.clock.now()
        round, pointed = await self._meant(poll_id)
        if not round and pointed and (tally := await self._hosting.tally(pointed)):
            return replies.poll_standing(pointed.link, tally, now)
        if not (round or poll_id):
            here = {request.budget.chain.channel_id, request.place.parent_id or 0}
            round = await self._find(self._rounds.latest, here, request.person.id)
        if not round:
            raise CallFailed(NO_POLL)
        tallies = await self._tallies(round)
        if round.right_answers:
            return replies.quiz_standing(round, tallies, now)
        return replies.poll_standing(
            round.link, replace(tallies[0], closes_at=round.closes_at), now
        )

    async def close(self, poll_id: int) -> Reply:
        """Discord lets nobody end another's poll, not even a moderator."""
        errand, person_id = self._errand, self._request.person.id
        now = await errand.clock.now()
        round, pointed = await self._meant(poll_id)
        if not round and pointed and await self._hosting.tally(pointed):
            raise CallFailed("I can close only the polls that I posted.")
        if not (round or poll_id):
            round = await self._find(self._rounds.latest_open, person_id, now)
            errand = replace(errand, is_exact=False)  # they did not say which
        if not round or round.closes_at <= now:
            raise CallFailed("You have no such poll that is still open.")
        if round.person_id != person_id:
            raise CallFailed(f"Only the person who asked for a {round.noun} can close it.")
        questions = "\n".join(each.question for each in (await self._tallies(round)).values())
        await errand.confirm(f"close {round.link} now", questions)
        close = partial(self._rounds.close, round=round, now=await errand.clock.now())
        await self._request.journal.transact("close", close, LOCK)
        return replies.done(f"I am closing {round.link} now, and will post its results there.")

    async def _tallies(self, round: Round) -> dict[int, Tally]:
        """By their place in the round. A moderator may have deleted a question."""
        tallies, why = {}, NO_POLL
        for index, message in enumerate(round.messages):
            try:
                if tally := await self._hosting.tally(message):
                    tallies[index] = tally
            except CallFailed as failure:
                why = str(failure)
        if not tallies:
            raise CallFailed(why)
        return tallies

    async def _meant(self, poll_id: int) -> tuple[Round | None, MessageRef | None]:
        """The round that a button names or the person points at, and the message pointed at."""
        pointed = None if poll_id else await self._hosting.pointed_at()
        return await self._find(self._rounds.with_poll, pointed.id if pointed else poll_id), pointed

    async def _find(self, query: Callable[..., Round | None], *arguments: object) -> Round | None:
        def read(connection: Connection) -> object:
            found = query(connection, self._request.place.server_id, *arguments)
            return ROUND.dump_python(found, mode="json")

        return ROUND.validate_python(await self._request.journal.transact("round", read))
