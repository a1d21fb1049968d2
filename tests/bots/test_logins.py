import asyncio
import bisect
import itertools
import random

import aiohttp
import pytest

from bots import logins
from bots.logins import next_login
from parley.store import Store
from parley.store.directory import DAY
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


async def test_processes_that_book_at_once_get_different_turns(settings, store):
    async with Store(settings) as other:
        directories = [store.directory, other.directory] * 3
        booking = (each.book_login(7, lambda done: next_login(done, 2e10)) for each in directories)
        turns = sorted(await asyncio.gather(*booking))
    assert turns == pytest.approx([2e10 + n * logins.SPACING for n in range(6)], abs=0.01, rel=0)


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
