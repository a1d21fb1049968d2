"""Whose turn it is, and with whom."""

from dataclasses import dataclass

from agents.trader.prices import Terms, Values, asking
from agents.world import trade
from agents.world.state import Offer, Party, World

ROLE = "trader"
HOME = "trade centre"


@dataclass(frozen=True)
class Seat:
    name: str
    values: Values
    partner: Party | None = None  # who is being answered, and hears at any volume if a person
    words: str = ""  # what the partner just said, or the errand
    wishes: tuple[Terms, ...] = ()  # trades to name a price for, as this trader sees them
    may_offer: bool = True
    is_engaged: bool = False  # in a haggle, and so not free to turn to another trader
    is_private: bool = False  # then nothing that is said is kept in the world

    @property
    def party(self) -> Party:
        return Party(self.name, self.name)

    def standing(self, world: World) -> Offer | None:
        return trade.standing(world, self.name, self.partner.account) if self.partner else None

    def pending(self, world: World) -> Offer | None:
        """The partner's offer, which it is for this trader to answer."""
        offer = self.standing(world)
        return offer if offer and offer.taker.account == self.name else None

    def quotes(self, world: World) -> list[Terms]:
        """A price for each wish. One for goods already on the table is not started afresh."""
        holdings, offer = world.ledger.holdings(self.name), self.standing(world)
        rounds = {frozenset([offer.give.item, offer.want.item]): offer.round} if offer else {}
        quotes = []
        for wish in self.wishes:
            so_far = rounds.get(frozenset([wish.give.item, wish.want.item]), 0)
            quotes.append(asking(self.values, holdings, wish, so_far + 1))
        return [quote for quote in quotes if quote]


def is_trader(world: World, name: str | None) -> bool:
    return name in world.inhabitants and world.inhabitants[name].role == ROLE
