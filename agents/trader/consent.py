"""Carries out written-out calls, and asks a person to confirm an offer.

This is the only module that moves a person's goods or makes a firm offer for them. That takes their
own call or, when another agent passed the request on, their click.
"""

import sys
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from agents.trader import bargaining, model_output, tools, user_input
from agents.trader.context import TradeContext
from agents.trader.prices import Terms
from agents.trader.referee import Verdict, answer_by_rule, describe_deal
from agents.trader.replies import offer_line
from agents.trader.turns import TurnRunner
from agents.world import Goods, Offer, Party, Refusal, World, read_goods, trade
from parley.agent import Request
from parley.store import Store
from parley.store.schema.core import chains
from react.orders import Call

CONFIRM_SECONDS = 120  # the agent that passed the request on waits meanwhile
TOWN_RESIDENT = "resident"


@dataclass(frozen=True)
class Sender:
    party: Party  # whose goods the request is about
    is_relay: bool  # whether the text came from an agent, on that party's behalf
    sent_at: float
    last_reply: str | None  # the trader's previous reply in this conversation

    @classmethod
    def of(cls, world: World, request: Request, sent_at: float) -> "Sender":
        agent = request.asker.agent
        is_relay = bool(agent and not _has_account(world, agent))
        party = trade.party_of(world, request.person if is_relay else request.asker)
        return cls(
            party, is_relay, sent_at, request.history[-1].answer if request.history else None
        )

    def has_seen(self, offer: Offer) -> bool:
        """Whether a bare "deal" from the sender can refer to this offer.

        It cannot if it was sent before the offer was made, or in reply to an older offer.
        """
        was_made = offer.expires - trade.OFFER_SECONDS <= self.sent_at
        return was_made and (self.last_reply is None or offer_line(offer) in self.last_reply)


async def sent_at(store: Store, request: Request) -> float:
    """Returns when a person's message arrived.

    An agent's call is never queued, so it counts as later than every offer.
    """
    if request.asker.agent:
        return sys.float_info.max
    query = select(chains.c.started_at).filter_by(backend=store.backend, id=request.budget.chain.id)
    return next((row.started_at for row in await store.database.rows(query)), 0.0)


def carry_out(world: World, context: TradeContext, sender: Sender, call: Call) -> list[Verdict]:
    try:
        return _carry_out(world, context, sender, call)
    except Refusal as refusal:
        return [Verdict(model_output.Call(""), "refused", str(refusal), trouble="conflict")]


async def confirm(turns: TurnRunner, context: TradeContext, offer: Offer) -> list[Verdict]:
    """Asks the person to accept an offer that another agent got for them.

    The offer is withdrawn unless they accept it.
    """
    question = f"**{offer}.** Do you accept?"
    options = "Accept", "Decline"
    chosen = await turns.request.chat.choose(question, options, CONFIRM_SECONDS, only_asker=True)

    def settle(world: World) -> list[Verdict]:
        if offer.id in world.accepted:  # the person accepted it directly meanwhile
            return _deal_verdict(offer)
        if chosen == 0:
            themselves = Sender(offer.taker, is_relay=False, sent_at=0, last_reply=None)
            verdicts = carry_out(world, context, themselves, tools.Accept(offer=offer.id))
        else:
            answer = "did not answer" if chosen is None else "declined"
            verdicts = _line_verdict(
                f"{offer}, but {offer.taker.name} {answer}, so there is no deal."
            )
        if context.own_offer(world) == offer:
            bargaining.give_up(world, context)
        return verdicts

    return await turns.change(settle, list[Verdict])


def _carry_out(world: World, context: TradeContext, sender: Sender, call: Call) -> list[Verdict]:
    customer = sender.party
    read = partial(read_goods, known=context.values)
    match call:
        case tools.Accept() | user_input.AcceptLatest():
            id = call.offer if isinstance(call, tools.Accept) else None
            offer = trade.awaiting(world, customer, context.party, id)
            if sender.is_relay:
                return []
            if id is None and not sender.has_seen(offer):
                return _line_verdict("Please look at my latest offer first.")
            return _deal_verdict(trade.accept(world, customer, context.party, offer.id))
        case tools.Decline() | user_input.DeclineLatest():
            if isinstance(call, tools.Decline):
                trade.awaiting(world, customer, context.party, call.offer)
            return _line_verdict(bargaining.give_up(world, context))
        case tools.Offer(id=int(id)) if not sender.is_relay:
            trade.awaiting(world, context.party, customer, id)
            return [] if context.is_between_traders else answer_by_rule(world, context)
        case tools.Offer():
            return _offer(world, context, sender, Terms(read(call.want), read(call.give)))
        case tools.OfferLot():
            return _sell_lot(world, context, sender, list(map(read, call.give)), read(call.want))
        case tools.Counter():
            terms = Terms.of(
                trade.awaiting(world, customer, context.party, call.offer), context.name
            )
            return _offer(world, context, sender, terms.at(read(call.price)))
        case tools.Prices():
            return [Verdict(model_output.Call(""), "done", "", "asksForPriceList")]
        case tools.Buy() | tools.Sell():
            terms = Terms.selling(read(call.goods))
            terms = terms if isinstance(call, tools.Buy) else terms.reversed()
            made = bargaining.quote(world, context, terms)
            return _line_verdict(bargaining.why_fewer(world, context, terms, made))
    return []


def _offer(world: World, context: TradeContext, sender: Sender, terms: Terms) -> list[Verdict]:
    if sender.is_relay:
        return _line_verdict(bargaining.bid(world, context, terms))
    bargaining.check_tradable(world, context, terms)
    trade.offer(world, sender.party, context.party, terms.want, terms.give)
    return answer_by_rule(world, context)


def _sell_lot(
    world: World, context: TradeContext, sender: Sender, lot: list[Goods], price: Goods
) -> list[Verdict]:
    """An offer on the ledger has one kind of goods on each side, so a lot is settled at once."""
    if sender.is_relay:
        raise Refusal("only the owner of the goods can offer a lot")
    bargaining.check_lot(world, context, lot, price)
    for goods in lot:
        world.ledger.transfer(sender.party.account, context.name, goods)
    world.ledger.transfer(context.name, sender.party.account, price)
    given = " and ".join(map(str, lot))
    deal = f"Deal: {sender.party.name} gave {given}, and {context.name} gave {price}."
    return [Verdict(model_output.Call(""), "done", deal, "buyLot")]


def _has_account(world: World, agent: str) -> bool:
    """Whether the agent has goods of its own in the world.

    A town's resident does not count, since it may have any name, including the controller's.
    """
    if inhabitant := world.inhabitants.get(agent):
        return inhabitant.role != TOWN_RESIDENT
    return bool(world.ledger.holdings(agent))


def _deal_verdict(offer: Offer) -> list[Verdict]:
    return [Verdict(model_output.Call(""), "done", describe_deal(offer), "accept", offer=offer)]


def _line_verdict(line: str) -> list[Verdict]:
    return [Verdict(model_output.Call(""), "done", line)]
