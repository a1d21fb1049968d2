"""A trader's options in the roster."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, StringConstraints, model_validator

from agents.world.goods import MAX_QUANTITY, MONEY, item_named
from parley.roster import Options

Mode = Literal["simple_chain", "guided_chain", "deep_guided_chain"]
MODES: tuple[Mode, ...] = get_args(Mode)
DEFAULT_MODE: Mode = "guided_chain"

Item = Annotated[str, StringConstraints(pattern=r"^[^\W\d_]+( [^\W\d_]+){0,2}$", max_length=30)]
Euros = Annotated[Decimal, Field(ge=0, le=MAX_QUANTITY, decimal_places=2)]

_DEFAULT_HOLDINGS: dict[str, Any] = {"euros": 50, "apples": 20}
_DEFAULT_VALUES: dict[str, Any] = {"apples": 0.8, "bread": 2.1, "cheese": 3.9, "honey": 4.3}
_DEFAULT_VALUES |= {
    "wheat": 0.7,
    "carrots": 0.6,
    "pumpkins": 1.9,
    "wood": 0.45,
}  # what the farm sells


class TraderOptions(Options):
    prompt_mode: Mode = DEFAULT_MODE
    holdings: dict[Item, Euros] = Field(default=_DEFAULT_HOLDINGS, validate_default=True)
    values: dict[Item, Annotated[Euros, Field(gt=0)]] = Field(
        default=_DEFAULT_VALUES, validate_default=True
    )
    restocks: bool = True
    rounds: Annotated[int, Field(ge=1, le=12)] = 6  # mentions in one haggle with another trader

    @property
    def cents_for(self) -> dict[str, int]:
        """What one unit of each item is worth to this trader."""
        return {item_named(item): int(value * 100) for item, value in self.values.items()}

    @property
    def starting_goods(self) -> dict[str, int]:
        goods = {}
        for name, amount in self.holdings.items():
            item = item_named(name, self.cents_for)
            goods[item] = int(amount * 100 if item == MONEY else amount)
        return goods

    @model_validator(mode="after")
    def _check_goods(self) -> Self:
        if MONEY in self.cents_for:
            raise ValueError("values: money has no value but its own")
        for name, amount in self.holdings.items():
            item = item_named(name, self.cents_for)
            if item == MONEY and "cent" in name.lower():
                raise ValueError("holdings: give money in euros")
            if item != MONEY and amount % 1:
                raise ValueError(f"holdings: {name} must be a whole number")
            if item != MONEY and item not in self.cents_for:
                raise ValueError(f"values: add what one of the {name} is worth, in euros")
        return self
