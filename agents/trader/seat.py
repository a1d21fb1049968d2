"""Whose turn it is, and with whom."""

from dataclasses import dataclass

from agents.trader.prices import Values
from agents.world import trade
from agents.world.refusal import Refusal
from agents.world.state import Offer, Party, World

ROLE = "trader"
HOME = "trade centre"


@dataclass(frozen=True)
class Seat:
    name: str
    values: Values
    partner: Party | None = None  # who is being answered, and hears at any volume if a person
    words: str = ""  # what the partner just said, if a model has to read it
    fellows: tuple[str, ...] = ()  # the team's other traders, who may not have moved in yet
    may_offer: bool = True
    is_engaged: bool = False  # in a haggle, and so not free to turn to another trader
    is_private: bool = False  # then nothing that is said is kept in the world

    @property
    def party(self) -> Party:
        return Party(self.name, self.name)

    @property
    def customer(self) -> Party:
        if not self.partner:
            raise Refusal("nobody is here to trade")
        return self.partner

    def other_traders(self, world: World) -> list[str]:
        """Those that it is free to turn to."""
        names = [*self.fellows, *(name for name in world.inhabitants if is_trader(world, name))]
        return [] if self.is_engaged else sorted(set(names) - {self.name})

    def standing(self, world: World) -> Offer | None:
        return trade.standing(world, self.name, self.partner.account) if self.partner else None

    def pending(self, world: World) -> Offer | None:
        """The partner's offer, which it is for this trader to answer."""
        offer = self.standing(world)
        return offer if offer and offer.taker.account == self.name else None

    def own_offer(self, world: World) -> Offer | None:
        """This trader's offer, which it is for the partner to answer."""
        offer = self.standing(world)
        return offer if offer and offer.maker.account == self.name else None


def is_trader(world: World, name: str | None) -> bool:
    return name in world.inhabitants and world.inhabitants[name].role == ROLE
