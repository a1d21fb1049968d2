"""What the help desk posts by itself: the weekly digest, and word that a gap has its answer."""

import logging
import time

from sqlalchemy import delete, select, update

from agents.librarian.desk_text import counted, gap_lines, label
from agents.librarian.saved_answers import SavedAnswers
from agents.librarian.tables import digests
from parley.agent import Notice, Venue
from parley.errors import CallFailed
from parley.people import Place
from parley.store import Store
from parley.store.database import upsert
from parley.store.directory import DAY
from parley.store.gaps import Asking

log = logging.getLogger(__name__)

WEEK = 7 * DAY
RETRY = 3600  # seconds
GAPS_IN_A_DIGEST = 5
LONGEST_IN_A_NOTICE = 1500  # characters


class Announcements:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._database = store.database

    async def set_digest(self, place: Place, is_on: bool) -> None:
        key = {"backend": self._store.backend, "server_id": place.server_id}
        row = key | {"channel_id": place.channel_id, "due_at": time.time()}
        if is_on:
            await self._database.transact(lambda c: upsert(c, digests, row, "channel_id", "due_at"))
        else:
            await self._database.execute(delete(digests).filter_by(**key))

    async def post_due(self, venue: Venue) -> None:
        for asking in await self._store.gaps.notices_due():
            if await venue.hold("help desk", place := Place(asking.server_id, asking.channel_id)):
                await self._tell(asking, place, venue)
        ours = select(digests).filter_by(backend=self._store.backend)
        for row in await self._database.rows(ours.where(digests.c.due_at <= time.time())):
            if await venue.hold("help desk", place := Place(row.server_id, row.channel_id)):
                await self._post_digest(place, venue)

    async def _tell(self, asking: Asking, place: Place, venue: Venue) -> None:
        gaps, saved = self._store.gaps, SavedAnswers(self._store, asking.server_id)
        answer = await saved.get(asking.answer_id or 0)
        try:
            is_for_there = answer and answer.private_to in (None, asking.home_id)
            if answer and is_for_there and await venue.member(place, asking.person_id):
                is_short = len(answer.text) <= LONGEST_IN_A_NOTICE
                body = answer.text if is_short else "It is long, so ask again to get it."
                text = f"Your question now has an answer: {asking.link}\n{body}"
                ending = f"{label(answer)}. Notice {asking.id}"
                notice = Notice(asking.person_id, text, ending, asking.notice_tried_at)
                await gaps.note_attempt(asking.id)
                await venue.notify(place, notice)
        except CallFailed as refusal:
            log.info("A person was not told that their gap has an answer. %s", refusal)
        await gaps.note_told(asking.id)

    async def _post_digest(self, place: Place, venue: Venue) -> None:
        gaps, server_id = self._store.gaps, place.server_id or 0
        this = update(digests).filter_by(backend=self._store.backend, server_id=server_id)
        homes = [id for id in await gaps.homes(server_id) if await venue.may_repeat(id, place)]
        found, total = await gaps.listed(server_id, GAPS_IN_A_DIGEST, homes=homes)
        await self._database.execute(this.values(due_at=time.time() + WEEK))
        heading = (
            f"This week there are {counted(total, 'open gap')}."
            if total > 1
            else "One gap is open."
        )
        lines = [f"{heading} A moderator can answer with `/gaps`.", *gap_lines(found)]
        try:
            if found:
                await venue.say(place, "\n".join(lines))
        except CallFailed as refusal:
            log.warning("The digest of gaps for server %d is put off. %s", server_id, refusal)
            await self._database.execute(this.values(due_at=time.time() + RETRY))
