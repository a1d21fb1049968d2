"""The typed steps from which a model makes a plan. Code writes each in the plan language.

Items, buyers and skills are free text, so that the plan checker can refuse a wrong one. An enum
would make the model turn "pumpkins" into something that she has, and she would sell that.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from agents.louise import plans
from agents.louise.catalogue import CROPS, TOOLS, WOOD, canonical_name
from agents.louise.plans import Action
from agents.world.goods import item_named

DEFAULT_PICK_UP_COUNT = 3  # used when she is told to pick something up with no count
MOST_OTHER_GOODS = 5  # in a mixed lot
Count = int | Literal["all", "n"]  # "n" is a skill's parameter


class _Step(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Move(_Step):
    do: Literal["move"]
    way: Literal["up", "down", "left", "right", "random"]
    count: Count

    def __str__(self) -> str:
        return str(Action("move", self.way, _amount(self.count)))


class Go(_Step):
    do: Literal["go"]
    place: str

    def __str__(self) -> str:
        return f"go {self.place}"


class Farm(_Step):
    do: Literal["harvest", "get", "chop", "till", "plant", "grow", "build", "drop"]
    item: str
    count: Count | None = None
    place: Literal["farm", "forest"] | None = None

    def __str__(self) -> str:
        item, amount = _item(self.item), _amount(self.count)
        actions = [Action(self.do, item, amount)]
        if self.do == "grow":
            tending = Action("water", item), Action("wait", "ripe"), Action("harvest", item)
            actions = [Action("plant", item, amount), *tending]
        elif self.do in ("get", "harvest", "chop"):
            actions = [self._gathering(item, amount)]
        return plans.write((Action("go", self.place), *actions) if self.place else tuple(actions))

    def _gathering(self, item: str, amount: str) -> Action:
        """The item decides how it is gathered."""
        if item in TOOLS.values():
            return Action("get", item)
        if item in (WOOD, "tree") or self.do == "chop":
            return Action("chop", item, amount)
        if item in ("", *CROPS) or (self.do == "harvest" and not canonical_name(item)):
            return Action("harvest", item, amount)
        return Action("pick up", item, amount or str(DEFAULT_PICK_UP_COUNT))


class Water(_Step):
    do: Literal["water"]
    item: str

    def __str__(self) -> str:
        return str(Action("water", _item(self.item)))


class Give(_Step):
    do: Literal["give"]
    item: str
    count: Count
    to: str

    def __str__(self) -> str:
        return str(Action("give", _item(self.item), _amount(self.count), self.to.lstrip("@")))


class OtherGoods(_Step):
    item: str
    count: Count


class Sell(_Step):
    do: Literal["sell"]
    item: str
    count: Count
    buyer: str
    euros_total: float | None = None
    euros_each: float | None = None
    along_with: list[OtherGoods] = Field([], max_length=MOST_OTHER_GOODS)

    def __str__(self) -> str:
        price = str(self.euros_each or self.euros_total or "").removesuffix(".0")
        terms = _item(self.item), _amount(self.count), self.buyer.lstrip("@"), price
        others = [Action("sell", _item(each.item), _amount(each.count)) for each in self.along_with]
        return str(Action("sell", *terms, bool(self.euros_each), tuple(others)))


class UseSkill(_Step):
    do: Literal["skill"]
    name: str
    times: int = 1
    n: int | None = None

    def __str__(self) -> str:
        return _repeated(self.times, f"do {self.name}" + (f" with {self.n}" if self.n else ""))


class Written(_Step):
    do: Literal["plan"]
    text: str

    def __str__(self) -> str:
        return self.text


Step = Move | Go | Farm | Water | Give | Sell | UseSkill | Written


def plan_of(steps: list[Step], times: int) -> str:
    return _repeated(times, "; ".join(map(str, steps)))


def _repeated(times: int, plan: str) -> str:
    return plan if times == 1 else f"repeat {times} ({plan})"


def _amount(count: Count | None) -> str:
    return "$n" if count == "n" else "" if count is None else str(count)


def _item(words: str) -> str:
    item = item_named(words)
    return (
        item
        if (known := canonical_name(item)) is None or item.endswith((" seed", " seeds"))
        else known
    )
