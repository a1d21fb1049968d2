"""The calls that a trader takes written out, from buttons, people and other agents.

No model reads them. Goods are a quantity and a name, as `str(Goods(...))` gives them.

    Offer(give="2 wheat", want="6 euros").written_out()  # offer {"give":"2 wheat","want":"6 euros"}
    Accept(offer=12).written_out()                       # accept {"offer":12}

An `Offer` binds its sender. By the time of the reply the trader has accepted it (its id is in
`world.accepted`, and the goods have moved), declined it, or replaced it with a counter-offer, which
`trade.standing(world, sender, trader)` gives with its id. Read the result there, not in the reply.

An agent that lives in the world trades its own goods. Any other passes on a person's request, and
that person is asked to confirm the terms.
"""

from pydantic import Field

from react.orders import Call


class Offer(Call):
    """A firm offer. The trader accepts, counters or declines it."""

    give: str  # by the sender
    want: str  # in all
    id: int | None = None  # if the sender has put it on the ledger already, as traders do


class OfferLot(Call):
    """A firm offer of several kinds of goods for one price. The trader buys all of them or none."""

    give: list[str] = Field(min_length=1)
    want: str  # money


class Counter(Call):
    """A firm offer of another price for the goods of the trader's offer, if that still stands."""

    offer: int
    price: str


class Accept(Call):
    """Accepts the trader's offer with this id, if it still stands."""

    offer: int


class Decline(Call):
    """Turns down the trader's offer with this id, if it still stands."""

    offer: int


class Buy(Call):
    """Asks for a price at which the sender could buy these goods. Nothing moves."""

    goods: str


class Sell(Call):
    """Asks what the trader would pay for these goods. Nothing moves."""

    goods: str


class Prices(Call):
    """Asks for the price list."""
