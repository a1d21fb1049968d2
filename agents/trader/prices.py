"""A trader's private values: the floor that code enforces, and the prices asked above it."""

from collections.abc import Mapping
from dataclasses import dataclass

from agents.world.goods import MAX_QUANTITY, MONEY, Goods
from agents.world.refusal import Refusal
from agents.world.state import Offer

Values = Mapping[str, int]  # cents for one unit

# The profit asked for in each round of a haggle, in per cent. There are no more rounds than these.
MARGINS = (50, 40, 30, 22, 15, 10, 5, 2)
LOT = 5  # the quantity that is traded when none is named
PRICE_STEP = 5  # cents; prices are rounded to this in the trader's favour


@dataclass(frozen=True)
class Terms:
    """A trade, as one side sees it."""

    give: Goods
    want: Goods

    @classmethod
    def of(cls, offer: Offer, account: str) -> "Terms":
        terms = cls(offer.give, offer.want)
        return terms if offer.maker.account == account else terms.reversed()

    @classmethod
    def selling(cls, goods: Goods) -> "Terms":
        """Returns a sale of the goods with a placeholder price, for `asking_terms` to set."""
        return cls(goods, Goods(MONEY, 1))

    def reversed(self) -> "Terms":
        return Terms(self.want, self.give)

    @property
    def goods(self) -> Goods:
        """The side of the trade that is being paid for."""
        return self.want if self.give.item == MONEY else self.give

    def at(self, price: Goods) -> "Terms":
        """Returns the same goods at another price."""
        return Terms(price, self.want) if self.give.item == MONEY else Terms(self.give, price)

    def __str__(self) -> str:
        return f"{self.give} for {self.want}"


def worth(values: Values, goods: Goods) -> int:
    return goods.amount * (1 if goods.item == MONEY else values.get(goods.item, 0))


def gain(values: Values, terms: Terms) -> int:
    return worth(values, terms.want) - worth(values, terms.give)


def check_floor(values: Values, terms: Terms) -> None:
    """Raises Refusal if the terms are a loss, or include goods that the trader does not value."""
    for goods in (terms.give, terms.want):
        if not worth(values, goods):
            raise Refusal(f"this stall does not deal in {goods.item}")
    if gain(values, terms) < 0:
        raise Refusal(f"giving {terms} would be a loss")


def price_list(values: Values, holdings: Mapping[str, int]) -> tuple[list[Terms], list[Terms]]:
    """The opening price for one of each item that the trader can sell, and that it can buy."""
    each = [Terms.selling(Goods(item, 1)) for item in values]
    return (
        [quote for one in each if (quote := asking_terms(values, holdings, one, 1))],
        [quote for one in each if (quote := asking_terms(values, holdings, one.reversed(), 1))],
    )


def asking_terms(
    values: Values, holdings: Mapping[str, int], terms: Terms, round: int
) -> Terms | None:
    """Returns the trade at this round's price, with the quantity limited to the trader's means.

    Returns None if no such trade is possible.
    """
    give, want = terms.give, terms.want
    percent = 100 + MARGINS[min(round, len(MARGINS)) - 1]
    held, unit = holdings.get(give.item, 0), worth(values, Goods(want.item, 1))
    if not (held and unit and worth(values, give)):
        return None
    if give.item == MONEY:
        amount = min(want.amount, min(held, MAX_QUANTITY * 100) * percent // (unit * 100))
        price = amount * unit * 100 // percent
        price = price - price % PRICE_STEP or price
        return Terms(Goods(MONEY, price), Goods(want.item, amount)) if price else None
    give = Goods(give.item, min(give.amount, held))
    step = PRICE_STEP if want.item == MONEY else 1
    price = -(-worth(values, give) * percent // (100 * unit * step)) * step
    try:
        return Terms(give, Goods(want.item, price))
    except Refusal:  # the price is above the limit for one action
        return None
