"""What stands or lies on a tile. Growth is computed from the clock."""

from dataclasses import dataclass

from agents.world.goods import Goods
from agents.world.grid import Tile


@dataclass
class Thing:
    """An object on a tile, which may yield an `item`.

    It holds `amount` at the time `since`, and gains `batch` more every `period`, up to `most`.
    """

    kind: str
    tile: Tile
    solid: bool = False
    owner: str | None = None  # if None, anyone may take its items
    item: str | None = None
    amount: int = 0
    most: int = 0
    batch: int = 1
    period: float = 0
    since: float | None = None  # None while it does not grow, as with a crop before it is watered

    def stock(self, now: float) -> int:
        return max(self.amount, min(self.most, self.amount + self.batch * int(self._periods(now))))

    def ripeness(self, now: float) -> float:
        """From 0 to 1, where 1 means that there is something to take."""
        return 1 if self.stock(now) else self._periods(now) % 1

    def pick(self, amount: int, now: float) -> None:
        """Removes items. The next batch keeps its growth so far, unless the thing was full."""
        stock = self.stock(now)
        if self.since is not None:
            is_full = stock >= self.most
            self.since = now if is_full else self.since + int(self._periods(now)) * self.period
        self.amount = stock - amount

    def _periods(self, now: float) -> float:
        return (
            0 if self.since is None or not self.period else max(0, now - self.since) / self.period
        )


def apple_tree(tile: Tile, now: float) -> Thing:
    return Thing("apple tree", tile, True, item="apples", amount=4, most=4, period=600, since=now)


def pine(tile: Tile, now: float) -> Thing:
    """A pine whose wood has been taken is a stump until it has grown back."""
    return Thing("pine", tile, True, item="wood", amount=4, most=4, batch=4, period=1800, since=now)


def rock(tile: Tile) -> Thing:
    return Thing("rock", tile, True, item="stones", amount=6)


def crop(tile: Tile, item: str, owner: str | None, harvest: int, seconds: float) -> Thing:
    """A crop is ripe `seconds` after its `since` is set."""
    return Thing("crop", tile, owner=owner, item=item, most=harvest, batch=harvest, period=seconds)


def pile(tile: Tile, goods: Goods, owner: str | None) -> Thing:
    return Thing("pile", tile, owner=owner, item=goods.item, amount=goods.amount)
