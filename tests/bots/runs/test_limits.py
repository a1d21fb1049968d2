"""Daily limits, the queue and allow-lists, through real bots."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from parley.errors import LimitReached
from parley.model import Model
from parley.people import Asker, Place
from parley.profiles import Price
from parley.settings import load_settings
from parley.store import Store
from parley.store.usage import Charge
from tests.support.scripted_model import completion, error, finish
from tests.support.stage import echo
from tests.support.unit_chat import new_budget
from tests.support.waiting import until

PRICED = {"input_price": 1, "output_price": 4}


@pytest.mark.parametrize(
    ("limits", "one_person", "most_calls"),
    [
        ({"daily_tokens_per_person": 1000}, True, 8),
        ({"daily_tokens_per_server": 1000}, False, 8),
        ({"daily_tokens": 1000}, False, 8),
        ({"daily_cost": 0.001, **PRICED}, False, 5),
    ],
)
async def test_50_runs_at_once_never_pass_a_small_daily_limit(
    settings, model, limits, one_person, most_calls
):
    """Each call uses 120 tokens, which cost 0.00018."""
    settings = settings.model_copy(update={"openai_base_url": model.url, **limits})
    client = Model(settings)

    async def spend(number, store):
        person = Asker(1 if one_person else number, "p")
        budget = await new_budget(settings, store, person=person, place=Place(10, number))
        with pytest.raises(LimitReached, match="today's limit"):
            while True:
                await client.complete(
                    [{"role": "user", "content": "x" * 100}], budget, max_tokens=20
                )

    async with AsyncExitStack() as stack:
        stores = [await stack.enter_async_context(Store(settings)) for _ in range(5)]
        await asyncio.gather(*(spend(number, stores[number % 5]) for number in range(50)))
        accounts = await stores[0].usage.accounts(1, 10)
    await client.close()
    assert most_calls - 1 <= len(model.requests) <= most_calls
    assert accounts[-1].spent.tokens == 120 * len(model.requests)


async def test_a_spent_budget_and_a_rejected_key_each_bring_one_alert(stage):
    alerts = stage.playground.add_channel("alerts")
    await stage.store.servers.configure(
        stage.guild.id, lambda c: setattr(c, "alert_channel", alerts.id)
    )
    await stage.start("admin")
    stage.model.brain = lambda body: error(401)
    for _ in range(2):
        await stage.ask("@Admin hi")
    assert (await stage.store.usage.accounts(0, None))[-1].spent.tokens == 0
    await stage.store.servers.configure(
        stage.guild.id, lambda c: setattr(c, "tokens_per_person", 9)
    )
    for _ in range(2):
        assert (
            "you have reached today's limit of 9 tokens" in (await stage.ask("@Admin hi")).content
        )
    rejected, spent = (message.content for message in stage.posted(channel=alerts))
    assert "OPENAI_API_KEY" in rejected
    assert "ada has spent today's budget" in spent


@pytest.mark.own_tokens
async def test_a_bot_that_is_down_brings_one_alert(stage, monkeypatch):
    monkeypatch.setattr("bots.client.TEAM_CHECK", 0.05)
    monkeypatch.setattr("bots.outbound.alerts.DOWN_AFTER", 0)
    channel = stage.channel
    await stage.store.servers.configure(
        stage.guild.id, lambda c: setattr(c, "alert_channel", channel.id)
    )
    for name in ("one", "two", "three"):
        await stage.start(name, echo)
    await stage.stop("three")
    await until(stage.posted)
    await stage.settle()
    assert [message.content for message in stage.posted()] == ["⚠️ The bot three is down."]


async def test_a_flood_of_200_delays_another_person_by_one_run_at_most(stage, monkeypatch):
    monkeypatch.setattr("bots.outbound.queue_marks.MARK_AFTER", 0)
    monkeypatch.setattr("bots.outbound.queue_marks.SPACING", 0)
    stage.playground.api.overall_limit.limit = 10_000
    stage.configure(max_running=1)
    opened = asyncio.Event()

    async def slow(request):
        await opened.wait()
        return "Done."

    worker = await stage.start("worker", slow)
    flood = [stage.ada.say(stage.channel, f"@Worker {number}") for number in range(200)]
    await stage.outcome(flood[-1], "worker")
    question = stage.bob.say(stage.channel, "@Worker mine")
    await until(lambda: "⏳" in question.reactions)
    opened.set()
    await stage.answer(question, "worker")
    await stage.outcome(flood[20], "worker")
    await until(lambda: not any(each.reactions for each in [*flood, question]))
    assert [request.text for request in worker.requests] == ["0", "mine", *map(str, range(1, 21))]
    [refusal] = [m.content for m in stage.posted("worker") if m.content != "Done."]
    assert "20 questions waiting" in refusal


async def test_an_allow_list_holds_when_the_controller_passes_the_request_on(stage):
    await stage.start("admin")
    wolfram = await stage.start("wolfram", echo, allow_channels=[stage.channel.id])
    elsewhere = stage.playground.add_channel("elsewhere")
    assert (await stage.ask("@Admin 1")).content == "The final answer is 1\n-# Asked Wolfram."
    assert "not allowed" in (await stage.ask("@Admin 2", channel=elsewhere)).content
    assert len(wolfram.requests) == 1


@pytest.mark.parametrize(("rule", "says"), [("allow_servers", "owner"), ("allow_roles", "roles")])
async def test_a_stranger_is_refused_in_a_server_and_in_a_dm_at_no_cost(stage, rule, says):
    await stage.start("admin", **{rule: [123]})
    dm = stage.guild.open_dm(stage.ada.user, stage.accounts["admin"].user)
    for place in (stage.channel, dm):
        assert says in (await stage.ask("@Admin hi", channel=place)).content
    assert not stage.model.requests


async def test_old_runs_expire_with_all_that_hangs_on_them(stage):
    await stage.start("admin")
    stage.model.replies = [finish("Hello.")]
    question = (await stage.ask("@Admin hi")).reply_to
    await stage.store.history.expire(days=1)
    assert await stage.store.history.records(10)
    await stage.store.history.expire(days=0)
    assert await stage.store.runs.progress("admin", question) is None
    assert await stage.store.chains.get(f"admin {question}") is None


async def test_by_default_one_person_spends_a_fifth_of_the_day_at_most(settings, store):
    async def tell_stories(person):
        with pytest.raises(LimitReached, match="you have reached today's limit of 1 in money"):
            for _ in range(9):
                budget = await new_budget(settings, store, person=person)
                await budget.settle(await budget.reserve(500, 4000, Price(15, 75)), 500, 4000)

    for id in range(1, 6):
        await tell_stories(Asker(id, "p"))
        assert 0 < (await store.usage.accounts(id, 10))[0].spent.cost <= 10**6


@pytest.mark.parametrize(
    ("keys", "money", "tokens"),
    [
        ({}, 1, 400_000),
        ({"DAILY_TOKENS_PER_SERVER": "50000"}, 1, 10_000),
        ({"DAILY_TOKENS_PER_SERVER": "50000", "DAILY_TOKENS": "off"}, 1, 10_000),
        ({"DAILY_TOKENS_PER_SERVER": "off", "DAILY_TOKENS": "off"}, 1, 400_000),
        ({"DAILY_COST": "20", "DAILY_TOKENS": "50000"}, 4, 10_000),
        ({"DAILY_COST_PER_SERVER": "2", "DAILY_TOKENS_PER_PERSON": "7"}, 0.4, 7),
        ({"DAILY_COST_PER_PERSON": "3", "DAILY_TOKENS_PER_PERSON": "off"}, 3, None),
        ({"DAILY_COST_PER_PERSON": "off", "DAILY_TOKENS": "5"}, None, 1),
    ],
)
def test_a_persons_share_follows_the_days_limit_unless_it_is_set(keys, money, tokens):
    settings = load_settings(keys)
    assert (settings.cost_for_a_person, settings.tokens_for_a_person) == (money, tokens)


@pytest.mark.parametrize(
    ("per_server", "per_person", "limit"),
    [(None, None, 400_000), (50_000, None, 10_000), (50_000, 30_000, 30_000), (0, None, 0)],
)
async def test_a_persons_share_follows_a_limit_that_moderators_set(
    store, per_server, per_person, limit
):
    def change(config):
        config.tokens_per_server, config.tokens_per_person = per_server, per_person

    await store.servers.configure(10, change)
    assert (await store.usage.accounts(1, 10))[0].token_limit == limit


async def test_the_limits_on_tokens_bound_a_model_with_no_known_price(settings, store, model):
    settings = settings.model_copy(update={"openai_base_url": model.url, "openai_model": "unknown"})
    usage = {"prompt_tokens": 199_500, "completion_tokens": 20}
    model.brain, client = lambda body: completion("Hello.", usage=usage), Model(settings)
    with pytest.raises(LimitReached, match="today's limit of 400,000 tokens"):
        for _ in range(3):
            budget = await new_budget(settings, store)
            await client.complete([{"role": "user", "content": "hi"}], budget)
    await client.close()
    assert (await store.usage.accounts(0, None))[-1].spent == Charge(tokens=399_040, cost=0)


async def test_an_owner_whose_people_spent_more_than_the_share_is_told_at_start_up(stage, caplog):
    unshared = stage.settings.model_copy(update={"daily_cost_per_person": None})
    async with Store(unshared) as store:
        await (await new_budget(unshared, store)).reserve(0, 40_000, Price(15, 75))
    await stage.start("admin")
    await until(lambda: "share is 1. To allow more, set DAILY_COST_PER_PERSON" in caplog.text)
