"""The text and buttons of a reply. A model's words are quoted, and code writes the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.trader import tools
from agents.trader.context import TradeContext
from agents.trader.prices import LOT, PRICE_STEP, Terms, price_list
from agents.trader.referee import Verdict, describe_deal
from agents.world.goods import MONEY, listed, quantity
from agents.world.state import Offer, World
from agents.world.trade import OFFER_SECONDS
from parley.agent import Button

VOLUME_PREFIXES = {"whisper": "*(whispers)* ", "shout": "*(shouts)* "}
LONGEST_REASONING = 1200
MOST_BUTTONS = 4


@dataclass(frozen=True)
class TradeSummary:
    """How things stand between a trader and the partner, once the turn is over."""

    offer: Offer | None  # the trader's standing offer
    holdings: list[tuple[str, dict[str, int]]]  # by name: the trader's, then the partner's
    selling: list[Terms]
    buying: list[Terms]

    @classmethod
    def of(cls, world: World, context: TradeContext) -> "TradeSummary":
        mine, theirs = map(world.ledger.holdings, (context.name, context.customer.account))
        holdings = [(context.name, mine), (context.customer.name, theirs)]
        return cls(context.own_offer(world), holdings, *price_list(context.values, mine))

    def prices(self) -> list[str]:
        sells = ", ".join(f"{terms.give.item} at {terms.want} each" for terms in self.selling)
        buys = ", ".join(f"{terms.want.item} at {terms.give}" for terms in self.buying)
        return [f"I sell {sells or 'nothing just now'}.", f"-# I buy {buys or 'nothing just now'}."]

    def balance(self, has_traded: bool) -> str:
        held = " ".join(f"{name} has {listed(holdings)}." for name, holdings in self.holdings)
        return f"-# {'' if has_traded else 'Nothing has changed hands. '}{held}"

    def buttons(self) -> list[Button]:
        (_, mine), (_, theirs) = self.holdings
        if self.offer:
            return _offer_buttons(self.offer)
        buys = [quantity(t.give.item, min(LOT, mine[t.give.item])) for t in self.selling]
        items = [terms.want.item for terms in self.buying if terms.want.item in theirs]
        sells = [quantity(item, min(LOT, theirs[item])) for item in items]
        return [
            Button(f"{verb} {goods}", call(goods=goods).written_out())
            for verb, call, lots in [("Buy", tools.Buy, buys), ("Sell", tools.Sell, sells)]
            for goods in lots[:MOST_BUTTONS]
        ]


def deal_line(offer: Offer) -> str:
    return f"Deal: {describe_deal(offer)}."


def receipt(verdicts: Sequence[Verdict], standing: Offer | None, haggled: Offer | None) -> str:
    """Whether goods changed hands. `haggled` is a deal that was made with another trader."""
    deals = [*(verdict.offer for verdict in verdicts if verdict.action == "accept"), haggled]
    outcome = " ".join(deal_line(deal) for deal in deals if deal) or "No trade was made."
    return f"{outcome} Offer {standing.id} stands: {standing}." if standing else outcome


def offer_line(offer: Offer) -> str:
    stands = f"Offer {offer.id} stands for up to {OFFER_SECONDS // 60} minutes."
    return f"**{offer}.** {stands} Accept, decline or name your price."


def events(verdicts: Sequence[Verdict]) -> list[str]:
    """Describes what happened in a turn.

    Only conflicts with the world are reported, since other refusals would hint at the trader's
    lowest price.
    """
    lines: list[str] = []
    for verdict in verdicts:
        lines += [verdict.note] if verdict.note else []
        if verdict.action == "talk":
            # The model's words stay on one quoted line, so they cannot imitate a line by code.
            lines.append(f"> {VOLUME_PREFIXES.get(verdict.volume, '')}{_one_line(verdict.said)}")
            lines += (
                [f"-# That was {verdict.details}."] if verdict.volume in VOLUME_PREFIXES else []
            )
        elif verdict.action == "accept" and verdict.offer:
            lines.append(deal_line(verdict.offer))
        elif verdict.status == "done" and verdict.action not in ("offer", "haggle"):
            lines += [f"{_one_line(verdict.details).rstrip('.')}."] if verdict.details else []
        elif verdict.trouble == "conflict":
            line = f"That cannot be done: {_one_line(verdict.details)}."
            lines += [] if line in lines else [line]
    return lines


def reasoning_lines(thoughts: Sequence[str], mode: str) -> list[str]:
    """Shows the model's reasoning without figures, since the reader may be the next customer."""
    text = re.sub(r"\d+([.,]\d+)*", "…", "\n".join(filter(None, thoughts))).replace("`", "'")
    if not text:
        return ["-# No model reasoned about this."]
    return [
        f"My reasoning ({mode}), with figures left out:",
        f"```\n{text[:LONGEST_REASONING]}\n```",
    ]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _offer_buttons(offer: Offer) -> list[Button]:
    """Returns the buttons for an offer.

    Each names the offer, so it stops working when the offer ends.
    """

    def counter(verb: str, cents: int) -> Button:
        price = quantity(MONEY, cents)
        return Button(f"{verb} {price}", tools.Counter(offer=offer.id, price=price).written_out())

    buttons = [Button("Accept", tools.Accept(offer=offer.id).written_out())]
    pays, gets = offer.want, offer.give
    if pays.item == MONEY and (less := pays.amount * 85 // 100 // PRICE_STEP * PRICE_STEP):
        buttons.append(counter("Offer", less))
    elif gets.item == MONEY:
        buttons.append(counter("Ask", -(-gets.amount * 115 // 100 // PRICE_STEP) * PRICE_STEP))
    return [*buttons, Button("Decline", tools.Decline(offer=offer.id).written_out())]
