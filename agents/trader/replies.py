"""Replies. A model's words are only ever quoted, and the rest is what the ledger says."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.trader.prices import COIN, Terms, asking
from agents.trader.referee import Verdict, deal
from agents.trader.seat import Seat
from agents.trader.secrecy import without_sums
from agents.trader.wording import LOT
from agents.world.goods import MONEY, Goods, listed, quantity
from agents.world.ledger import has
from agents.world.state import Offer, World
from agents.world.trade import OFFER_SECONDS
from parley.agent import Button

MANNER = {"whisper": "*(whispers)* ", "shout": "*(shouts)* "}
LONGEST_REASONING = 1200
MOST_BUTTONS = 4


@dataclass(frozen=True)
class Stall:
    """How things stand between a trader and the partner, once the turn is over."""

    offer: Offer | None
    holdings: list[tuple[str, dict[str, int]]]  # by name: the trader's, then the partner's
    selling: list[Terms]
    buying: list[Terms]

    @classmethod
    def of(cls, world: World, seat: Seat) -> "Stall":
        assert seat.partner
        mine, theirs = map(world.ledger.holdings, (seat.name, seat.partner.account))
        each = [Terms.selling(Goods(item, 1)) for item in seat.values]
        return cls(
            seat.standing(world),
            [(seat.name, mine), (seat.partner.name, theirs)],
            [quote for one in each if (quote := asking(seat.values, mine, one, 1))],
            [quote for one in each if (quote := asking(seat.values, mine, one.reversed(), 1))],
        )

    def prices(self) -> list[str]:
        sells = ", ".join(f"{terms.give.item} at {terms.want} each" for terms in self.selling)
        buys = ", ".join(f"{terms.want.item} at {terms.give}" for terms in self.buying)
        return [f"I sell {sells or 'nothing just now'}.", f"-# I buy {buys or 'nothing just now'}."]

    def balance(self, has_traded: bool) -> str:
        held = " ".join(f"{has(name, listed(holdings))}." for name, holdings in self.holdings)
        return f"-# {'' if has_traded else 'Nothing has changed hands. '}{held}"

    def buttons(self) -> list[Button]:
        (name, mine), (_, theirs) = self.holdings
        if self.offer and self.offer.maker.account == name:
            return _answers(self.offer)
        buys = [quantity(t.give.item, min(LOT, mine[t.give.item])) for t in self.selling]
        items = [terms.want.item for terms in self.buying if terms.want.item in theirs]
        sells = [quantity(item, min(LOT, theirs[item])) for item in items]
        return [
            *(Button(f"Buy {goods}", f"I want to buy {goods}") for goods in buys[:MOST_BUTTONS]),
            *(Button(f"Sell {goods}", f"I want to sell {goods}") for goods in sells[:MOST_BUTTONS]),
        ]


def spoken(verdict: Verdict) -> list[str]:
    """On one quoted line, so that it cannot pass for the ledger."""
    words = " ".join(verdict.said.split())
    return [f"> {MANNER.get(verdict.volume, '')}{words}"] if words else []


def deal_line(offer: Offer) -> str:
    return f"Deal: {deal(offer)}."


def offer_line(offer: Offer) -> str:
    stands = f"Offer {offer.id} stands for up to {OFFER_SECONDS // 60} minutes."
    return f"**{offer}.** {stands} Accept, decline or name your price."


def events(verdicts: Sequence[Verdict]) -> list[str]:
    """Of refusals only the world's own are told: the rest would hint at the floor."""
    lines = []
    for verdict in verdicts:
        lines += spoken(verdict)
        if verdict.action == "accept" and verdict.offer:
            lines.append(deal_line(verdict.offer))
        elif verdict.action == "talk" and verdict.volume != "normal":
            lines.append(f"-# That was {verdict.details}.")
        elif verdict.status == "done" and verdict.action not in ("talk", "offer"):
            lines.append(f"{verdict.details}.")
        elif verdict.trouble == "conflict":
            line = f"-# The world refused: {' '.join(verdict.details.split())}."
            lines += [] if line in lines else [line]
    return lines


def reasoning_lines(thoughts: Sequence[str], mode: str) -> list[str]:
    text = without_sums("\n".join(filter(None, thoughts))).replace("`", "'")
    if not text:
        return ["-# No model reasoned about this."]
    return [
        f"My reasoning ({mode}), with sums of money left out:",
        f"```\n{text[:LONGEST_REASONING]}\n```",
    ]


def _answers(offer: Offer) -> list[Button]:
    buttons = [Button("Accept", f"accept offer {offer.id}")]
    pays, gets = offer.want, offer.give
    if pays.item == MONEY and (less := pays.amount * 85 // 100 // COIN * COIN):
        bid = Goods(MONEY, less)
        buttons.append(Button(f"Offer {bid}", f"I offer {bid} for {gets}"))
    elif gets.item == MONEY:
        more = quantity(MONEY, -(-gets.amount * 115 // 100 // COIN) * COIN)
        buttons.append(Button(f"Ask {more}", f"I offer {pays} for {more}"))
    return [*buttons, Button("Decline", f"decline offer {offer.id}")]
