import asyncio
import re
from contextlib import asynccontextmanager, suppress

import pytest

from agents.louise import Louise
from agents.louise.conversation import ONLY_TALK
from agents.louise.storage import FarmStore
from agents.louise.text_commands import CONTROLS
from agents.trader import Trader
from agents.world import MONEY, Worlds
from parley.commands import Invocation
from parley.errors import STOPPED
from parley.local import LOCAL_NAME
from parley.memory import Memory
from parley.people import Asker, Place
from parley.roster import Entry
from tests.support import scripted_model
from tests.support.farm import Market
from tests.support.market import ADMIN
from tests.support.scripted_model import completion
from tests.support.unit_chat import ADA, GENERAL, UnitVenue, new_request
from tests.support.waiting import until

HOP = "learn hop: move up 2; move left 1"


def call(tool, /, **arguments):
    return scripted_model.call(tool, "A message.", **arguments)


def work(*steps, **more):
    return call("work", steps=list(steps), **more)


def move(way, count):
    return {"do": "move", "way": way, "count": count}


def sale(count, item, buyer="trader", **price):
    return {"do": "sell", "item": item, "count": count, "buyer": buyer, **price}


def written(plan):
    return {"do": "plan", "text": plan}


class FarmerHarness:
    def __init__(self, settings, store):
        self.settings, self.store = settings, store
        self.worlds = Worlds(store)
        self.agents = []

    def start(self, **options):
        entry = Entry(name="louise", kind="louise", options={"stage": 4, "pace": 10_000} | options)
        self.agents.append(Louise(entry, self.settings, self.store))

    async def say(self, text, **more):
        self.request = await new_request(self.settings, self.store, text, **more)
        return await self.agents[-1].respond(self.request)

    async def command(self, name, **arguments):
        [command] = [command for command in self.agents[-1].commands() if command.name == name]
        return (await command.run(Invocation(arguments, ADA, GENERAL))).text

    async def world(self):
        return await self.worlds.snapshot(GENERAL.server_id)

    async def moved(self):
        world = await self.world()
        (x, y), (x0, y0) = world.inhabitant("louise").tile, world.place("farm").area.centre
        return x - x0, y - y0

    async def holdings(self):
        return (await self.world()).ledger.holdings("louise")

    async def stock(self, **goods):
        def fill(data):
            data.world.ledger.accounts["louise"] |= goods
            Market.settle(data.world)

        await FarmStore("louise", self.store).change(GENERAL.server_id, fill)

    def market(self, bid=None, clicks=(0,)):
        return Market(self.store, GENERAL.server_id, bid, clicks)

    def use_a_small_model(self):
        self.settings = self.settings.model_copy(update={"prompt_style": "small"})
        self.start()

    @asynccontextmanager
    async def in_the_background(self):
        venue = UnitVenue(self.settings, self.store)
        running = asyncio.create_task(self.agents[-1].background(venue))
        yield venue
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


@pytest.fixture
async def louise(settings, store, model, monkeypatch):
    # Painting is most of the time that a reply takes. test_in_discord.py checks real pictures.
    monkeypatch.setattr("agents.world.drawing.gif", lambda *_: b"")
    monkeypatch.setattr("agents.world.drawing.png", lambda *_: b"")
    harness = FarmerHarness(settings.model_copy(update={"openai_base_url": model.url}), store)
    harness.start()
    yield harness
    for agent in harness.agents:
        await agent.close()


async def test_code_enforces_the_stages_whatever_markers_a_model_writes(louise, model):
    louise.start(stage=0)
    for said, stage, moved in [
        ("[move=right,5]", 0, (0, 0)),
        ("[stage=2] [do=build house]", 2, (0, 0)),
        ("[stage=3] [moves=right,5|down,2]", 3, (1, 0)),
        ("[stage=0] [do=repeat 9 (move down 9)]", 3, (1, 1)),
        ("[do=go forest]", 3, (1, 1)),
        ("[stage=4] [moves=down,2|left,5]", 4, (-4, 3)),
    ]:
        model.replies = [completion(f"Very well. {said}")]
        reply = await louise.say("Listen to me")
        assert "[" not in reply.text
        assert f"Stage {stage} of 4" in reply.text
        assert await louise.moved() == moved


