import asyncio
import io
import json

from PIL import Image

from agents.world import MONEY, Worlds
from tests.support.command import run_parley
from tests.support.market import MARIA, call
from tests.support.scripted_model import act, finish
from tests.support.waiting import until


async def holdings(stage, owner):
    return (await Worlds(stage.store).snapshot(stage.guild.id)).ledger.holdings(owner)


async def test_a_person_buys_by_buttons_and_sees_it_in_the_commands(stage, model):
    model.replies = [call("offer", give="3 apples", want="4 euros")]
    await stage.start("trader")
    await stage.ada.click(await stage.ask("@trader I want to buy 3 apples", "trader"), "Accept")
    await until(lambda: [m for m in stage.posted("trader") if "Deal:" in m.content])

    inventory = await stage.ada.command(stage.channel, "inventory")
    await until(lambda: any("You have 16 euros, 3 apples." in m.content for m in inventory))
    shown = await stage.ada.command(stage.channel, "map")
    [drawn] = await until(lambda: [message for message in shown if message.attachments])
    assert Image.open(io.BytesIO(await stage.file(drawn, "map.png"))).format == "PNG"

    _, out, _ = await run_parley("world", "--json")
    trader = json.loads(out)["agents"]["trader"]
    assert (trader["place"], trader["holdings"]) == ("trade centre", {"euros": 54, "apples": 17})


async def test_the_controller_sends_one_trader_to_haggle_with_another(stage, model):
    def brain(body):
        if "simulated world" in body["messages"][0]["content"]:
            return "No call, so the trader goes by its price list."
        asked = any("ActionOutput" in m["content"] for m in body["messages"][1:])
        return finish("Sold.") if asked else act("sell 5 apples to maria", agent="Trader")

    model.brain = brain
    await stage.start("trader")
    await stage.start("maria", kind="trader", **MARIA)
    await stage.start("admin")
    await stage.ask("@admin have the trader sell some apples")
    assert (await holdings(stage, "maria"))["apples"] == 5
    assert f"<@{stage.id('maria')}> I offer 5 apples for 6 euros." in [
        m.content for m in stage.posted("trader")
    ]


async def test_a_restart_in_the_middle_of_a_haggle_trades_once(stage, model):
    is_second_turn = asyncio.Event()

    async def hang(body):
        is_second_turn.set()
        await asyncio.Event().wait()

    model.replies = [
        call("drop", objectName="1 apple") + call("offer", give="5 apples", want="9 euros"),
        call("offer", give="4.50 euros", want="5 apples"),
        hang,
        call("accept"),
    ]
    stage.configure(drain_seconds=0.01)
    await stage.start("trader")
    await stage.start("maria", kind="trader", **MARIA)
    question = stage.ada.say(stage.channel, "@trader haggle with maria")
    await is_second_turn.wait()
    await stage.stop("trader")
    await stage.start("trader")
    assert "Deal:" in (await stage.answer(question, "trader")).content
    assert await holdings(stage, "trader") == {MONEY: 5450, "apples": 14}
    assert len(model.requests) == 4
