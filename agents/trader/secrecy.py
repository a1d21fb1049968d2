"""Keeps private values out of what a trader says. The floor holds whether or not they get out."""

import re
from contextlib import suppress

from agents.trader.prices import Values
from agents.world.goods import FIGURE, MONEY, NUMBER, read_goods, singular
from agents.world.refusal import Refusal
from agents.world.state import Offer

_SUM = re.compile(
    rf"(?<![\w.])(?:€ ?{FIGURE}|{NUMBER} ?(?:euros?\b|eur\b|cents?\b|€)|\d+[.,]\d\d?\b)", re.I
)


def gives_away(text: str, values: Values, offer: Offer | None) -> bool:
    """Whether it names an item with its value, unless that sum is on the table anyway."""
    sums = set()
    for found in _SUM.findall(text):
        with suppress(Refusal):
            is_bare = re.fullmatch(FIGURE, found)
            sums.add(read_goods(f"{found} euros" if is_bare else found).amount)
    if offer:
        sums -= {goods.amount for goods in (offer.give, offer.want) if goods.item == MONEY}
    return any(singular(item) in text.lower() and cents in sums for item, cents in values.items())


def without_sums(reasoning: str) -> str:
    """Whoever reads it may be the next customer."""
    return _SUM.sub("…", reasoning)
