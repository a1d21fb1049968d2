"""Sells goods by calling a trader. The result is read from the ledger, never from their reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from agents.louise.batches import BatchResult
from agents.louise.catalogue import MIN_PRICE_PERCENT, asking_cents
from agents.louise.plans import cents_in
from agents.louise.storage import FarmData, FarmStore
from agents.trader.tools import Accept, Decline, Offer, OfferLot
from agents.world import MONEY, Goods, trade
from agents.world.goods import quantity
from parley.agent import Request
from parley.errors import CallFailed


@dataclass(frozen=True)
class Lot:
    """Goods that are sold together or not at all. The prices are in cents, for all of them."""

    goods: Sequence[Goods]
    price: int
    least: int

    def __str__(self) -> str:
        return " and ".join(map(str, self.goods))

    def offer(self) -> Offer | OfferLot:
        give, want = list(map(str, self.goods)), quantity(MONEY, self.price)
        return OfferLot(give=give, want=want) if give[1:] else Offer(give=give[0], want=want)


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

    async def look(lot: Lot) -> SaleState:
        return await farm_store.change(
            server_id, lambda data: _sale_state(data, farm_store.name, buyer, lot), request.journal
        )

    async def haggle(lot: Lot) -> tuple[bool, str]:
        before = await look(lot)
        try:
            await request.chat.ask(buyer, lot.offer().written_out())
            sale_state = await look(lot)
            if bid := sale_state["bid"]:
                answer = (Accept if bid >= lot.least else Decline)(offer=sale_state.get("offer", 0))
                await request.chat.ask(buyer, answer.written_out())
            reason = f"would pay only {quantity(MONEY, bid)} for" if bid else "did not buy"
            reason = f"{buyer} {reason} {lot}, and I asked {quantity(MONEY, lot.price)}"
        except CallFailed as failure:
            reason = str(failure).rstrip(".")
        after = await look(lot)
        sold, earned = before["held"] - after["held"], after["cents"] - before["cents"]
        if sold > 0 and earned > 0:
            return True, f"I sold {lot} to {buyer} for {quantity(MONEY, earned)}"
        return False, reason

    results = [await haggle(lot) for lot in _lots(sale)]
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


def _lots(sale: BatchResult) -> list[Lot]:
    """A price in the order is her minimum for all the goods. With none, each kind is a lot."""
    goods = [Goods(*each) for each in sale["goods"].items()]
    if sale["price"] and goods:
        times = sum(each.amount for each in goods) if sale.get("is_each") else 1
        price = cents_in(sale["price"]) * times
        return [Lot(goods, price, price)]
    prices = {each: each.amount * asking_cents(each.item) for each in goods}
    return [Lot([each], price, price * MIN_PRICE_PERCENT // 100) for each, price in prices.items()]


def _sale_state(data: FarmData, seller: str, buyer: str, lot: Lot) -> SaleState:
    ledger, offer = data.world.ledger, trade.standing(data.world, seller, buyer)
    wanted = buyer, lot.goods, MONEY
    is_bid = offer and (offer.maker.account, [offer.want], offer.give.item) == wanted
    return {
        "held": sum(ledger.amount(seller, goods.item) for goods in lot.goods),
        "cents": ledger.amount(seller, MONEY),
        "bid": offer.give.amount if offer and is_bid else 0,
        "offer": offer.id if offer else 0,
    }
