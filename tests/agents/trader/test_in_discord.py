import asyncio
import io
import json
from dataclasses import replace

from PIL import Image

from agents.trader.tools import Buy, Offer
from agents.world import MONEY, Worlds
from tests.support.command import run_parley
from tests.support.market import MARIA, call, ignoring_schema, move, wants
from tests.support.scripted_model import act, finish
from tests.support.waiting import until


async def holdings(stage, owner):
    return (await Worlds(stage.store).snapshot(stage.guild.id)).ledger.holdings(owner)


async def test_a_person_buys_by_buttons_and_sees_it_in_the_commands(stage, model):
    model.replies = [wants("Buy", 3, "apples")]
    await stage.start("trader")
    await stage.ada.click(await stage.ask("@trader how much are 3 apples?", "trader"), "Accept")
    await until(lambda: [m for m in stage.posted("trader") if "Deal:" in m.content])

    inventory = await stage.ada.command(stage.channel, "inventory")
    await until(lambda: any("You have 16.40 euros, 3 apples." in m.content for m in inventory))
    shown = await stage.ada.command(stage.channel, "map")
    [drawn] = await until(lambda: [message for message in shown if message.attachments])
    assert Image.open(io.BytesIO(await stage.file(drawn, "map.png"))).format == "PNG"

    _, out, _ = await run_parley("world", "--json")
    trader = json.loads(out)["agents"]["trader"]
    assert (trader["place"], trader["holdings"]) == ("trade centre", {"euros": 53.6, "apples": 17})


async def test_the_word_deal_accepts_the_offer_that_was_just_shown(stage, model):
    await stage.start("trader")
    await stage.ask(f"@trader {Buy(goods='3 apples').written_out()}", "trader")
    assert "Deal:" in (await stage.ask("@trader deal", "trader")).content
    assert not model.requests


async def test_an_offer_that_the_controller_passes_on_waits_for_the_persons_click(stage, model):
    offer = Offer(give="6 euros", want="5 apples").written_out()
    model.replies = [act(offer, agent="Trader"), finish("You have them.")]
    await stage.start("trader")
    await stage.start("admin")
    question = stage.ada.say(stage.channel, "@admin buy me some apples")
    [asked] = await until(lambda: [m for m in stage.posted("trader") if m.buttons])
    assert "5 apples for 6 euros" in asked.content
    assert (await holdings(stage, "trader"))["apples"] == 20
    await stage.ada.click(asked, "Accept")
    await stage.answer(question, "admin")
    assert (await holdings(stage, "trader"))["apples"] == 15


async def test_a_restart_in_the_middle_of_a_haggle_trades_once(stage, model):
    is_second_turn = asyncio.Event()

    async def hang(body):
        is_second_turn.set()
        await asyncio.Event().wait()

    model.replies = [
        ignoring_schema(
            call("drop", objectName="1 apple") + call("haggle", with_="maria", goods="5 apples")
        ),
        move("offer", to="trader", give="4.50 euros", want="5 apples"),
        hang,
        move("accept", from_="maria"),
    ]
    stage.configure(drain_seconds=0.01)
    await stage.start("trader")
    await stage.start("maria", kind="trader", **MARIA)
    question = stage.ada.say(stage.channel, "@trader haggle with maria")
    await until(is_second_turn.is_set)
    await stage.stop("trader")
    await stage.start("trader")
    assert "Deal:" in (await stage.answer(question, "trader")).content
    assert await holdings(stage, "trader") == {MONEY: 5450, "apples": 14}
    assert len(model.requests) == 4


def enabled(message):
    return [button["label"] for button in message.buttons if not button["disabled"]]


async def test_an_offers_buttons_are_disabled_when_it_ends_and_no_others(stage):
    await stage.start("trader")
    buy = f"@trader {Buy(goods='3 apples').written_out()}"
    prices = await stage.ask("@trader prices", "trader")
    bobs = await stage.ask(buy, "trader", person=stage.bob)
    replaced = await stage.ask(buy, "trader")
    accepted = await stage.ask(buy, "trader")
    await until(lambda: not enabled(replaced))
    assert len(enabled(accepted)) == 3
    await stage.ask("@trader deal", "trader")
    await until(lambda: not enabled(accepted))
    assert len(enabled(bobs)) == len(accepted.buttons) == 3
    assert len(enabled(prices)) == len(prices.buttons) > 0


async def test_buttons_are_disabled_when_their_offer_expires_even_after_a_restart(
    stage, monkeypatch
):
    def let_it_expire(world):
        world.offers = [replace(offer, expires=world.clock.real) for offer in world.offers]

    monkeypatch.setattr("bots.commands.ending_buttons.CHECK", 0.05)
    await stage.start("trader")
    offer = await stage.ask(f"@trader {Buy(goods='3 apples').written_out()}", "trader")
    await stage.stop("trader")
    await stage.start("trader")
    assert enabled(offer)
    await Worlds(stage.store).change(stage.guild.id, let_it_expire)
    await until(lambda: not enabled(offer))
