"""A handler for each basic action: what it needs, where it is done, and what one tick does."""

import math

from agents.louise import farm
from agents.louise.catalogue import BUILDINGS, CROPS, DEFAULT_CROP, SEEDS, TOOLS, WOOD
from agents.louise.plans import Action
from agents.louise.work import Memo, Scene, StepFailed, Wait
from agents.world import DIRECTIONS, Goods, Refusal, Thing, Tile, rules
from agents.world.goods import quantity

ALL = -1
ORCHARD = ("apple tree",)


class ActionHandler:
    """Performs an action a little on each tick, until `wanted` is reached or no target is left."""

    default_amount = "1"  # the amount, when none is given
    reach = 0  # how far from a target she may stand

    def __init__(self, scene: Scene, action: Action, memo: Memo) -> None:
        self.scene, self.action, self.memo = scene, action, memo
        self.world, self.name, self.what = scene.world, scene.name, action.what

    @property
    def wanted(self) -> int:
        if "wanted" not in self.memo:
            amount = self.action.amount or self.default_amount
            self.memo["wanted"] = ALL if amount == "all" else self.scene.roll(amount)
        return self.memo["wanted"]

    @property
    def count(self) -> int:
        return self.memo.get("count", 0)

    @property
    def left(self) -> int | None:
        return None if self.wanted == ALL else self.wanted - self.count

    def is_finished(self) -> bool:
        if self.left is not None and self.left <= 0:
            self.finish()
        return "finished" in self.memo

    def finish(self, note: str = "") -> None:
        self.memo["finished"] = 1
        if note and not self.count:
            self.scene.work.note(note)

    def prepare(self) -> None:
        """Raises StepFailed if she lacks something that the action needs."""
        if tool := TOOLS.get(self.action.verb):
            self.need(tool)

    def targets(self) -> list[Tile]:
        """Returns the tiles at which the action can be done, or none if it has just finished."""
        return [self.scene.here]

    def perform(self, tile: Tile) -> int:
        """Does the action once at the tile, and returns how much that counts towards `wanted`."""
        raise NotImplementedError

    def need(self, item: str, amount: int = 1) -> None:
        if (held := self.scene.held(item)) < amount:
            lack = f"{quantity(item, amount)} and had {held}" if amount > 1 else f"my {item}"
            raise StepFailed(f"I needed {lack}", f"get {amount} {item}")

    def run_out(self, reason: str, remedy: str = "") -> list[Tile]:
        """Handles running out: an action on "all" finishes, and one with a number fails."""
        if self.wanted != ALL:
            raise StepFailed(reason, remedy)
        self.finish(f"{reason[0].upper()}{reason[1:]}.")
        return []


class Move(ActionHandler):
    def perform(self, tile: Tile) -> int:
        way = self._way(tile)
        try:
            rules.step(self.world, self.name, way)
        except Refusal as refusal:
            if self.wanted != ALL:
                self.scene.work.note(f"I could go no further {way}: {refusal}.")
            self.finish()
            return 0
        self.scene.walked_from(tile)
        return 1

    def _way(self, tile: Tile) -> str:
        if self.what != "random":
            return self.what
        if "way" not in self.memo:
            beside = [(tile[0] + dx, tile[1] + dy) for dx, dy in DIRECTIONS.values()]
            free = [way for way, next in enumerate(beside) if not self.world.obstacle(next)]
            self.memo["way"] = self.scene.rng.choice(free or [0])
        return list(DIRECTIONS)[self.memo["way"]]


class Till(ActionHandler):
    def targets(self) -> list[Tile]:
        # With no amount she tills the tile that she is on, so that a skill can lay out a row.
        is_here = not self.action.amount and farm.can_till(self.world, self.scene.here)
        if self.memo.setdefault("here", is_here) and is_here:
            return [self.scene.here]
        return farm.untilled(self.world) or self.run_out("the whole field is tilled")

    def perform(self, tile: Tile) -> int:
        farm.till(self.world, self.name, tile)
        self.scene.work.did("tilled plots")
        return 1


class Plant(ActionHandler):
    def targets(self) -> list[Tile]:
        if not (seeds := self.scene.held(SEEDS)):
            return self.run_out("I had no seeds", "harvest 1" if farm.crops(self.world) else "")
        room = min(self.left or 1, seeds, len(farm.untilled(self.world)))
        remedy = f"till {room}" if room else ""
        return farm.empty_plots(self.world) or self.run_out("no plot was empty", remedy)

    def perform(self, tile: Tile) -> int:
        farm.plant(self.world, self.name, tile, crop := self.what or DEFAULT_CROP)
        self.scene.work.did(f"planted plots of {crop}")
        return 1


class Water(ActionHandler):
    default_amount = "all"

    def prepare(self) -> None:
        if farm.dry_crops(self.world, self.what):
            super().prepare()

    def targets(self) -> list[Tile]:
        if not (dry := farm.dry_crops(self.world, self.what)):
            self.finish("Nothing needed water.")
        return [crop.tile for crop in dry]

    def perform(self, tile: Tile) -> int:
        farm.water(self.world, self.name, tile)
        self.scene.work.did("watered plots")
        return 1