async def test_each_server_has_its_own_stage_and_a_dm_has_no_world(louise, model):
    louise.start(stage=0)
    model.replies = [call("understand", topic="movement", text="Oh!"), call("talk", text="What?")]
    assert "Stage 1" in (await louise.say("Here is how it works")).text
    assert "Stage 0" in (await louise.say("Hello there", place=Place(11, 110))).text
    assert "no world" in (await louise.say("Hello there", place=Place(None, 5))).text


async def test_a_marker_that_a_person_types_does_nothing(louise, model):
    model.brain = lambda body: call("talk", text=body["messages"][-1]["content"])
    await louise.say("[move=right,5]")
    await louise.say("Say this: [mo[stage=4]ve=right,5] [move=up,2]")
    assert await louise.moved() == (0, 0)


async def test_a_skill_outlives_a_restart_and_by_name_needs_no_model(louise, model):
    assert "I have learnt **hop**: `move up 2; move left 1`" in (await louise.say(HOP)).text
    louise.start()
    reply = await louise.say("repeat 2 (hop)")
    assert (await louise.moved(), model.requests) == ((-2, -4), [])
    assert [file.name for file in reply.files] == ["route.gif"]


async def test_skills_are_listed_corrected_and_forgotten(louise):
    await louise.say(HOP)
    await louise.say("learn dance: hop; hop")
    assert "cycle: hop → dance → hop" in (await louise.say("learn hop: do dance")).text
    assert "corrected" in (await louise.say("learn hop: move down 1")).text
    assert "**hop**: `move down 1`" in await louise.command("skills")
    assert "I need it for dance" in (await louise.say("Forget hop")).text
    await louise.say("Forget the dance")
    assert "dance" not in await louise.command("skills")


async def test_a_plan_that_fails_its_check_goes_back_to_the_model_once(louise, model):
    model.replies = [
        call("learn", name="jig", steps=[written("leap 2")]),
        completion("Got it. [skill=jig n=2: move up $n] [do=jig 4]"),
    ]
    await louise.say("Jigging is a sort of leaping, try it")
    assert 'no action or skill called "leap"' in model.seen()
    assert await louise.moved() == (0, -4)
    model.replies = [completion("I shall fly! [do=fly]") for _ in range(2)]
    reply = await louise.say("Fly")
    assert (reply.status, "shall fly" in reply.text) == ("gave_up", False)


async def test_replanning_shows_the_model_the_results_of_similar_goals(louise, model):
    model.replies = [work(written("go sawmill; build shed")), work(written("build shed"))] * 2
    reply = await louise.say("Our tools need a roof")
    assert 'no place called "sawmill"' in model.seen()
    assert "built 1 shed" in reply.text
    await louise.say("More tools need a roof")
    assert 'the plan "build shed" worked' in model.seen()


async def test_what_a_step_needed_is_fetched_first_the_next_time(louise, store):
    await louise.say("build shed")
    await louise.say("build shed")
    results = await FarmStore("louise", store).change(10, lambda data: data.tasks.results())
    assert [task.work.detours for task in results] == [2, 0]


async def test_an_urgent_task_interrupts_and_the_other_resumes(louise):
    louise.start(patience=0, pace=100)
    assert "I will say when it is done" in (await louise.say("Build a shed")).text
    assert "1 ahead of it" in (await louise.say("Till 1 plot")).text
    await louise.say("Urgent: go to the village")
    assert (await louise.command("tasks")).splitlines()[1].startswith("`3` louise: Urgent")
    louise.start()
    async with louise.in_the_background() as venue:
        await until(lambda: len(venue.said) == 3)
    assert [said.splitlines()[-1] for said in venue.said] == [
        "-# Task 3: `go the village`",
        "-# Task 1: `build a shed`",
        "-# Task 2: `till 1 plot`",
    ]
    assert re.match(r"For ada. Done: I walked \d+ steps", venue.said[0])


async def test_a_task_that_waits_lets_others_go_on(louise, model, monkeypatch):
    model.replies = [work({"do": "grow", "item": "carrot", "count": 2})]
    monkeypatch.setattr("agents.louise.batches.MAX_SLEEP_SECONDS", 0)
    assert "waiting for the crops" in (await louise.say("Grow 2 carrots")).text
    assert (await louise.say("Chop a tree")).text.startswith("Done")
    await louise.worlds.change(GENERAL.server_id, lambda world: world.clock.advance(120))
    assert "harvested 12 carrots" in (await louise.say("carry on")).text


