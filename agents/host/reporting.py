"""Closes each round when it is due, and posts its results once.

One copy of the bot holds a server's lease. It notes the first attempt in the store, so that a later
one looks in the channel before it posts.
"""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from agents.host import replies
from agents.host.rounds import LOCK, Round, Rounds
from parley.agent import Notice, Venue
from parley.errors import CallFailed, Outage
from parley.hosting import Tally
from parley.people import Place
from parley.store.database import Database

log = logging.getLogger(__name__)

CHECK_EVERY = 1  # seconds
LONGEST_PAUSE = 300  # between attempts
LONGEST_COUNT = 600  # after a poll has closed, for which Discord's final count is waited for


class Reporting:
    def __init__(self, rounds: Rounds, database: Database, venue: Venue) -> None:
        self._rounds = rounds
        self._database = database
        self._venue = venue

    async def run(self) -> None:
        while True:
            for round in await self._database.read(partial(self._rounds.due, now=time.time())):
                place = Place(round.messages[0].server_id, round.messages[0].channel_id)
                if await self._venue.hold("polls", place):
                    await self._attend(round, place)
            await asyncio.sleep(CHECK_EVERY)

    async def _attend(self, round: Round, place: Place) -> None:
        now, is_over = time.time(), False
        await self._database.transact(lambda c: self._rounds.note_attempt(c, round, now), LOCK)
        try:
            is_over = await self._report(round, place)
        except CallFailed as failure:
            log.warning("The results of %s could not be posted. %s", round.link, failure)
            is_over = True
        except Outage as outage:
            log.warning("The results of %s are put off: %s", round.link, outage)
        except Exception:
            log.exception("The results of %s are put off", round.link)
        pause = min(now - (round.tried_at or now), LONGEST_PAUSE)  # it doubles each time
        due_at = None if is_over else time.time() + pause
        await self._database.transact(lambda c: self._rounds.set_due(c, round, due_at), LOCK)

    async def _report(self, round: Round, place: Place) -> bool:
        """False while Discord is still counting."""
        tallies: dict[int, Tally] = {}  # by their place in the round
        for index, message in enumerate(round.messages):
            with suppress(CallFailed):  # a moderator may have deleted a question
                tallies[index] = await self._venue.polls.end(message)
        if not tallies:
            raise CallFailed("It is deleted, or hidden from me.")
        counting = (tally for tally in tallies.values() if not tally.is_final)
        if any(time.time() < tally.closes_at + LONGEST_COUNT for tally in counting):
            return False
        if round.right_answers:
            texts = {
                "Answers": replies.answers(round, tallies),
                "Scores": await self._scores(round, tallies),
            }
        else:
            texts = {"Results": replies.outcome(tallies[0])}
        # After a restart a quiz may gain a question late, and is then reported anew, whole.
        size = f", {len(round.messages)} questions" * (len(round.messages) > 1)
        for title, text in texts.items():
            notice = Notice(round.person_id, text, f"{title} of {round.link}{size}", round.tried_at)
            await self._venue.notify(place, notice)
        return True

    async def _scores(self, round: Round, tallies: dict[int, Tally]) -> str:
        names: dict[int, str] = {}
        points: Counter[int] = Counter()
        for index, tally in tallies.items():
            if tally.counts[right := round.right_answers[index]]:
                voters = await self._venue.polls.voters(round.messages[index], right)
                names |= voters
                points.update(voters.keys())
        return replies.scores([(names[id], count) for id, count in points.items()], len(tallies))
