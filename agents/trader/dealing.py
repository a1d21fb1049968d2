"""The trader's side of a haggle, by rule. Nothing here moves goods. Terms are as it sees them."""

from agents.trader.prices import LOT, MARGINS, Terms, asking, gain, worth
from agents.trader.seat import Seat
from agents.world import trade
from agents.world.goods import MONEY, Goods, quantity
from agents.world.refusal import Refusal
from agents.world.state import Offer, World


def quote(world: World, seat: Seat, terms: Terms) -> Offer:
    """Offers the trade at this round's price, cut to what each side has."""
    held = world.ledger.amount(seat.customer.account, terms.want.item)
    if held and terms.give.item == MONEY:
        terms = Terms(terms.give, Goods(terms.want.item, min(held, terms.want.amount)))
    priced = check_dealings(world, seat, terms, _next_round(world, seat, terms))
    return trade.offer(world, seat.party, seat.customer, priced.give, priced.want)


def bid(world: World, seat: Seat, terms: Terms) -> str:
    """Answers a price that does not bind the customer, and gives a line that says what was read.

    The bid never goes on the ledger. If it is good enough, the trader offers those terms back.
    """
    customer = seat.customer
    heard = f"I read that as a bid of {terms.want} for {terms.give}."
    if own := seat.own_offer(world):
        asked = Terms.of(own, seat.name)
        is_same_trade = (asked.wares, asked.want.item) == (terms.wares, terms.want.item)
        if is_same_trade and gain(seat.values, terms) >= gain(seat.values, asked):
            return f"{heard} My offer is at least as good for you."
    check_dealings(world, seat, terms)
    world.ledger.require(customer.account, terms.want, customer.name)
    round = _next_round(world, seat, terms)
    if not (answer := agreeable(world, seat, terms, round)):
        return f"{heard} {give_up(world, seat)}"
    trade.offer(world, seat.party, customer, answer.give, answer.want, round + 1)
    return f"{heard} {'I can do that, if you confirm.' if answer == terms else 'Here is mine.'}"


def give_up(world: World, seat: Seat) -> str:
    trade.withdraw(world, seat.name, seat.customer.account)
    return "No deal, then."


def agreeable(world: World, seat: Seat, terms: Terms, round: int) -> Terms | None:
    """The terms of that round if they are good enough, else a counter-offer, else None."""
    holdings = world.ledger.holdings(seat.name)
    counter = asking(seat.values, holdings, terms, round + 1) if may_counter(seat, round) else None
    least = gain(seat.values, counter) if counter else 0
    return terms if _is_sound(world, seat, terms) and gain(seat.values, terms) >= least else counter


def may_counter(seat: Seat, round: int) -> bool:
    return seat.may_offer and round < len(MARGINS)


def has_choice(world: World, seat: Seat) -> bool:
    """Whether the partner's offer is a profit, but less than the rule would hold out for."""
    if not (offer := seat.pending(world)):
        return False
    terms = Terms.of(offer, seat.name)
    return _is_sound(world, seat, terms) and agreeable(world, seat, terms, offer.round) != terms


def openings(world: World, seat: Seat) -> list[Terms]:
    """Trades to try on another trader: first where one has much and the other has little."""
    mine, theirs = map(world.ledger.holdings, (seat.name, seat.customer.account))
    found = []
    for item in seat.values:
        surplus = mine.get(item, 0) - theirs.get(item, 0)
        if item in mine:
            found.append((surplus, Terms.selling(Goods(item, min(LOT, mine[item])))))
        if item in theirs:
            found.append((-surplus, Terms.selling(Goods(item, min(LOT, theirs[item]))).reversed()))
    ranked = sorted(found, key=lambda pair: -pair[0])
    return [terms for _, terms in ranked if asking(seat.values, mine, terms, 1)]


def check_dealings(world: World, seat: Seat, terms: Terms, round: int = 1) -> Terms:
    """Refuses a trade that is not possible at any price. Otherwise gives that round's price."""
    for goods in (terms.give, terms.want):
        if not worth(seat.values, goods):
            raise Refusal(f"{seat.name} does not deal in {goods.item}")
    stock = world.ledger.holdings(seat.name)
    if not (priced := asking(seat.values, stock, terms, round)):
        raise Refusal(f"{seat.name} has {quantity(terms.give.item, stock.get(terms.give.item, 0))}")
    return priced


def _is_sound(world: World, seat: Seat, terms: Terms) -> bool:
    has_enough = world.ledger.amount(seat.name, terms.give.item) >= terms.give.amount
    return has_enough and gain(seat.values, terms) >= 0


def _next_round(world: World, seat: Seat, terms: Terms) -> int:
    return trade.next_round(world, seat.name, seat.customer.account, terms.give, terms.want)