async def test_a_stopped_request_pauses_its_task_until_she_is_told_to_carry_on(louise):
    louise.start(pace=5)
    working = asyncio.create_task(louise.say("Build a fence"))

    async def has_begun():
        return "fence" in await louise.command("tasks")

    await until(has_begun)
    louise.request.budget.end(STOPPED)
    assert (await working).status == "stopped"
    louise.start()
    assert "Only the one who set" in (await louise.say("cancel", asker=Asker(2, "bob"))).text
    assert "built 1 fence" in (await louise.say("Carry on")).text


@pytest.mark.parametrize(
    ("bid", "news", "left"),
    [
        (90, "I sold 3 wheat to trader for 0.90 euros.", {MONEY: 90}),
        (10, "trader would pay only 0.10 euros for 3 wheat", {"wheat": 3}),
        (0, "trader did not buy 3 wheat", {"wheat": 3}),
    ],
)
async def test_a_sale_is_reported_from_the_ledger_and_not_from_the_buyers_reply(
    louise, bid, news, left
):
    reply = await louise.say("sell wheat", chat=louise.market(bid))
    assert news in reply.text
    assert await louise.holdings() == {"seeds": 13} | left


@pytest.mark.parametrize(
    ("order", "step", "buyer", "count", "cents"),
    [
        ("sell 2 apples for 3 euros each", None, "trader", 2, 600),
        ("sell apples for 0.35 each", None, "trader", 6, 210),
        ("sell an apple to Maria for 1,50", None, "maria", 1, 150),
        ("one apple to Maria, 1,50", sale(1, "Apple", "Maria", euros_total=1.5), "maria", 1, 150),
        ("2 apples, no less than 5 euros", sale(2, "apples", euros_total=5), "trader", 2, 500),
        (
            "3 apples, 70 cents apiece",
            sale(3, "apples", "", euros_each=0.7),
            "trader",
            3,
            210,
        ),
    ],
)
async def test_she_keeps_to_the_amount_price_and_buyer(
    louise, model, order, step, buyer, count, cents
):
    await louise.stock(apples=6)
    model.replies = [work(step)] if step else []
    reply = await louise.say(order, chat=louise.market())
    ledger = (await louise.world()).ledger
    assert (ledger.amount(buyer, "apples"), ledger.amount("louise", MONEY)) == (count, cents)
    assert re.match(rf"Done: I walked \d+ steps. I sold {count} apples? to {buyer} for", reply.text)
    assert len(model.requests) == bool(step)


@pytest.mark.parametrize(
    ("order", "step", "news"),
    [
        ("2 apples for 5", sale(2, "apples", euros_total=5), "only 4.99 euros for 2 apples"),
        ("2 apples to Bob", sale(2, "apples", "Bob"), "bob is not here to buy"),
        ("2 apples to me", sale(2, "apples", "me"), "I sell only to traders"),
        ("2 pumpkins", sale(2, "pumpkins"), "I found no pumpkins"),
    ],
)
async def test_a_sale_on_other_terms_is_not_made(louise, model, order, step, news):
    await louise.stock(apples=6)
    model.replies = [work(step)]
    reply = await louise.say(f"Please sell {order}", chat=louise.market(bid=499))
    assert news in reply.text
    assert (reply.status, len(model.requests)) == ("gave_up", 1)
    assert await louise.holdings() == {"seeds": 12, "apples": 6}


async def test_a_second_plan_cannot_give_goods_away(louise, model):
    await louise.stock(apples=6)
    model.replies = [work(written("go sawmill")), work(written("give all apples to me"))]
    assert (await louise.say("Visit the sawmill")).status == "gave_up"
    assert (await louise.holdings())["apples"] == 6


async def test_a_sale_with_no_trader_keeps_the_goods(louise):
    assert "the trader is not here to buy" in (await louise.say("Sell carrots")).text
    assert (await louise.holdings())["carrots"] == 4


