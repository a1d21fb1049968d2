"""The trader's rule for quoting prices and answering bids.

Nothing here moves goods. All terms are from the trader's point of view.
"""

from collections.abc import Sequence

from agents.trader.context import TradeContext
from agents.trader.prices import LOT, MARGINS, Terms, asking_terms, gain, worth
from agents.world import trade
from agents.world.goods import MONEY, Goods, quantity
from agents.world.ledger import totals
from agents.world.refusal import Refusal
from agents.world.state import Offer, World


def quote(world: World, context: TradeContext, terms: Terms) -> Offer:
    """Offers the trade at this round's price, with the quantity limited to what each side has."""
    held = world.ledger.amount(context.customer.account, terms.want.item)
    if held and terms.give.item == MONEY:
        terms = Terms(terms.give, Goods(terms.want.item, min(held, terms.want.amount)))
    priced = check_tradable(world, context, terms, _next_round(world, context, terms))
    if not held and terms.give.item == MONEY and not _is_yet_to_arrive(world, context):
        lack = f"{context.customer.name} has no {terms.want.item}"
        raise Refusal(f"{lack}. {context.name} would pay {priced}")
    check_customer_has(world, context, priced.want)
    return trade.offer(world, context.party, context.customer, priced.give, priced.want)


def why_fewer(world: World, context: TradeContext, asked: Terms, offer: Offer) -> str:
    """Says why the trader's offer is for fewer goods than were asked, or else returns ""."""
    goods = Terms.of(offer, context.name).goods
    if goods.amount >= asked.goods.amount:
        return ""
    if asked.give.item != MONEY:
        return f"{context.name} has only {goods}."
    if world.ledger.amount(context.customer.account, goods.item) == goods.amount:
        return f"{context.customer.name} has only {goods}."
    return f"{context.name} has the money for only {goods}."


def check_customer_has(world: World, context: TradeContext, goods: Goods) -> None:
    """Raises Refusal for a bid on goods that the customer lacks. Any price may be asked."""
    if goods.item != MONEY and not _is_yet_to_arrive(world, context):
        world.ledger.require(context.customer.account, goods, context.customer.name)


def bid(world: World, context: TradeContext, terms: Terms) -> str:
    """Answers a price that does not bind the customer, and returns a line for the reply.

    The bid never goes on the ledger. If it is good enough, the trader offers those terms back.
    """
    customer = context.customer
    heard = f"I read that as a bid of {terms.want} for {terms.give}."
    if own := context.own_offer(world):
        asked = Terms.of(own, context.name)
        is_same_trade = (asked.goods, asked.want.item) == (terms.goods, terms.want.item)
        if is_same_trade and gain(context.values, terms) >= gain(context.values, asked):
            return f"{heard} My offer is at least as good for you."
    check_tradable(world, context, terms)
    world.ledger.require(customer.account, terms.want, customer.name)
    round = _next_round(world, context, terms)
    if not (answer := terms_by_rule(world, context, terms, round)):
        return f"{heard} {give_up(world, context)}"
    made = trade.offer(world, context.party, customer, answer.give, answer.want, round + 1)
    if answer == terms:
        return f"{heard} I can do that, if you confirm."
    return " ".join(filter(None, (heard, why_fewer(world, context, terms, made), "Here is mine.")))


def check_lot(world: World, context: TradeContext, lot: Sequence[Goods], price: Goods) -> None:
    """Raises Refusal unless the trader would buy the lot, and both sides have what they give.

    It pays as much as it would for a first offer of one kind of goods.
    """
    if price.item != MONEY or MONEY in (goods.item for goods in lot):
        raise Refusal("a lot is goods, and its price is in euros")
    for item, amount in totals({goods.item: goods.amount} for goods in lot).items():
        if item not in context.values:
            raise Refusal(f"{context.name} does not deal in {item}")
        world.ledger.require(context.customer.account, Goods(item, amount), context.customer.name)
    most = sum(worth(context.values, goods) for goods in lot) * 100 // (100 + MARGINS[1])
    if price.amount > most:
        raise Refusal(f"{context.name} pays at most {quantity(MONEY, most)} for that lot")
    world.ledger.require(context.name, price)


def give_up(world: World, context: TradeContext) -> str:
    trade.withdraw(world, context.name, context.customer.account)
    return "No deal, then."


def terms_by_rule(world: World, context: TradeContext, terms: Terms, round: int) -> Terms | None:
    """Returns `terms` if they are good enough in this round, else a counter-offer or None."""
    holdings = world.ledger.holdings(context.name)
    counter = (
        asking_terms(context.values, holdings, terms, round + 1)
        if may_counter(context, round)
        else None
    )
    if counter and counter.want.item != MONEY:
        held = world.ledger.amount(context.customer.account, counter.want.item)
        counter = counter if held >= counter.want.amount else None
    least = gain(context.values, counter) if counter else 0
    return (
        terms
        if _is_acceptable(world, context, terms) and gain(context.values, terms) >= least
        else counter
    )


def may_counter(context: TradeContext, round: int) -> bool:
    return context.may_offer and round < len(MARGINS)


def has_choice(world: World, context: TradeContext) -> bool:
    """Whether the partner's offer is a profit, but less than the rule would hold out for."""
    if not (offer := context.pending(world)):
        return False
    terms = Terms.of(offer, context.name)
    return (
        _is_acceptable(world, context, terms)
        and terms_by_rule(world, context, terms, offer.round) != terms
    )


def opening_trades(world: World, context: TradeContext) -> list[Terms]:
    """Lists trades to propose to another trader, starting where their stocks differ most."""
    mine, theirs = map(world.ledger.holdings, (context.name, context.customer.account))
    found = []
    for item in context.values:
        surplus = mine.get(item, 0) - theirs.get(item, 0)
        if item in mine:
            found.append((surplus, Terms.selling(Goods(item, min(LOT, mine[item])))))
        if item in theirs:
            found.append((-surplus, Terms.selling(Goods(item, min(LOT, theirs[item]))).reversed()))
    ranked = sorted(found, key=lambda pair: -pair[0])
    return [terms for _, terms in ranked if asking_terms(context.values, mine, terms, 1)]


def check_tradable(world: World, context: TradeContext, terms: Terms, round: int = 1) -> Terms:
    """Returns the terms at this round's price. Raises Refusal if no price is possible."""
    for goods in (terms.give, terms.want):
        if not worth(context.values, goods):
            raise Refusal(f"{context.name} does not deal in {goods.item}")
    stock = world.ledger.holdings(context.name)
    if not (priced := asking_terms(context.values, stock, terms, round)):
        raise Refusal(
            f"{context.name} has {quantity(terms.give.item, stock.get(terms.give.item, 0))}"
        )
    return priced


def _is_yet_to_arrive(world: World, context: TradeContext) -> bool:
    """Whether the partner is a trader who moves in, with its goods, only when it is first asked."""
    partner = context.customer.account
    return partner in context.team_traders and partner not in world.inhabitants


def _is_acceptable(world: World, context: TradeContext, terms: Terms) -> bool:
    has_enough = world.ledger.amount(context.name, terms.give.item) >= terms.give.amount
    return has_enough and gain(context.values, terms) >= 0


def _next_round(world: World, context: TradeContext, terms: Terms) -> int:
    return trade.next_round(world, context.name, context.customer.account, terms.give, terms.want)
