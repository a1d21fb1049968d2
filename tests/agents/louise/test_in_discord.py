import io

from PIL import Image

from agents.world import MONEY, Worlds
from tests.support.command import parley
from tests.support.scripted_model import act, finish
from tests.support.waiting import until


async def test_two_farmers_share_their_skills_and_split_a_job(stage):
    await stage.start("louise", stage=4, pace=500)
    await stage.start("tom", kind="louise", pace=500)
    taught = await stage.ask("@louise learn hop: move up 2; move left 1", "louise")
    assert Image.open(io.BytesIO(await stage.file(taught, "farm.png"))).width > 300
    hopped = await stage.ask("@tom hop", "tom")
    assert Image.open(io.BytesIO(await stage.file(hopped, "route.gif"))).n_frames == 4

    built = await stage.ask("@louise with Tom: build a house", "louise")
    assert "built 1 house" in built.content
    await until(lambda: any("gave 10 wood to louise" in m.content for m in stage.posted("tom")))
    world = await Worlds(stage.store).snapshot(stage.guild.id)
    assert [world.ledger.amount(name, "wood") for name in ("louise", "tom")] == [2, 2]
    assert stage.model.requests == []


async def test_after_kill_9_in_the_middle_of_a_task_she_carries_on(stage, tmp_path):
    roster = tmp_path / "agents.yaml"
    roster.write_text("agents: [{name: louise, kind: louise, stage: 4, pace: 40}]")
    account = stage.accounts["louise"] = stage.playground.add_bot("Louise")
    env = {
        "DISCORD_LOUISE_TOKEN": account.token,
        "DISCORD_API_BASE": stage.playground.api_base,
        "OPENAI_BASE_URL": stage.model.url,
    }

    async def has_chopped():
        world = await Worlds(stage.store).snapshot(stage.guild.id)
        return world.ledger.amount("louise", "wood")

    async with parley("run", "louise", **env) as bot:
        await until(stage.store.directory.listings)
        question = stage.ada.say(stage.channel, "@Louise build a shed")
        await until(has_chopped)
        bot.kill()
        await bot.wait()
    assert stage.posted("louise") == []
    async with parley("run", "louise", **env):
        answer = await stage.answer(question, "louise")
    assert "chopped 8 wood and built 1 shed" in answer.content
    world = await Worlds(stage.store).snapshot(stage.guild.id)
    assert [thing.kind for thing in world.things].count("shed") == 1


async def test_she_harvests_a_crop_and_sells_it_to_the_trader(stage):
    await stage.start("louise", stage=4, pace=500)
    await stage.start("trader")
    answer = await stage.ask("@louise harvest wheat; sell wheat to trader", "louise")
    assert "I sold 3 wheat to trader" in answer.content
    ledger = (await Worlds(stage.store).snapshot(stage.guild.id)).ledger
    assert (ledger.amount("louise", "wheat"), ledger.amount("trader", "wheat")) == (0, 3)
    assert ledger.amount("louise", MONEY) == 5000 - ledger.amount("trader", MONEY) > 0


async def test_a_mixed_lot_that_the_controller_passes_on_is_sold_after_a_click(stage, model):
    order = "sell 3 wheat and 2 carrots to trader for 2"
    model.replies = [act(order, agent="Louise"), finish("She sold them.")]
    await stage.start("louise", stage=4, pace=500)
    await stage.start("trader")
    await stage.start("admin")
    question = stage.ada.say(stage.channel, "@admin have louise sell a bit of the harvest")
    [asked] = await until(lambda: [m for m in stage.posted("louise") if m.buttons])
    assert "3 wheat and 2 carrots to trader for 2 euros in all" in asked.content
    assert stage.posted("trader") == []
    await stage.ada.click(asked, "Do it")
    answer = await stage.answer(question, "admin")
    assert "I sold 3 wheat and 2 carrots to trader for 2 euros" in answer.content
    ledger = (await Worlds(stage.store).snapshot(stage.guild.id)).ledger
    assert ledger.holdings("trader") == {MONEY: 4800, "apples": 20, "wheat": 3, "carrots": 2}
