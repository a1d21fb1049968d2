import time
from datetime import date
from functools import partial

import pytest

from parley.budget import Budget
from parley.people import Asker, Place
from parley.replies import Reply
from parley.store.activity import Figures, Scope
from parley.store.run_filter import RunFilter
from parley.store.runs import Run
from tests.support.command import json_lines, run_parley
from tests.support.made_up_week import made_up_week

ADA, BOB = Asker(1, "Ada L"), Asker(2, "Бориса")
FIRST = 10**17
ASKED = [
    (ADA, 10, "When are Office hours?", "At 3, 100% sure.", "answered"),
    (BOB, 10, "Где офис?", "I don't know", "gave_up"),
    (ADA, None, "my office secret", "Noted.", "answered"),
    (BOB, 10, "a_b", None, None),
]


@pytest.fixture
async def asked(store):
    for id, (person, server, question, answer, status) in enumerate(ASKED, FIRST):
        run = Run("admin", id, f"admin {id}", 0, "person", person.id, server, 5)
        await store.chains.start(run.chain_id, person, Place(server, 5))
        await store.runs.claim(run, "me")
        await store.runs.record_question(run, question)
        if status:
            reply = partial(store.runs.record_reply, run, question, [], Reply(answer, status))
            await store.database.transact(reply)
            await store.runs.close(run, [id + 100])
    await store.votes.cast("admin", FIRST + 1, ADA.id, False, Place(10, 5))
    await store.runs.claim(Run("scout", FIRST + 50, f"admin {FIRST}", 1, "teammate", 9, 10, 5), "")


async def test_each_filter_finds_just_its_requests(store, asked):
    for wanted, numbers in [
        ({}, [0, 1, 2, 3]),
        ({"search": "OFFICE"}, [0]),  # and not the DM
        ({"search": " sure\0 hours "}, [0]),
        ({"search": "где ОФИС"}, [1]),
        ({"search": "%"}, [0]),
        ({"search": "_"}, [3]),
        ({"search": f"https://discord.com/channels/10/5/{FIRST + 101}"}, [1]),
        ({"search": str(FIRST + 50)}, [0]),
        ({"search": "9" * 19}, []),
        ({"status": "running"}, [3]),
        ({"status": "gave_up"}, [1]),
        ({"agent": "@Scout"}, [0]),
        ({"agent": "admin", "person": "@ada"}, [0, 2]),
        ({"person": "борис"}, [1, 3]),
        ({"person": "<@2>", "status": "answered"}, []),
        ({"vote": "unhelpful"}, [1]),
        ({"vote": "helpful"}, []),
        ({"since": time.time() + 1}, []),
        ({"before": time.time() + 1, "backend": "discord"}, [0, 1, 2, 3]),
        ({"backend": "playground"}, []),
    ]:
        found = await store.history.requests(RunFilter(**wanted), 10)
        assert [record.message_id - FIRST for record in found] == numbers, wanted


async def test_parley_runs_takes_the_filters(asked):
    filters = "--person ada --period today --status answered --agent admin --search office"
    _, out, _ = await run_parley("runs", "--json", *filters.split())
    assert [run["question"] for run in json_lines(out)] == ["When are Office hours?"]


async def test_a_model_call_belongs_to_its_run_until_the_person_is_forgotten(settings, store):
    run = Run("admin", 7, "admin 7", 0, "person", ADA.id, 10, 5)
    chain = await store.chains.start(run.chain_id, ADA, Place(10, 5))
    budget = Budget(settings, store, chain, 60, 0, await store.runs.claim(run, "me"), "admin")
    await budget.settle(await budget.reserve(100, 100, model="small"), 40, 2)
    records = await store.history.records(9, 7)
    assert [(c.model, c.tokens) for c in await store.history.model_calls(records)] == [
        ("small", 42)
    ]

    await store.forget(ADA.id)
    await store.runs.record_question(run, "too late")
    assert await store.history.model_calls(records) == []
    assert await store.runs.question("admin", 7) == ""


async def test_a_report_by_fewer_dimensions_has_the_same_totals(settings, store):
    await made_up_week(settings, store, requests=20)

    async def total(*by):
        found = await store.activity.figures(Scope(), date.min, date.max, *by)
        all = Figures.sum(found.values())
        return all.tokens, all.cost, all.unsettled, all.requests.failed, sorted(all.requests.waits)

    for by in ("member", "agent", "model", "server"):
        assert await total([by]) == await total([by], False) == await total()