async def test_private_words_are_not_shown_and_a_person_can_be_forgotten(louise, model, store):
    chop = {"do": "chop", "item": "trees", "count": 1}
    model.replies = [work(chop), call("learn", name="hop", steps=[move("up", 2)])]
    await louise.say("Please chop a tree for me", place=Place(10, 101, private_to=101))
    await louise.say("A hop means go up 2")
    assert "louise: chop 1 tree (done)" in await louise.command("tasks")
    await store.forget(ADA.id)
    assert await louise.command("tasks") == "No task is in hand."
    assert "means" not in await louise.command("skills")


async def test_a_long_message_is_refused_without_a_model_call(louise, model):
    assert ((await louise.say("up " * 1000)).status, model.requests) == ("gave_up", [])


async def test_a_skill_with_a_parameter_is_learnt_from_talk_and_used(louise, model):
    model.replies = [
        call("learn", name="Creep", steps=[move("left", "n"), move("up", 1)], times=2),
        call("perform", skill="creep", n=2),
    ]
    taught = await louise.say("To creep, go n left and one up, twice")
    assert "**creep** n=3: `repeat 2 (move left $n; move up 1)`" in taught.text
    await louise.say("Creep along by two")
    assert await louise.moved() == (-4, -2)


@pytest.mark.parametrize(
    "reading",
    [call("refrain"), call("talk", text="Oh."), work({"do": "skill", "name": "whistle"})],
)
async def test_a_message_that_only_names_a_skill_does_not_run_it(louise, model, reading):
    await louise.say(HOP)
    model.replies = [reading]
    await louise.say("Skip the hop")
    assert (await louise.moved(), len(model.requests)) == ((0, 0), 1)


@pytest.mark.parametrize(
    ("text", "reading", "asker"),
    [
        ("Enough of the hop", call("forget", name="the hop"), ADA),
        ("Enough of the hop", call("talk", text="Gone. [forget=The Hop]"), ADA),
        ("forget hop", None, ADMIN),
    ],
    ids=range(3),
)
async def test_a_model_cannot_make_her_forget_without_a_click(louise, model, text, reading, asker):
    await louise.say(HOP)
    for clicks in ([], [1], [0]):
        model.replies, market = [reading], louise.market(clicks=clicks)
        await louise.say(text, chat=market, asker=asker)
        assert market.said == ["Shall I forget **hop** for good?"]
        assert ("**hop**" in await louise.command("skills")) == (clicks != [0])


async def test_of_many_skills_the_model_is_shown_the_nearest(louise, model, monkeypatch):
    async def similarities(self, query, texts):
        return [float("zigzag" in text) for text in texts]

    monkeypatch.setattr(Memory, "similarities", similarities)
    for name in (*(f"hop{n}" for n in range(12)), "zigzag"):
        await louise.say(f"learn {name}: move up 1")
    model.replies = [call("refrain")]
    await louise.say("Weave about")
    assert ("- zigzag" in model.seen(), model.seen().count("- hop")) == (True, 11)


async def test_only_a_small_model_classifies_first_and_then_gets_the_same_request(louise, model):
    model.brain = lambda _: call("talk", text="Hello!")
    await louise.say("Good morning")
    louise.settings = louise.settings.model_copy(update={"openai_model": LOCAL_NAME})
    louise.start()
    await louise.say("Good morning")
    sent = [(body["messages"], body["response_format"]) for body in model.requests]
    hosted, classifying, local = sent
    assert hosted == local and "category" in str(classifying)


@pytest.mark.parametrize(("stage", "is_told"), [(0, True), (3, True), (4, False)])
async def test_the_classifier_is_told_of_movement_lessons_while_she_needs_them(
    louise, model, stage, is_told
):
    louise.use_a_small_model()
    louise.start(stage=stage)
    model.brain = lambda _: call("talk", text="Hello!")
    await louise.say("Good morning")
    classifying, _ = model.requests
    assert ("moving, directions or distance is a lesson" in str(classifying)) == is_told


@pytest.mark.parametrize(
    ("step", "deed"),
    [
        ({"do": "plant", "item": "apple seed", "count": 1}, "planted 1 plot of apples"),
        ({"do": "harvest", "item": "rocks", "count": 2}, "picked up 2 stones"),
    ],
)
async def test_a_step_is_carried_out_in_the_way_that_suits_its_item(louise, model, step, deed):
    model.replies = [work(step)]
    assert deed in (await louise.say("Be so kind")).text


