import json

import pytest

from agents.town.loader import find, load, parse
from agents.town.private_town import private_town
from agents.world.ledger import totals
from parley.errors import SetupError
from parley.local import LOCAL_NAME
from tests.support.command import run_parley
from tests.support.scripted_model import completion

PARTY = find("party").read_text(encoding="utf-8")
LANE = """\
title: Lane
about: Three neighbours.
places: [{name: hut}, {name: barn}]
events: [{at: "07:00", place: hut, text: A goat ate the washing}]
types:
  neighbour: {turn: [%s]}
residents:
  - {name: Ann, type: neighbour, role: a weaver, home: hut}
  - {name: Bo, type: neighbour, role: a potter, home: hut}
  - {name: Cy, type: neighbour, role: a hermit, home: barn}
"""


@pytest.fixture
def simulate(settings, model):
    async def simulate(source, ticks=None, seed=0, **more):
        workflow = parse(source, "town.yaml") if "\n" in source else load(find(source))
        using = settings.model_copy(update={"openai_base_url": model.url, **more})
        async with private_town(workflow, seed, using) as run:
            async for _ in run.run_ticks(ticks or workflow.ticks_for(1)):
                pass
        return run

    return simulate


async def test_news_spreads_between_residents_and_the_day_ends_with_a_digest(simulate, model):
    run = await simulate("party", ticks=40)
    [party] = [news for news in run.town.news if "lantern party" in news.text]
    assert any(each.source not in (None, "Isabella") for each in party.heard.values())
    for each in list(party.heard.values())[1:]:
        assert party.heard[each.source].when <= each.when
        assert (each.source, each.words) in [(h.who, h.text) for h in run.log]
    assert (run.log[-1].kind, run.log[-1].time) == ("digest", "22:00")  # and the night is silent
    assert "(from Isabella, day 1" in run.log[-1].text
    assert all(each.is_asleep for each in run.town.residents.values())
    assert run.town.calls == len(model.requests) <= 5 * 60
    assert {"action", "speech", "thought", "event"} <= {each.kind for each in run.log}
    facts = [fact for each in run.town.residents.values() for fact in each.facts]
    assert any(fact.relation in ("likes", "wants", "plans") for fact in facts)


async def test_sleepers_call_no_model(simulate, model):
    await simulate(PARTY + 'starts: "23:00"\n', ticks=16)
    assert model.requests == []


async def test_the_next_action_prompt_keeps_every_part_within_the_budget(simulate, model):
    padded = PARTY.replace("fill the cafe with guests", "be " + "very " * 90 + "busy")
    await simulate(padded + "prompt_tokens: 350\n", ticks=7)
    prompts = [p for n in range(len(model.requests)) if "Where do you go" in (p := model.seen(n))]
    labels = "You are|Everyone knows|You know|You want|It is Sat|schedule|remember|just did|Around"
    assert any("very very" in prompt for prompt in prompts)
    for prompt in prompts:
        assert len(prompt) <= 350 * 3.5
        assert all(label in prompt for label in labels.split("|"))


async def test_residents_perceive_only_what_is_near(simulate):
    town = (await simulate(LANE % "{do: perceive}", ticks=2)).town
    assert set(town.news[0].heard) == {"Ann", "Bo"}
    assert [str(fact) for fact in town.residents["Ann"].facts] == ["Bo was last seen at the hut"]
    assert town.residents["Cy"].facts == []


async def test_a_step_runs_every_so_many_ticks(simulate):
    run = await simulate(
        LANE % "{do: say, every: 3, when: name == 'Cy', with: {text: Hm}}", ticks=7
    )
    assert [h.time for h in run.log if h.kind == "speech"] == ["07:00", "08:30", "10:00"]


async def test_a_refusal_goes_back_to_the_resident(simulate):
    run = await simulate(LANE % "{do: take, with: {goods: 2 apples}}", ticks=1)
    assert "can take 0 apples here" in run.town.residents["Ann"].recent[-1].text


async def test_a_template_that_fails_in_use_is_reported_with_its_step(simulate):
    with pytest.raises(SetupError, match=r"line 6, types.neighbour.turn\[1\]: division"):
        await simulate(LANE % "{do: say, with: {text: '{{ 1 / tick }}'}}")


async def test_residents_keep_to_their_schedules_when_the_model_talks_nonsense(simulate, model):
    model.brain = lambda body: completion("As an AI, I have no plans.")
    run = await simulate("party", ticks=6)
    assert run.town.residents["Tom"].place == "workshop"
    assert run.town.unread_answers == run.town.calls > 0
    assert not any(each.kind == "speech" for each in run.log)


async def test_no_resident_exceeds_the_daily_call_limit(simulate, model):
    await simulate(PARTY + "calls_per_day: 2\n", ticks=7)
    assert len(model.requests) == 10


async def test_the_local_model_is_asked_just_as_a_hosted_one_is(simulate, model):
    await simulate("party", ticks=3)
    hosted, model.requests = model.requests, []
    await simulate("party", ticks=3, openai_model=LOCAL_NAME)
    assert [body | {"model": LOCAL_NAME} for body in hosted] == model.requests
    assert len({body["messages"][0]["content"] for body in hosted[:5]}) == 1  # and so cached


async def test_the_market_town_trades_and_conserves_goods_and_money(simulate):
    run = await simulate("market")
    assert any(each.kind == "trade" for each in run.log)
    held = totals(run.world.ledger.accounts.values())
    assert held == {"cents": 10600, "honey": 8, "bread": 12, "apples": 8}
    assert run.world.offers == []


async def test_the_mystery_clue_matches_the_thief_chosen_by_the_seed(simulate):
    run = await simulate("mystery", ticks=99)
    thief = run.town.notes["thief"].text
    assert run.town.residents[thief].notes["leaves"].text in run.town.news[0].text
    assert any(each.text.startswith("I arrest") for each in run.log)
    assert run.log[-2].text.startswith(f"The thief was {thief}.")
    assert (run.town.tick, run.town.is_over) == (10, True)


async def test_a_recorded_run_is_replayed_with_no_model(model, settings):
    arguments = "simulate", "party", "--ticks", "4", "--seed", "7", "--json"
    first = await run_parley(*arguments, "--record", "run.jsonl", OPENAI_BASE_URL=model.url)
    calls = len(model.requests)
    again = await run_parley(
        "simulate", "--replay", "run.jsonl", "--json", OPENAI_BASE_URL=model.url
    )
    assert first[:2] == again[:2] and first[0] == 0
    assert json.loads(first[1])["model_calls"] == calls == len(model.requests) > 0
    assert "4/4" in first[2]