class Gather(ActionHandler):
    """Takes items from things.

    If the action names an item, its amount counts that item. Otherwise it counts plots, trees or
    piles.
    """

    reach = 1
    kinds: tuple[str, ...] = ()

    def sources(self) -> list[Thing]:
        return self._of(self.kinds)

    def targets(self) -> list[Tile]:
        return [thing.tile for thing in self._ready()] or self.lacking()

    def lacking(self) -> list[Tile]:
        waits = farm.seconds_to_wait(self.world, self.sources())
        if self.wanted == ALL and self.count:
            self.finish()
            return []
        if waits:
            awaited = "trees" if self.sources()[0].kind == "pine" else self.what or "crops"
            raise Wait(f"for the {awaited} to grow", min(waits))
        if "crop" in self.kinds and (self.what in CROPS or not self.what):
            if farm.dry_crops(self.world, self.what):
                raise StepFailed("the crops were dry", f"water {self.what}")
            plots = math.ceil((self.left or 1) / CROPS[self.what].harvest) if self.what else 1
            remedy = f"plant {min(plots, 6)} {self.what}"
            return self.run_out(f"I found no {self.what or 'crops'} in the field", remedy)
        raise StepFailed(f"I found no {self.what or 'thing'} that I may take")

    def perform(self, tile: Tile) -> int:
        thing = next(thing for thing in self._ready() if thing.tile == tile)
        counts_items = self.what not in ("", "tree")
        goods = farm.gather(self.world, self.name, thing, self.left if counts_items else None)
        deed = {"pine": "chopped", "pile": "picked up", "rock": "picked up"}.get(thing.kind)
        self.scene.work.did(f"{deed or 'harvested'} {goods.item}", goods.amount)
        return goods.amount if counts_items else 1

    def _of(self, kinds: tuple[str, ...]) -> list[Thing]:
        item = WOOD if self.what == "tree" else self.what
        return [t for t in self.world.things if t.kind in kinds and item in ("", t.item)]

    def _ready(self) -> list[Thing]:
        return [thing for thing in self.sources() if farm.can_gather(self.world, self.name, thing)]


class Chop(Gather):
    kinds = ("pine",)


class Harvest(Gather):
    """Harvests from the field, or from wild apple trees if she is in a place that has them.

    She picks wild apples only if the action names them or a "go" step has just sent her there.
    """

    default_amount = "all"
    kinds = ("crop",)

    def sources(self) -> list[Thing]:
        if "wild" not in self.memo:
            place = self.world.place_of(self.name)
            is_meant = self.what or self.scene.work.sent_to == self.scene.here
            grows_here = place and any(place.area.holds(tree.tile) for tree in self._of(ORCHARD))
            self.memo["wild"] = int(bool(is_meant and grows_here))
        return self._of(ORCHARD if self.memo["wild"] else self.kinds)


class PickUp(Gather):
    kinds = ("pile",)

    def sources(self) -> list[Thing]:
        """If no pile has the item and an amount is given, apple trees and rocks count too."""
        piles = super().sources()
        return piles or (self._of((*ORCHARD, "rock")) if self.what and self.action.amount else [])

    def is_finished(self) -> bool:
        if self.what and not self.action.amount:
            self.memo["wanted"] = ALL
        if self.what in TOOLS.values() and self.scene.held(self.what):
            self.finish(f"I already had my {self.what}.")
        return super().is_finished()


class Get(Gather):
    """Gathers an item from any source until she holds the given amount."""

    kinds = ("pile", "pine", "crop", "apple tree", "rock")

    @property
    def left(self) -> int | None:
        item = WOOD if self.what == "tree" else self.what
        return None if self.wanted == ALL else self.wanted - self.scene.held(item)

    def prepare(self) -> None:
        if any(thing.kind == "pine" for thing in self._ready()):
            self.need(TOOLS["chop"])


class Build(ActionHandler):
    reach = 1

    def prepare(self) -> None:
        if farm.sites(self.world, self.what):
            self.need(WOOD, BUILDINGS[self.what])

    def targets(self) -> list[Tile]:
        sites = farm.sites(self.world, self.what)
        return sites or self.run_out(f"the farm has no room for another {self.what}")

    def perform(self, tile: Tile) -> int:
        farm.build(self.world, self.name, tile, self.what)
        self.scene.work.did(f"built {self.what}s")
        return 1


class GoodsTransfer(ActionHandler):
    """The base of drop, give and sell. If the action names no item, it applies to her crops."""

    default_amount = "all"

    def goods(self) -> list[Goods]:
        items = [WOOD if self.what == "tree" else self.what] if self.what else list(CROPS)
        held = [Goods(item, self.scene.held(item)) for item in items if self.scene.held(item)]
        if self.wanted == ALL:
            return held
        enough = [goods.item for goods in held if goods.amount >= self.wanted]
        return [Goods(item, self.wanted) for item in enough[:1]]

    def prepare(self) -> None:
        if not self.goods():
            amount = max(self.wanted, 1)
            lack = f"fewer than {amount}" if amount > 1 else "no"
            remedy = f"get {amount} {self.what}" if self.what else "harvest 1"
            is_worth_it = self.action.verb != "drop"
            raise StepFailed(f"I had {lack} {self.what or 'crops'}", remedy * is_worth_it)


class Drop(GoodsTransfer):
    def perform(self, tile: Tile) -> int:
        for goods in self.goods():
            rules.drop(self.world, self.name, goods)
            self.scene.work.did(f"dropped {goods.item}", goods.amount)
        self.finish()
        return 0
