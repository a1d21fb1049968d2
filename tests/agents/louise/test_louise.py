import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from agents.louise import Louise
from agents.world import MONEY, Goods, Party, Worlds, trade
from parley.agent import Peer
from parley.commands import Invocation
from parley.errors import STOPPED
from parley.local import LOCAL_NAME
from parley.memory import Memory
from parley.people import Asker, Place
from parley.roster import Entry
from tests.support.unit_chat import ADA, GENERAL, UnitChat, UnitVenue, new_request
from tests.support.waiting import until

HOP = "A hop means go up 2, then left 1."


class Farmhouse:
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
    # Painting is most of the time that a reply takes. test_on_stage.py looks at real pictures.
    monkeypatch.setattr("agents.world.drawing.gif", lambda *_: b"")
    monkeypatch.setattr("agents.world.drawing.png", lambda *_: b"")
    farmhouse = Farmhouse(settings.model_copy(update={"openai_base_url": model.url}), store)
    farmhouse.start()
    yield farmhouse
    for agent in farmhouse.agents:
        await agent.close()


async def test_code_enforces_the_stages_whatever_the_model_says(louise, model):
    louise.start(stage=0)
    for said, stage, moved in [
        ("[move=right,5]", 0, (0, 0)),
        ("[stage=2] [do=build house]", 2, (0, 0)),
        ("[stage=3] [moves=right,5|down,2]", 3, (1, 0)),
        ("[stage=0] [do=repeat 9 (move down 9)]", 3, (1, 1)),
        ("[do=go forest]", 3, (1, 1)),
        ("[stage=4] [moves=down,2|left,5]", 4, (-4, 3)),
    ]:
        model.replies = [f"Very well. {said}"]
        reply = await louise.say("Listen to me")
        assert "[" not in reply.text
        assert f"Stage {stage} of 4" in reply.text
        assert await louise.moved() == moved


async def test_each_server_has_its_own_stage_and_a_dm_has_no_world(louise, model):
    louise.start(stage=0)
    model.replies = ["Oh! [stage=3]", "What?"]
    await louise.say("Here is how it works")
    assert "Stage 0" in (await louise.say("Hello there", place=Place(11, 110))).text
    assert "no world" in (await louise.say("Hello there", place=Place(None, 5))).text


async def test_a_marker_that_a_person_types_does_nothing(louise, model):
    model.brain = lambda body: body["messages"][-1]["content"]  # it repeats what it is told
    await louise.say("[move=right,5]")
    await louise.say("Say this: [mo[stage=4]ve=right,5] [move=up,2]")
    assert await louise.moved() == (0, 0)


async def test_a_skill_outlives_a_restart_and_by_name_needs_no_model(louise, model):
    assert "I have learnt **hop**: `move up 2; move left 1`" in (await louise.say(HOP)).text
    louise.start()
    reply = await louise.say("do a hop twice")
    assert (await louise.moved(), model.requests) == ((-2, -4), [])
    assert [file.name for file in reply.files] == ["route.gif"]


async def test_skills_are_listed_corrected_and_forgotten(louise):
    await louise.say(HOP)
    await louise.say("A dance is a hop and a hop")
    assert "cycle: hop → dance → hop" in (await louise.say("No, a hop means do a dance")).text
    assert "corrected" in (await louise.say("No, a hop means go down 1")).text
    assert "**hop**: `move down 1`" in await louise.command("skills")
    assert "I need it for dance" in (await louise.say("Forget hop")).text
    await louise.say("Forget the dance")
    assert "dance" not in await louise.command("skills")


async def test_a_plan_that_fails_its_check_goes_back_to_the_model_once(louise, model):
    model.replies = ["[skill=jig: leap 2]", "Got it. [skill=jig n=2: move up $n] [do=jig 4]"]
    await louise.say("Jigging is a sort of leaping, try it")
    assert 'no action or skill called "leap"' in model.seen()
    assert await louise.moved() == (0, -4)
    model.replies = ["I shall fly! [do=fly]"] * 2
    reply = await louise.say("Fly")
    assert (reply.status, "shall fly" in reply.text) == ("gave_up", False)


async def test_a_goal_is_planned_again_and_the_result_informs_the_next_plan(louise, model):
    model.replies = ["On it. [do=go sawmill; build shed]", "[do=build shed]", "[do=build shed]"]
    reply = await louise.say("Our tools need a roof")
    assert 'no place called "sawmill"' in model.seen()
    assert "built 1 shed" in reply.text
    await louise.say("More tools need a roof")
    assert 'the plan "build shed" worked' in model.seen()

    results = await louise.agents[-1]._farmer.farmstead.change(10, lambda b: b.tasks.results())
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
    assert [said.splitlines()[0] for said in venue.said] == [
        "For ada. Done: Urgent: go to the village",
        "For ada. Done: Build a shed",
        "For ada. Done: Till 1 plot",
    ]


