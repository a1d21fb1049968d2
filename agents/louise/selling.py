"""Sells goods by calling a trader. The result is read from the ledger, never from their reply."""

import math
from functools import partial
from typing import NotRequired, TypedDict

from agents.louise.batches import BatchResult
from agents.louise.catalogue import CROPS, DEFAULT_CENTS
from agents.louise.storage import FarmData, FarmStore
from agents.trader.tools import Accept, Decline, Offer
from agents.world import MONEY, Goods, trade
from agents.world.goods import quantity
from parley.agent import Request
from parley.errors import CallFailed

MIN_PRICE_SHARE = 0.4  # of her own price, below which she keeps the goods


class SaleState(TypedDict):
    """What the seller holds at one moment of a sale, and the buyer's bid."""

    held: int
    cents: int
    bid: int  # the buyer's standing offer for the lot
    offer: NotRequired[int]  # its id


async def sell(
    request: Request, farm_store: FarmStore, server_id: int, number: int, sale: BatchResult
) -> str:
    """Offers the goods to the buyer. Returns "" if any were sold, and otherwise the reason."""
    peers = await request.chat.peers()
    traders = [peer.name for peer in peers if peer.kind == "trader" and not peer.absence]
    buyer = sale["buyer"] or "trader"
    if buyer == "trader" and buyer not in traders:
        buyer = next(iter(traders), "the trader")
    if buyer == "me":
        return "I sell only to traders"
    if buyer not in traders:
        return f"{buyer} is not here to buy"
    if buyer == request.asker.agent:
        return f"{buyer} can make me no offer while waiting for my reply"

    async def look(goods: Goods) -> SaleState:
        rule = partial(_sale_state, seller=farm_store.name, buyer=buyer, goods=goods)
        return await farm_store.change(server_id, rule, request.journal)

    async def haggle(goods: Goods) -> tuple[bool, str]:
        price = goods.amount * (CROPS[goods.item].cents if goods.item in CROPS else DEFAULT_CENTS)
        least = price * MIN_PRICE_SHARE
        if sale["price"]:  # a price given in the order is also her minimum
            cents = round(float(sale["price"]) * 100)
            share = math.ceil(cents / len(sale["goods"]))
            least = price = cents * goods.amount if sale.get("is_each") else share
        before = await look(goods)
        try:
            offer = Offer(give=str(goods), want=quantity(MONEY, price))
            await request.chat.ask(buyer, offer.written_out())
            sale_state = await look(goods)
            if bid := sale_state["bid"]:
                answer = (Accept if bid >= least else Decline)(offer=sale_state.get("offer", 0))
                await request.chat.ask(buyer, answer.written_out())
            reason = f"would pay only {quantity(MONEY, bid)} for" if bid else "did not buy"
            reason = f"{buyer} {reason} {goods}, and I asked {quantity(MONEY, price)}"
        except CallFailed as failure:
            reason = str(failure).rstrip(".")
        after = await look(goods)
        sold, earned = before["held"] - after["held"], after["cents"] - before["cents"]
        if sold > 0 and earned > 0:
            paid = quantity(MONEY, earned)
            return True, f"I sold {quantity(goods.item, sold)} to {buyer} for {paid}"
        return False, reason

    results = [await haggle(Goods(*lot)) for lot in sale["goods"].items()]
    any_sold = any(is_sold for is_sold, _ in results)

    def close(data: FarmData) -> None:
        trade.withdraw(data.world, farm_store.name, buyer)
        if task := data.tasks.get(number):
            task.work.close_sale()
            task.work.sales += [f"{news[0].upper()}{news[1:]}." for _, news in results * any_sold]
            data.tasks.save(task)

    await farm_store.change(server_id, close, request.journal)
    return (
        "" if any_sold else "; ".join(news for _, news in results) or "I had nothing left to sell"
    )


def _sale_state(data: FarmData, seller: str, buyer: str, goods: Goods) -> SaleState:
    ledger, offer = data.world.ledger, trade.standing(data.world, seller, buyer)
    is_bid = offer and (offer.maker.account, offer.want, offer.give.item) == (buyer, goods, MONEY)
    return {
        "held": ledger.amount(seller, goods.item),
        "cents": ledger.amount(seller, MONEY),
        "bid": offer.give.amount if offer and is_bid else 0,
        "offer": offer.id if offer else 0,
    }