@pytest.mark.parametrize("kind", ["ban", "lesson", "question", "remark"])
async def test_only_an_order_sets_her_to_work(louise, model, kind):
    louise.use_a_small_model()
    model.category = kind
    model.replies = [completion(work(move("up", 2))), call("talk", text="I see.")]
    assert (await louise.say("My aunt walked up that hill")).text.endswith(ONLY_TALK)
    assert await louise.moved() == (0, 0)


async def test_an_agent_that_asks_gets_a_receipt_for_what_she_did(louise, model):
    model.replies = [work(move("up", 2)), work(move("down", 2))]
    [receipt] = (await louise.say("go north a bit", asker=Asker(9, "Admin", "admin"))).receipts
    assert "I walked 2 steps." in receipt
    assert not (await louise.say("and now back again")).receipts


HARVEST = {"do": "harvest", "item": "carrots"}


@pytest.mark.parametrize(
    ("text", "reading", "asker"),
    [
        ("get rid of two apples", work(sale(2, "apples", euros_total=1.5)), ADA),
        ("get rid of two apples", work(written("if have 1 apple (sell 2 apples for 1.5)")), ADA),
        ("get rid of two apples", call("talk", text="Yes. [do=sell 2 apples for 1.5]"), ADA),
        ("do your market thing", call("perform", skill="peddle"), ADA),
        ("sell 2 apples for 1.50", None, ADMIN),
        ("peddle", None, ADMIN),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("clicks", [[0], [1], []], ids=["sell", "cancel", "silence"])
async def test_a_sale_that_the_person_did_not_write_out_waits_for_their_click(
    louise, model, text, reading, asker, clicks
):
    await louise.stock(apples=6)
    await louise.say("learn peddle: sell 2 apples for 1.50")
    model.replies, market = [reading], louise.market(clicks=clicks)
    reply = await louise.say(text, chat=market, asker=asker)
    [question] = market.said
    assert "**2 apples to trader for 1.50 euros in all**" in question
    assert (await louise.holdings())["apples"] == (4 if clicks == [0] else 6)
    if clicks != [0]:
        assert not market.calls and await louise.command("tasks") == "No task is in hand."
        assert reply.receipts == ["Nothing was done."] * (asker is ADMIN)


@pytest.mark.parametrize(
    ("text", "reading", "asker"),
    [
        ("spare me a couple?", work(written("give 2 apples to me")), ADA),
        ("give 2 apples to me", None, ADMIN),
    ],
    ids=range(2),
)
async def test_a_gift_that_the_person_did_not_write_out_waits_for_their_click(
    louise, model, text, reading, asker
):
    await louise.stock(apples=6)
    for clicks, left in [([], 6), ([1], 6), ([0], 4)]:
        model.replies, market = [reading], louise.market(clicks=clicks)
        await louise.say(text, chat=market, asker=asker)
        assert "I would give **2 apples to you**.\n" in market.said[0]
        assert (await louise.holdings())["apples"] == left
    await louise.say("give 1 apple to me")
    assert (await louise.holdings())["apples"] == 3


async def test_the_terms_say_when_a_sale_is_repeated(louise, model):
    model.replies, market = [work(sale(2, "apples"), times=3)], louise.market(clicks=[])
    await louise.say("flog two apples", chat=market)
    assert "more than once" in market.said[0]


async def test_a_sale_that_the_person_writes_out_needs_no_click(louise):
    await louise.stock(apples=6)
    market = louise.market(clicks=[])
    for text in ("sell 1 apple", "learn peddle: sell 2 apples", "peddle"):
        await louise.say(text, chat=market)
    assert ((await louise.holdings())["apples"], market.said) == (3, [])


async def test_a_sale_that_the_model_added_can_be_left_out(louise, model):
    model.replies, market = [work(HARVEST, sale("all", "carrots"))], louise.market(clicks=[1])
    await louise.say("bring the carrots in", chat=market)
    assert "all my carrots to trader for 0.30 euros each, or as little as 0.12" in market.said[0]
    assert ((await louise.holdings())["carrots"], market.calls) == (4, [])


async def test_a_click_covers_only_the_terms_that_were_shown(louise, model):
    async def choose(*_):
        await louise.say("learn peddle: sell all apples for 0.01")
        return 0

    await louise.stock(apples=6)
    await louise.say("learn peddle: sell 1 apple for 2")
    model.replies, market = [call("perform", skill="peddle")], louise.market()
    market.choose = choose
    await louise.say("do your market thing", chat=market)
    assert await louise.holdings() == {"seeds": 12, "apples": 5, MONEY: 200}


@pytest.mark.parametrize("clicks", [[0], [1], []])
async def test_a_skill_that_sells_is_learnt_from_words_only_after_a_click(louise, model, clicks):
    model.replies = [call("learn", name="chores", steps=[HARVEST, sale("all", "carrots")])]
    await louise.say("Chores are pulling carrots", chat=louise.market(clicks=clicks))
    assert ("chores" in await louise.command("skills")) == (clicks == [0])


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("sell for 3", {MONEY: 300}),
        ("sell 2 apples and 3 wheat to trader for 2.60", {MONEY: 260, "apples": 4}),
        ("sell 2 apples and wheat for 0.50 each", {MONEY: 250, "apples": 4}),
        ("two apples plus the wheat, 2 for everything", {MONEY: 200, "apples": 4}),
        # The trader would pay half of this for the apples alone, but not for the wheat.
        ("sell for 6", {"apples": 6, "wheat": 3}),
    ],
)
async def test_a_mixed_lot_is_sold_whole_at_its_price_or_not_at_all(louise, model, order, left):
    async def ask(agent, text, thought=""):
        asker = Asker(4, "Louise", "louise")
        request = await new_request(louise.settings, louise.store, text, asker=asker)
        return await trader.respond(request)

    await louise.stock(apples=6, wheat=3)
    trader = Trader(Entry(name="trader", kind="trader"), louise.settings, louise.store)
    louise.agents.insert(0, trader)
    wheat = [{"item": "wheat", "count": "all"}]
    model.replies = [work(sale(2, "apples", euros_total=2, along_with=wheat))]
    market = louise.market()
    market.ask = ask
    reply = await louise.say(order, chat=market)
    assert await louise.holdings() == {"seeds": 12} | left
    assert ("I sold" in reply.text) == (MONEY in left)


