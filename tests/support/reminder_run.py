"""Reminders that fall due while two copies of Planner are killed in turn."""

import asyncio
import random
import re
import time
from collections import Counter
from unittest.mock import patch

from sqlalchemy import func, select

from agents.planner.diary import Diary, Plan
from agents.planner.tables import TABLES, plans
from parley.store import Store
from playground import Playground
from playground.faults import Fault
from tests.support.deployment import Deployment
from tests.support.waiting import until


class ReminderRun:
    def __init__(self, settings, model, seed):
        self.kills = 0
        self._settings = settings
        self._model = model
        self._random = random.Random(seed)

    async def run(self, count, seconds):
        """Counts the reminders by how often each was posted."""
        async with Playground() as chat:
            one, other = (Deployment(chat, self._model, ["planner"]) for _ in range(2))
            settings = self._settings.model_copy(update={"discord_api_base": chat.api_base})
            # Discord forgets a nonce within minutes, so nothing here may depend on one.
            with patch("playground.messages.NONCE_SECONDS", 0):
                async with Store(settings) as store, one, other:
                    await self._fill(chat, store, count, seconds)
                    await self._kill_in_turn(chat, [one, other], time.time() + seconds)
                    left = select(func.count()).select_from(plans)
                    await until(lambda: store.database.read(lambda c: not c.scalar(left)), 240)
            messages = [m for each in chat.messages.by_channel.values() for m in each.values()]
            posted = Counter(re.search(r"note (\d+)", each.content)[1] for each in messages)
            return Counter(posted[str(number)] for number in range(count))

    async def _fill(self, chat, store, count, seconds):
        store.add_tables(TABLES)
        diary, person = Diary(store.backend, "planner"), chat.add_person("ada").user
        channels = [chat.add_channel(f"room-{n}") for n in range(10)]

        def add(connection):
            for number in range(count):
                where = chat.guild.id, self._random.choice(channels).id, None
                due = int(time.time() + self._random.uniform(0, seconds))
                diary.add(
                    connection, Plan(person.id, *where, f"note {number}", "", "", "", due), count
                )

        await store.database.transact(add)

    async def _kill_in_turn(self, chat, copies, end):
        """Discord's reply to a post is slow, so kills often come between a post and its record."""
        chat.faults.pending.append(Fault("POST .*/messages$", delay=0.3, times=10**6))
        while time.time() < end:
            await asyncio.sleep(self._random.uniform(0.5, 2))
            await (copy := copies[self.kills % 2]).kill("planner")
            await copy.start("planner")
            self.kills += 1
