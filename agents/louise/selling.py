"""Selling, by mention. What a buyer says is never believed: the ledger and the offers tell."""

from functools import partial
from typing import TypedDict

from agents.louise.almanac import CROPS, USUAL_CENTS
from agents.louise.farmstead import Books, Farmstead
from agents.louise.stints import Stint
from agents.world import MONEY, Goods, trade
from agents.world.goods import quantity
from parley.agent import Request
from parley.errors import CallFailed

LEAST_SHARE = 0.4  # of her own price, below which she keeps the goods


class Stall(TypedDict):
    held: int
    cents: int
    bid: int  # the buyer's standing offer for the lot


async def sell(
    request: Request, farmstead: Farmstead, server_id: int, number: int, sale: Stint
) -> str:
    """Gives why nothing was sold, if nothing was."""
    present = [peer for peer in await request.chat.peers() if not peer.absence]
    traders = sorted((p.name for p in present if p.kind == "trader"), key=lambda n: n != "trader")
    buyer = next((p.name for p in present if p.name == sale["buyer"]), None)
    if not buyer and sale["buyer"] in ("", "trader"):
        buyer = next(iter(traders), None)
    if not buyer:
        return f"{sale['buyer'] or 'the trader'} is not here to buy"
    if buyer == request.asker.agent:
        return f"{buyer} can make me no offer while waiting for my reply"

    async def look(goods: Goods) -> Stall:
        rule = partial(_stall, seller=farmstead.name, buyer=buyer, goods=goods)
        return await farmstead.change(server_id, rule, request.journal)

    async def haggle(goods: Goods) -> tuple[bool, str]:
        price = goods.amount * (CROPS[goods.item].cents if goods.item in CROPS else USUAL_CENTS)
        least = price * LEAST_SHARE
        if sale["price"]:  # a price that she was told is also the least that she takes
            least = price = round(float(sale["price"]) * 100 / len(sale["goods"])) or 1
        before = await look(goods)
        try:
            await request.chat.ask(buyer, f"I offer {goods} for {quantity(MONEY, price)}")
            if bid := (await look(goods))["bid"]:
                await request.chat.ask(buyer, "accept" if bid >= least else "decline")
            excuse = f"would pay only {quantity(MONEY, bid)} for" if bid else "did not buy"
            excuse = f"{buyer} {excuse} {goods}"
        except CallFailed as failure:
            excuse = str(failure).rstrip(".")
        after = await look(goods)
        sold, earned = before["held"] - after["held"], after["cents"] - before["cents"]
        if sold > 0 and earned > 0:
            paid = quantity(MONEY, earned)
            return True, f"I sold {quantity(goods.item, sold)} to {buyer} for {paid}"
        return False, excuse

    results = [await haggle(Goods(*lot)) for lot in sale["goods"].items()]
    any_sold = any(is_sold for is_sold, _ in results)

    def close(books: Books) -> None:
        trade.withdraw(books.world, farmstead.name, buyer)
        if task := books.tasks.get(number):
            task.work.close_sale()
            for _, news in results * any_sold:
                task.work.note(f"{news[0].upper()}{news[1:]}.")
            books.tasks.save(task)

    await farmstead.change(server_id, close, request.journal)
    return (
        "" if any_sold else "; ".join(news for _, news in results) or "I had nothing left to sell"
    )


def _stall(books: Books, seller: str, buyer: str, goods: Goods) -> Stall:
    ledger, offer = books.world.ledger, trade.standing(books.world, seller, buyer)
    is_bid = offer and (offer.maker.account, offer.want, offer.give.item) == (buyer, goods, MONEY)
    return {
        "held": ledger.amount(seller, goods.item),
        "cents": ledger.amount(seller, MONEY),
        "bid": offer.give.amount if offer and is_bid else 0,
    }
