"""Whose turn it is, and with whom."""

from dataclasses import dataclass

from agents.trader.prices import Terms, Values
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


def is_trader(world: World, name: str | None) -> bool:
    return name in world.inhabitants and world.inhabitants[name].role == ROLE
