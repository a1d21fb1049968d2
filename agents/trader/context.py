"""The context of a trader's turn: who the trader is, and whom it is dealing with."""

from dataclasses import dataclass

from agents.trader.prices import Values
from agents.world import trade
from agents.world.refusal import Refusal
from agents.world.state import Offer, Party, World

ROLE = "trader"
HOME = "trade centre"


@dataclass(frozen=True)
class TradeContext:
    name: str
    values: Values
    partner: Party | None = None  # who is being answered; a person hears talk at any volume
    words: str = ""  # what the partner just said, if a model has to read it
    team_traders: tuple[str, ...] = ()  # the team's other traders, even if not yet in the world
    may_offer: bool = True
    is_between_traders: bool = False  # if so, it may not turn to a third trader
    is_private: bool = False  # if so, nothing that is said is stored in the world

    @property
    def party(self) -> Party:
        return Party(self.name, self.name)

    @property
    def customer(self) -> Party:
        if not self.partner:
            raise Refusal("nobody is here to trade")
        return self.partner

    def other_traders(self, world: World) -> list[str]:
        """Lists the traders that this one may start a haggle with."""
        names = [
            *self.team_traders,
            *(name for name in world.inhabitants if is_trader(world, name)),
        ]
        return [] if self.is_between_traders else sorted(set(names) - {self.name})

    def standing(self, world: World) -> Offer | None:
        return trade.standing(world, self.name, self.partner.account) if self.partner else None

    def pending(self, world: World) -> Offer | None:
        """Returns the partner's offer, if one awaits this trader's answer."""
        offer = self.standing(world)
        return offer if offer and offer.taker.account == self.name else None

    def own_offer(self, world: World) -> Offer | None:
        """Returns this trader's offer, if one awaits the partner's answer."""
        offer = self.standing(world)
        return offer if offer and offer.maker.account == self.name else None


def is_trader(world: World, name: str | None) -> bool:
    return name in world.inhabitants and world.inhabitants[name].role == ROLE