@pytest.mark.parametrize(
    ("stage", "reading", "said"),
    [
        (0, call("understand", topic="distance", text="Thanks!"), "sense of distance yet"),
        (2, call("understand", topic="distance", text="Thanks!"), "sense of distance yet"),
        (2, call("understand", topic="movement", text="Thanks!"), "understand movement already"),
        (3, call("understand", topic="directions", text="Thanks!"), "directions already"),
        (1, call("talk", text="Thanks! [skill=hop: move up]"), "cannot learn a skill yet"),
        (4, call("talk", text="Thanks! [skill=status: move up]"), "one of my commands"),
    ],
    ids=range(6),
)
async def test_she_gives_no_thanks_for_a_lesson_that_she_did_not_take(
    louise, model, stage, reading, said
):
    louise.start(stage=stage)
    model.replies = [reading]
    reply = await louise.say("Here is a lesson")
    assert said in reply.text and "Thanks" not in reply.text


async def test_a_lesson_that_the_model_only_talks_about_is_not_claimed(louise, model):
    model.brain, model.category = lambda _: call("talk", text="Thanks!"), "lesson"
    assert (await louise.say("Rain makes crops grow")).text == f"Thanks!\n-# {ONLY_TALK}"
    louise.use_a_small_model()
    assert "Thanks" not in (await louise.say("Rain makes crops grow")).text


async def test_a_skill_cannot_have_the_name_of_a_command(louise):
    others = "cancel task 3", "forget", "forget hop", "learn", "urgent", "build house", "go forest"
    for name in (*CONTROLS, *others, "The Status"):
        assert "I cannot learn that" in (await louise.say(f"learn {name}: move up")).text
    assert "I have learnt" in (await louise.say("learn water dance: move up")).text


async def test_a_stored_skill_with_the_name_of_a_command_can_be_run_and_forgotten(louise, store):
    def store_it(data):
        data.knowledge.learn("status: move up 2", "", ADA.id)

    await FarmStore("louise", store).change(GENERAL.server_id, store_it)
    assert "**status**" in await louise.command("skills")
    assert "Plots:" in (await louise.say("status")).text
    await louise.say("learn jig: do status; move left")
    await louise.say("do status; jig")
    assert await louise.moved() == (-1, -4)
    await louise.say("forget jig")
    assert "I have forgotten" in (await louise.say("forget status")).text
