import asyncio
import bisect
import itertools
import random

import aiohttp
import pytest

from bots import logins
from bots.logins import Logins, next_login
from parley.store import Store
from parley.store.directory import DAY
from parley.store.schema import core
from playground import Playground


@pytest.mark.parametrize("seed", range(5))
def test_no_pattern_of_crashes_reaches_discords_limits(seed):
    chance, times, now = random.Random(seed), [], 0.0
    while now < 4 * DAY:
        times.append(next_login(times[bisect.bisect_left(times, now - DAY) :], now))
        is_calm = chance.random() < 0.001
        now = max(now, times[-1] - chance.uniform(0, 60)) + is_calm * chance.uniform(0, DAY)
    assert min(later - earlier for earlier, later in itertools.pairwise(times)) > 5
    busiest = max(bisect.bisect(times, at + DAY) - index for index, at in enumerate(times))
    assert logins.MOST_QUICK < busiest <= 921


async def test_of_processes_that_claim_at_once_one_gets_the_turn(settings, store, monkeypatch):
    monkeypatch.setattr(logins, "SPACING", 1000)
    async with Store(settings) as other:
        directories = [store.directory, other.directory] * 3
        waits = await asyncio.gather(*(each.claim_login(7, next_login) for each in directories))
    assert sorted(map(bool, waits)) == [False] + [True] * 5


async def test_processes_that_end_while_they_wait_hold_nobody_up(store, monkeypatch):
    monkeypatch.setattr(logins, "SPACING", 1000)
    first, *rest = [asyncio.create_task(Logins(store.directory, 7).take_turn()) for _ in range(5)]
    await first
    await store.directory.listings()  # the store works in order, so the rest have asked too
    assert all(task.cancel() for task in rest)
    assert 0 < await store.directory.claim_login(7, next_login) <= logins.SPACING


async def test_all_who_wait_get_a_turn_and_the_turns_are_spaced(store, monkeypatch):
    monkeypatch.setattr(logins, "SPACING", 0.02)
    await asyncio.gather(*(Logins(store.directory, 7).take_turn() for _ in range(5)))
    times = sorted(row.at for row in await store.database.rows(core.logins.select()))
    assert [later >= earlier + 0.02 for earlier, later in itertools.pairwise(times)] == [True] * 4


async def test_the_playground_refuses_a_hasty_login_and_resets_an_overused_token():
    async with Playground() as chat, aiohttp.ClientSession() as http:
        token = chat.add_bot("Parley", is_shared=True).token
        chat.gateway.login_spacing.seconds, chat.gateway.daily_logins.limit = 600, 2

        async def log_in():
            async with http.ws_connect(f"{chat.url}/gateway") as socket:
                await socket.receive()
                await socket.send_json({"op": 2, "d": {"token": token, "intents": 1}})
                frame = await socket.receive()
                return socket.close_code or frame.json()["op"]

        assert [await log_in() for _ in range(3)] == [0, 9, 4004]
