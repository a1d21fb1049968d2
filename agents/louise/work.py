"""How far a task has got, as plain data that is stored after every action."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from agents.world import Party, Tile, World

MAX_ROUTE_LENGTH = 300  # tiles that are kept for the animation
MAX_NOTES = 5

Memo = dict[str, int]  # what one node of the tree has to remember


@dataclass
class Frame:
    plan: str  # in basic actions
    memos: dict[str, Memo] = field(default_factory=dict)  # by the node's path, such as "0.2."


@dataclass
class Work:
    frames: list[Frame]  # the plan, then the detours that she is on
    seed: int = 0
    one_step: bool = False
    ticks: int = 0
    detours: int = 0
    deeds: dict[str, int] = field(default_factory=dict)  # such as {"harvested wheat": 3}
    notes: list[str] = field(default_factory=list)
    route: list[Tile] = field(default_factory=list)
    lessons: dict[str, list[str]] = field(default_factory=dict)  # a step, and what it first needed
    sales: list[str] = field(default_factory=list)  # each as a sentence
    sent_to: Tile | None = None  # where her last "go" ended

    @property
    def plans(self) -> str:
        return "; ".join(frame.plan for frame in self.frames)

    def did(self, deed: str, count: int = 1) -> None:
        self.deeds[deed] = self.deeds.get(deed, 0) + count

    def close_sale(self) -> None:
        for memo in self.frames[-1].memos.values() if self.frames else ():
            if "offered" in memo:
                memo["finished"] = 1

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes = [*self.notes, note][-MAX_NOTES:]


@dataclass
class Scene:
    """Everything that a tick can read and change."""

    world: World
    name: str
    work: Work
    requester: Party | None = None  # who set the task, and is "me" in it
    busy: Collection[str] = ()  # the other farmers who have work in hand

    def __post_init__(self) -> None:
        self.reseed()

    def reseed(self) -> None:
        """Chance depends only on the tick, so how work is split into batches changes nothing."""
        self.rng = Random(f"{self.work.seed} {self.work.ticks}")

    @property
    def here(self) -> Tile:
        return self.world.inhabitant(self.name).tile

    def held(self, item: str) -> int:
        return self.world.ledger.amount(self.name, item)

    def roll(self, amount: str) -> int:
        """Returns the number for an amount such as "3", or a random one for a range like "1-3"."""
        ends = [int(end) for end in amount.split("-")]
        return self.rng.randint(min(ends), max(ends))

    def walked_from(self, tile: Tile) -> None:
        self.work.route = [*(self.work.route or [tile]), self.here][-MAX_ROUTE_LENGTH:]
        self.work.did("walked")


class Halt(Exception):
    """Why the work cannot go on by itself."""


class StepFailed(Halt):
    """A step failed. The remedy, if there is one, is a plan after which it may succeed."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.remedy = remedy
        self.step = ""


class Wait(Halt):
    def __init__(self, reason: str, seconds: float) -> None:
        super().__init__(reason)
        self.seconds = seconds


class ReadyToSell(Halt):
    """She has reached the buyer. The sale itself happens in the chat, in selling.py."""

    def __init__(self, buyer: str, goods: dict[str, int], price: str, is_each: bool) -> None:
        super().__init__(f"ready to sell to {buyer}")
        self.buyer = buyer
        self.goods = goods
        self.price = price
        self.is_each = is_each