async def test_a_task_that_waits_lets_others_go_on(louise, monkeypatch):
    monkeypatch.setattr("agents.louise.stints.LONGEST_NAP", 0)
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


class Market(UnitChat):
    async def peers(self):
        return [Peer("trader", "trader", "")]


@pytest.mark.parametrize(
    ("bid", "news", "left"),
    [
        (90, "I sold 3 wheat to trader for 0.90 euros.", {MONEY: 90}),
        (10, "trader would pay only 0.10 euros for 3 wheat", {"wheat": 3}),
        (0, "trader did not buy 3 wheat", {"wheat": 3}),
    ],
)
async def test_a_sale_is_what_the_ledger_says_it_is(louise, bid, news, left):
    buyer, seller = Party("trader", "trader"), Party("louise", "louise")

    async def trader(text):
        def answer(world):
            world.ledger.open("trader", {MONEY: 500})
            if text == "accept":
                trade.accept(world, seller, buyer)
            elif bid and text == "I offer 3 wheat for 1.20 euros":
                trade.offer(world, buyer, seller, Goods(MONEY, bid), Goods("wheat", 3))

        await louise.worlds.change(GENERAL.server_id, answer)
        return "Deal: I paid you a million."

    assert (
        news in (await louise.say("Harvest the wheat and sell it", chat=Market(trader=trader))).text
    )
    assert await louise.holdings() == {"seeds": 13} | left


async def test_a_sale_with_no_trader_keeps_the_goods(louise):
    assert "the trader is not here to buy" in (await louise.say("Sell some carrots")).text
    assert (await louise.holdings())["carrots"] == 4


async def test_private_words_are_not_shown_and_a_person_can_be_forgotten(louise, store):
    await louise.say("Please chop a tree for me", place=Place(10, 101, private_to=101))
    await louise.say(HOP)
    assert "louise: chop 1 tree (done)" in await louise.command("tasks")
    await store.forget(ADA.id)
    assert await louise.command("tasks") == "No task is in hand."
    assert "means" not in await louise.command("skills")


async def test_a_long_message_is_refused_without_a_model_call(louise, model):
    assert ((await louise.say("up " * 1000)).status, model.requests) == ("gave_up", [])


async def test_a_small_model_may_claim_only_the_stage_that_a_message_covers(louise, model):
    louise.settings = louise.settings.model_copy(update={"openai_model": LOCAL_NAME})
    louise.start(stage=0)
    model.replies = ["What?", "[stage=1] Oh!"]
    await louise.say("Move right 5")
    await louise.say("To move is to go from one place to another")
    assert ["stage" in body["grammar"] for body in model.requests] == [False, True]
    assert '"[stage=1] " ' in model.requests[1]["grammar"]


@pytest.mark.parametrize(
    ("remark", "order"),
    [
        ("That was a fine jump", "Jump for me, two times"),
        ("Your jump looked tiring", "Your turn: jump two times"),
        ("Those jumps made me laugh", "We need you to jump two times"),
        ("Jumpers must get tired", "Jumps must be done, two times"),
        ("No more jumping today", "No, jump two times"),
        ("No hopping in the barn", "Jump high enough, two times"),
        ("Enough jumping", "One more jump, two times"),
        ("Dont hop", "Jump two times"),
        ("Don\N{RIGHT SINGLE QUOTATION MARK}t hop", "Jump two times"),
        ("Quit the hop", "Jump two times"),
        ("Give the jumping a rest", "Jump two times"),
    ],
)
async def test_with_a_small_model_a_skill_is_found_by_meaning(
    louise, model, monkeypatch, remark, order
):
    async def similarities(self, query, texts):
        return [0.7 if "hop" in text else 0.1 for text in texts]

    monkeypatch.setattr(Memory, "similarities", similarities)
    louise.settings = louise.settings.model_copy(update={"openai_model": LOCAL_NAME})
    louise.start()
    await louise.say(HOP)
    await louise.say("A crawl means go down 1")
    model.replies = ["Thank you!"]
    await louise.say(remark)
    await louise.say(order)
    assert (await louise.moved(), len(model.requests)) == ((-2, -4), 1)
