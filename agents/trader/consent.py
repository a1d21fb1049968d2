"""Carries out written-out calls. Only here do a customer's goods move, or their offers stand.

They move on the customer's own call, or on their click when another agent passed the request on.
"""

import sys
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from agents.trader import calls, dealing, tools, written
from agents.trader.prices import Terms
from agents.trader.referee import Verdict, answer_by_rule, deal
from agents.trader.replies import offer_line
from agents.trader.seat import Seat
from agents.trader.turns import Turns
from agents.world import Offer, Party, Refusal, World, read_goods, trade
from parley.agent import Request
from parley.store import Store
from parley.store.schema.core import chains
from react.toolbox import Call

CONFIRM_SECONDS = 120  # the agent that passed the request on waits meanwhile
TOWN_RESIDENT = "resident"


@dataclass(frozen=True)
class Sender:
    party: Party  # whose goods the request is about
    is_relay: bool  # whether the text came from an agent, on that party's behalf
    sent_at: float
    last_reply: str | None  # the trader's, in the conversation that the message goes on with

    @classmethod
    def of(cls, world: World, request: Request, sent_at: float) -> "Sender":
        agent = request.asker.agent
        is_relay = bool(agent and not _has_account(world, agent))
        party = trade.party_of(world, request.person if is_relay else request.asker)
        return cls(
            party, is_relay, sent_at, request.history[-1].answer if request.history else None
        )

    def has_seen(self, offer: Offer) -> bool:
        """A "deal" may have been sent before the offer was made, or answer an older one."""
        was_made = offer.expires - trade.OFFER_SECONDS <= self.sent_at
        return was_made and (self.last_reply is None or offer_line(offer) in self.last_reply)


async def sent_at(store: Store, request: Request) -> float:
    """When a person's message arrived. An agent's call is never queued, so it counts as new."""
    if request.asker.agent:
        return sys.float_info.max
    query = select(chains.c.started_at).filter_by(backend=store.backend, id=request.budget.chain.id)
    return next((row.started_at for row in await store.database.rows(query)), 0.0)


def carry_out(world: World, seat: Seat, sender: Sender, call: Call) -> list[Verdict]:
    try:
        return _carry_out(world, seat, sender, call)
    except Refusal as refusal:
        return [Verdict(calls.Call(""), "refused", str(refusal), trouble="conflict")]


async def confirm(turns: Turns, seat: Seat, offer: Offer) -> list[Verdict]:
    """Shows the person an offer that another agent got for them. It ends with the question."""
    question = f"**{offer}.** Do you accept?"
    chosen = await turns.request.chat.choose(question, ("Accept", "Decline"), CONFIRM_SECONDS)

    def settle(world: World) -> list[Verdict]:
        if offer.id in world.accepted:  # they told the trader themselves meanwhile
            return _closed(offer)
        if chosen == 0:
            themselves = Sender(offer.taker, is_relay=False, sent_at=0, last_reply=None)
            verdicts = carry_out(world, seat, themselves, tools.Accept(offer=offer.id))
        else:
            answer = "did not answer" if chosen is None else "declined"
            verdicts = _told(f"{offer}, but {offer.taker.name} {answer}, so there is no deal.")
        if seat.own_offer(world) == offer:
            dealing.give_up(world, seat)
        return verdicts

    return await turns.change(settle, list[Verdict])


def _carry_out(world: World, seat: Seat, sender: Sender, call: Call) -> list[Verdict]:
    customer = sender.party
    read = partial(read_goods, known=seat.values)
    match call:
        case tools.Accept() | written.AcceptLatest():
            id = call.offer if isinstance(call, tools.Accept) else None
            offer = trade.awaiting(world, customer, seat.party, id)
            if sender.is_relay:
                return []
            if id is None and not sender.has_seen(offer):
                return _told("Please look at my latest offer first.")
            return _closed(trade.accept(world, customer, seat.party, offer.id))
        case tools.Decline() | written.DeclineLatest():
            if isinstance(call, tools.Decline):
                trade.awaiting(world, customer, seat.party, call.offer)
            return _told(dealing.give_up(world, seat))
        case tools.Offer(id=int(id)) if not sender.is_relay:
            trade.awaiting(world, seat.party, customer, id)
            return [] if seat.is_engaged else answer_by_rule(world, seat)
        case tools.Offer():
            return _offer(world, seat, sender, Terms(read(call.want), read(call.give)))
        case tools.Counter():
            terms = Terms.of(trade.awaiting(world, customer, seat.party, call.offer), seat.name)
            return _offer(world, seat, sender, terms.at(read(call.price)))
        case written.Bid():
            return _told(dealing.bid(world, seat, Terms(read(call.want), read(call.give))))
        case tools.Prices():
            return [Verdict(calls.Call(""), "done", "", "asksForPriceList")]
        case tools.Buy():
            dealing.quote(world, seat, Terms.selling(read(call.goods)))
        case tools.Sell():
            dealing.quote(world, seat, Terms.selling(read(call.goods)).reversed())
    return []


def _offer(world: World, seat: Seat, sender: Sender, terms: Terms) -> list[Verdict]:
    if sender.is_relay:
        return _told(dealing.bid(world, seat, terms))
    dealing.check_dealings(world, seat, terms)
    trade.offer(world, sender.party, seat.party, terms.want, terms.give)
    return answer_by_rule(world, seat)


def _has_account(world: World, agent: str) -> bool:
    """A town may give a resident any name, such as the controller's."""
    if inhabitant := world.inhabitants.get(agent):
        return inhabitant.role != TOWN_RESIDENT
    return bool(world.ledger.holdings(agent))


def _closed(offer: Offer) -> list[Verdict]:
    return [Verdict(calls.Call(""), "done", deal(offer), "accept", offer=offer)]


def _told(line: str) -> list[Verdict]:
    return [Verdict(calls.Call(""), "done", line)]
