"""Quantities of things, and their names. Money is kept in cents and shown as euros."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from agents.world.refusal import Refusal
from parley.figures import MULTIPLIERS, SPELLED, read_number

MONEY = "cents"
MAX_QUANTITY = 1_000_000  # units, or euros, in one action
COUNTED = ("apples", "carrots", "eggs", "pumpkins", "seeds", "stones")
UNCOUNTED = ("bread", "cheese", "fish", "honey", "water", "wheat", "wood")

_WORDS = {
    **dict.fromkeys(["a single", "an", "a"], Fraction(1)),
    **dict.fromkeys(["half an", "half a"], Fraction(1, 2)),
    **dict.fromkeys(["a couple", "a pair"], Fraction(2)),
}
_TIMES = rf"(?:{'|'.join(MULTIPLIERS)})\b"
# This matches more than is allowed, so that "-3" and "1e9" are refused and not read as 3 and 9.
FIGURE = r"[-−+]?[.,]?\d+(?:[.,/]\d+)*(?:e[-+]?\d+)?"
NUMBER = rf"(?:{FIGURE}|{SPELLED}|(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b)"
MEASURE = r"(?:(?:(?:loa(?:f|ves)|(?:jar|piece|unit|sack|bag|log|wheel|bundle)s?) )?of )?"
_GOODS = re.compile(
    rf"(?:({NUMBER}) ?(?:({_TIMES}) ?)?(?:[x×] )?)?{MEASURE}([^\W\d][\w '-]{{0,39}}|€)"
)
_REST_OF_NUMBER = re.compile(rf"{SPELLED}|{_TIMES}|(?:and|point)\b")


@dataclass(frozen=True)
class Goods:
    item: str
    amount: int

    def __post_init__(self) -> None:
        if type(self.amount) is not int:
            raise Refusal("a quantity must be a whole number")
        if self.amount <= 0:
            raise Refusal("a quantity must be more than zero")
        if self.amount > MAX_QUANTITY * (100 if self.item == MONEY else 1):
            raise Refusal(f"a quantity cannot be more than {MAX_QUANTITY:,}")

    def __str__(self) -> str:
        return quantity(self.item, self.amount)


def quantity(item: str, amount: int) -> str:
    """Formats an amount of an item, such as "1 apple", "3 wheat" or "4.50 euros"."""
    if item == MONEY:
        figure = f"{amount // 100}.{amount % 100:02}".removesuffix(".00")
        return f"{figure} {'euro' if amount == 100 else 'euros'}"
    return f"{amount} {singular(item) if amount == 1 else item}"


def shown(holdings: Mapping[str, int]) -> dict[str, float]:
    """Returns the holdings with euros in place of cents, for JSON output and for people."""
    goods: dict[str, float] = {item: n for item, n in sorted(holdings.items()) if item != MONEY}
    if cents := holdings.get(MONEY):
        return {"euros": cents / 100 if cents % 100 else cents // 100} | goods
    return goods


def listed(holdings: Mapping[str, int]) -> str:
    items = sorted(holdings, key=lambda item: (item != MONEY, item))
    return ", ".join(quantity(item, holdings[item]) for item in items) or "nothing"


def singular(item: str) -> str:
    for ending, stem in [("ies", "y"), ("atoes", "ato"), ("ches", "ch"), ("ss", "ss"), ("s", "")]:
        if item.endswith(ending):
            return item.removesuffix(ending) + stem
    return item


def item_named(name: str, known: Iterable[str] = ()) -> str:
    """The ledger's name for an item: "Apple" is "apples", and "euros" is MONEY."""
    name = " ".join(name.lower().split())
    if singular(name) in ("euro", "eur", "€"):
        return MONEY
    items = (*known, *COUNTED, *UNCOUNTED, MONEY)
    return next((item for item in items if singular(item) == singular(name)), name)


def read_goods(text: str, known: Iterable[str] = ()) -> Goods:
    """Reads "10 apples", "an apple", "4.50 euros" or "€3". Nothing is rounded or repaired."""
    words = re.sub(r"^€ ?(.+)", r"\1 euros", " ".join(text.lower().split()))
    if len(words) > 200 or not (found := _GOODS.fullmatch(words)):
        raise Refusal('goods are written as a quantity and a name, such as "10 apples"')
    number, times, name = found.groups()
    item = item_named(name, known := list(known))
    if _REST_OF_NUMBER.match(name) and item not in known:
        raise Refusal('write the quantity in figures, and then the name, as in "10 apples"')
    if number is None and (name != singular(name) or item == MONEY):
        raise Refusal(f'say how many, as in "2 {name}"')
    if (amount := _WORDS.get(number) or read_number(number or "1")) is None:
        raise Refusal(f"a quantity is written in plain figures, up to {MAX_QUANTITY:,}")
    amount *= MULTIPLIERS.get(times, 1) * (100 if item == MONEY and "cent" not in name else 1)
    if amount.denominator != 1 and amount > 0:
        unit = "cents" if item == MONEY else "units"
        raise Refusal(f"a quantity must be a whole number of {unit}")
    return Goods(item, int(amount))
