"""Whatever happens, a report's totals are those of the accounts that limits are checked on."""

import time
from datetime import date
from unittest.mock import patch

import pytest
from sqlalchemy import func, select

from parley.errors import ModelError
from parley.model import Model
from parley.store import Store
from parley.store.activity import Figures, Scope
from parley.store.directory import DAY
from parley.store.schema.charges import charges
from parley.store.schema.core import usage
from tests.support.made_up_week import PEOPLE, made_up_week
from tests.support.older_store import take_back
from tests.support.scripted_model import completion, error
from tests.support.unit_chat import ADA, new_budget

SCOPES = [Scope(), Scope(server_id=10), Scope("discord", person_id=PEOPLE[0].id)]


async def figures(store, scope=SCOPES[0]):
    """Having checked that they add up."""
    found = await store.activity.figures(scope, date.min, date.max)
    sums = select(func.sum(usage.c["count"]), func.sum(usage.c.cost))
    [(tokens, cost)] = await store.database.rows(sums.filter_by(account=scope.account))
    total = Figures.sum(found.values())
    assert (total.tokens, total.cost) == (tokens or 0, cost or 0)
    return found


async def test_a_scope_has_only_its_own_server_or_person(settings, store):
    await made_up_week(settings, store, requests=20)
    everyone, server, person = [await figures(store, scope) for scope in SCOPES]
    assert {key.server for key in everyone} == {0, 10, 20}
    assert {key.server for key in server} == {10}
    assert {key.member for key in person} == {PEOPLE[0].id}
    assert await store.activity.names(SCOPES[2]) == {PEOPLE[0].id: "ada"}
    assert await store.activity.figures(Scope("playground"), date.min, date.max) == {}


async def test_spending_from_before_the_record_of_calls_is_unattributed(settings, store):
    budget = await new_budget(settings, store)
    await budget.settle(await budget.reserve(50, 40, model="old"), 50, 10)
    await take_back(store, "0010")
    async with Store(settings) as upgraded:
        await (await new_budget(settings, upgraded)).reserve(3, 4, model="new")
        for scope in (Scope(), Scope(server_id=10), Scope(person_id=ADA.id)):
            found = await figures(upgraded, scope)
            assert {key.model: each.tokens for key, each in found.items()} == {None: 60, "new": 7}


async def test_a_person_who_is_forgotten_during_a_call_stays_forgotten(settings, store):
    budget = await new_budget(settings, store)
    reservation = await budget.reserve(50, 40, model="m")
    await store.forget(ADA.id)
    await budget.settle(reservation, 50, 10)
    [(key, spent)] = (await figures(store)).items()
    assert (key.member, key.model, spent.tokens) == (None, "m", 60)
    [own] = await figures(store, Scope(person_id=ADA.id))
    assert own.model is None
    assert ADA.id not in await store.activity.names(Scope())


async def test_old_charges_lose_their_person_and_later_go_with_the_daily_sums(settings, store):
    await made_up_week(settings, store, requests=20)
    await store.history.expire(3)
    found = await figures(store)
    days = sorted({key.day for key in found})
    assert {key.day for key in found if key.member} == set(days[-4:])
    assert all(key.agent and key.model is not None for key in found)
    with patch("time.time", return_value=time.time() + 70 * DAY):
        await store.history.expire(3)
    assert await figures(store) == {}
    assert await store.database.rows(select(charges)) == []


async def test_every_attempt_is_recorded_under_its_model(settings, store, model):
    client = Model(settings.model_copy(update={"openai_base_url": model.url}), "m", backoff=0.001)
    budget, messages = await new_budget(settings, store), [{"role": "user", "content": "Hi"}]
    model.replies = [error(503), completion("Hello."), error(401)]
    await client.complete(messages, budget)
    with pytest.raises(ModelError):
        await client.complete(messages, budget)
    await client.close()
    [(key, spent)] = (await figures(store)).items()
    calls = spent.model_calls
    assert (key.model, spent.tokens, calls.count, calls.failed) == ("m", 120, 3, 2)
    assert len(calls.waits) == 1
