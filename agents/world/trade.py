"""Offers between two parties. Goods change hands only when a standing offer is accepted."""

from agents.world.goods import MONEY, Goods
from agents.world.refusal import Refusal
from agents.world.state import Offer, Party, World
from agents.world.tables import purse
from parley.people import Asker

OFFER_SECONDS = 600
REMEMBERED_DEALS = 50
PURSE = {MONEY: 2000}  # what a person starts with


def party_of(world: World, asker: Asker) -> Party:
    """Returns the party that an asker trades as.

    An agent uses its own holdings. A person is given a purse the first time.
    """
    if asker.agent:
        return Party(asker.agent, asker.agent)
    world.ledger.open(purse(asker.id), PURSE)
    return Party(purse(asker.id), asker.name)


def standing(world: World, one: str, other: str) -> Offer | None:
    """Returns the unexpired offer between two accounts. There is at most one."""
    for made in world.offers:
        is_theirs = {made.maker.account, made.taker.account} == {one, other}
        if is_theirs and made.expires > world.clock.real:
            return made
    return None


def offer(
    world: World, maker: Party, taker: Party, give: Goods, want: Goods, round: int | None = None
) -> Offer:
    """Makes an offer, which replaces any between the two parties. No goods are reserved for it."""
    if maker.account == taker.account:
        raise Refusal("nobody can trade with themselves")
    if give.item == want.item:
        raise Refusal("a trade needs two different things")
    world.ledger.require(maker.account, give, maker.name)
    round = round or next_round(world, maker.account, taker.account, give, want)
    withdraw(world, maker.account, taker.account)
    world.offers_made += 1
    expires = world.clock.real + OFFER_SECONDS
    made = Offer(world.offers_made, maker, taker, give, want, expires, round)
    world.offers.append(made)
    return made


def next_round(world: World, one: str, other: str, give: Goods, want: Goods) -> int:
    """Returns a new offer's round: 1, unless it counters an offer over the same two items."""
    earlier = standing(world, one, other)
    is_counter = earlier and {earlier.give.item, earlier.want.item} == {give.item, want.item}
    return earlier.round + 1 if earlier and is_counter else 1


def accept(world: World, taker: Party, maker: Party, id: int | None = None) -> Offer:
    """Transfers the goods of both sides, or of neither. With an `id`, only that offer counts."""
    made = awaiting(world, taker, maker, id)
    world.ledger.require(maker.account, made.give, maker.name)
    world.ledger.require(taker.account, made.want, taker.name)
    world.ledger.transfer(maker.account, taker.account, made.give)
    world.ledger.transfer(taker.account, maker.account, made.want)
    world.offers.remove(made)
    world.accepted = [*world.accepted, made.id][-REMEMBERED_DEALS:]
    return made


def decline(world: World, taker: Party, maker: Party, id: int | None = None) -> Offer:
    made = awaiting(world, taker, maker, id)
    world.offers.remove(made)
    return made


def withdraw(world: World, one: str, other: str) -> None:
    """Ends whatever offer stands between two accounts."""
    if made := standing(world, one, other):
        world.offers.remove(made)


def awaiting(world: World, taker: Party, maker: Party, id: int | None = None) -> Offer:
    """Returns the offer from `maker` that `taker` has to answer.

    Raises Refusal if there is none.
    """
    made = standing(world, taker.account, maker.account)
    if id in world.accepted:
        raise Refusal(f"offer {id} has already been accepted")
    if id is not None and (not made or made.id != id):
        raise Refusal(f"offer {id} is not open to {taker.name}: it has ended, or was not theirs")
    if not made or made.taker.account != taker.account:
        raise Refusal(f"{maker.name} has no standing offer to {taker.name}")
    return made
