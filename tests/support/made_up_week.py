"""A week of requests, written to the store as bots write them, with a count kept beside it."""

import random
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from unittest.mock import patch

from parley.budget import Budget
from parley.errors import LimitReached
from parley.people import Asker, Place
from parley.profiles import Price
from parley.store.directory import DAY
from parley.store.runs import Run

NAMES = ["ada", '=HYPERLINK("x")', "```@everyone <@1>", "\x1b[2J\u202ebob\n", "李雷", "שרה", "ada"]
PEOPLE = [Asker(1000 + number, name) for number, name in enumerate(NAMES)]
PRICES = {"small": Price(0.1, 0.4), "vendor/a-large-model-with-a-long-name-4.5": Price(3, 15)}


async def made_up_week(
    settings, store, servers=(10, 20, None), people=PEOPLE, requests=70, first=1
):
    """Gives the tokens by agent, model and person's id, and the counts of what else happened."""
    chance, expected, now = random.Random(1), Counter(), time.time()
    for number in range(first, first + requests):
        person, place = chance.choice(people), Place(chance.choice(servers), 100)
        began, seconds = now - number % 7 * DAY, chance.lognormvariate(1.5, 0.8)
        day = f"{datetime.fromtimestamp(began, UTC):%Y-%m-%d}"
        with patch("time.time", return_value=began):
            chain = await store.chains.start(f"admin {number}", person, place)
        for depth, agent in enumerate(["admin", *chance.sample(["scout", "trader", "louise"], 1)]):
            sender = "teammate" if depth else "person"
            run = Run(agent, number, chain.id, depth, sender, person.id, place.server_id, 100)
            with patch("time.time", return_value=began):
                await store.runs.claim(run, "me")
            budget = Budget(settings, store, chain, 60, depth, agent=agent)
            with patch("parley.budget.today", return_value=day), suppress(LimitReached):
                await _model_call(chance, budget, agent, expected)
            status = chance.choices(["answered", "failed", "gave_up", "stopped"], [12, 1, 1, 1])[0]
            with patch("time.time", return_value=began + seconds):
                await store.runs.close(run, [], status)
            expected["failed requests"] += not depth and status in ("failed", "gave_up")
    return expected


async def _model_call(chance, budget, agent, expected):
    """Some are refused by a limit, some fail, and some are never settled."""
    model = chance.choice(list(PRICES))
    prompt = 10**6 if chance.random() < 0.05 else chance.randrange(500, 4000)
    reservation = await budget.reserve(prompt, 2000, PRICES[model], model)
    status = chance.choices(["answered", "failed", None], [8, 1, 1])[0]
    spent = {"answered": (prompt // 2, chance.randrange(300)), "failed": (0, 0)}.get(status)
    if spent:
        await budget.settle(reservation, *spent, status)
    for key in (agent, model, budget.chain.person.id):
        expected[key] += sum(spent or (prompt, 2000))
    expected["model calls"] += 1
    expected[f"{status} model calls"] += 1
