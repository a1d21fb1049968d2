"""A world as plain data, and the questions that can be asked of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from agents.world.clock import Clock
from agents.world.goods import Goods, shown
from agents.world.grid import Area, Terrain, Tile, distance, shortest_path
from agents.world.ledger import Ledger
from agents.world.refusal import Refusal
from agents.world.things import Thing

OUTDOORS = "countryside"  # reported for an inhabitant who is outside every place


@dataclass
class Location:
    """A named place. Places form a tree, by paths such as "village/bakery/kitchen"."""

    path: str
    area: Area
    usage: str = ""
    objects: dict[str, str] = field(default_factory=dict)  # a state by name: {"oven": "cold"}
    is_building: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def parent(self) -> str:
        return self.path.rpartition("/")[0]


@dataclass
class Inhabitant:
    name: str
    tile: Tile
    role: str = ""  # such as "trader", "farmer" or "resident"
    activity: str = ""
    inside: str | None = None  # the last place gone to, since two places can share a tile


@dataclass(frozen=True)
class Speech:
    speaker: str
    content: str
    volume: str
    hearers: tuple[str, ...]
    at: float


@dataclass(frozen=True)
class Party:
    account: str
    name: str


@dataclass(frozen=True)
class Offer:
    id: int
    maker: Party
    taker: Party
    give: Goods  # by the maker
    want: Goods
    expires: float  # in real time, so that a town's fast clock does not expire an offer
    round: int = 1  # how many offers these two have made in a row over these items

    def __str__(self) -> str:
        return f"{self.maker.name} offers {self.taker.name} {self.give} for {self.want}"


@dataclass
class Land:
    """The part of a world that is stored as one JSON document. Accounts and offers are rows."""

    seed: int
    rows: list[str]  # one Terrain character for each tile
    places: dict[str, Location]
    things: list[Thing]
    inhabitants: dict[str, Inhabitant] = field(default_factory=dict)
    speech: list[Speech] = field(default_factory=list)
    offers_made: int = 0
    accepted: list[int] = field(default_factory=list)  # the ids of the latest accepted offers


@dataclass(kw_only=True)
class World(Land):
    clock: Clock
    ledger: Ledger = field(default_factory=Ledger)
    offers: list[Offer] = field(default_factory=list)

    @property
    def area(self) -> Area:
        return Area(0, 0, len(self.rows[0]), len(self.rows))

    def terrain(self, tile: Tile) -> Terrain:
        """A tile beyond the edge of the map counts as cliff."""
        return Terrain(self.rows[tile[1]][tile[0]]) if self.area.holds(tile) else Terrain.CLIFF

    def things_at(self, tile: Tile) -> list[Thing]:
        return [thing for thing in self.things if thing.tile == tile]

    def obstacle(self, tile: Tile) -> str | None:
        """What is in the way, such as "water" or "pine". Inhabitants never block each other."""
        if not self.area.holds(tile):
            return "edge of the map"
        if (terrain := self.terrain(tile)).is_solid:
            return terrain.name.lower()
        return next((thing.kind for thing in self.things_at(tile) if thing.solid), None)

    def path(self, start: Tile, goal: Tile | Callable[[Tile], bool]) -> list[Tile] | None:
        """Returns the steps to a tile, or to the nearest tile that passes a test.

        The result is None if no such tile can be reached.
        """
        ground = {terrain.value for terrain in Terrain if not terrain.is_solid}
        free = {(x, y) for y, row in enumerate(self.rows) for x, t in enumerate(row) if t in ground}
        free -= {thing.tile for thing in self.things if thing.solid}
        is_goal = goal if callable(goal) else lambda tile: tile == goal
        return shortest_path(start, is_goal, free.__contains__)

    def place(self, name: str) -> Location:
        """Finds a place by its path or the end of its path, ignoring case and a leading "the"."""
        wanted = plain_name(name)
        for place in sorted(self.places.values(), key=lambda place: place.path.count("/")):
            if f"/{plain_name(place.path)}".endswith(f"/{wanted}"):
                return place
        known = ", ".join(place.name for place in self.places_in(""))
        raise Refusal(f'there is no place called "{name[:40]}", only {known} and what is in them')

    def places_in(self, path: str) -> list[Location]:
        """Returns the children of a place, or the top-level places if `path` is ""."""
        return [place for place in self.places.values() if place.parent == path]

    def place_at(self, tile: Tile) -> Location | None:
        """The smallest place that holds the tile."""
        around = [place for place in self.places.values() if place.area.holds(tile)]
        return min(around, key=lambda place: place.area.width * place.area.height, default=None)

    def place_of(self, name: str) -> Location | None:
        inhabitant = self.inhabitant(name)
        chosen = self.places.get(inhabitant.inside or "")
        if chosen and chosen.area.holds(inhabitant.tile):
            return chosen
        return self.place_at(inhabitant.tile)

    def whereabouts(self, name: str) -> str:
        place = self.place_of(name)
        return place.name if place else OUTDOORS

    def inhabitant(self, name: str) -> Inhabitant:
        if name not in self.inhabitants:
            raise Refusal(f"{name} does not live in this world")
        return self.inhabitants[name]

    def near(self, name: str, steps: int) -> list[Inhabitant]:
        """Returns the other inhabitants within `steps` steps, nearest first."""
        here = self.inhabitant(name).tile
        others = [other for other in self.inhabitants.values() if other.name != name]
        close = [other for other in others if distance(here, other.tile) <= steps]
        return sorted(close, key=lambda other: distance(here, other.tile))

    def summary(self) -> dict[str, Any]:
        """What `parley world --json` prints."""
        agents = {
            name: {
                "position": list(inhabitant.tile),
                "place": self.whereabouts(name),
                "holdings": shown(self.ledger.holdings(name)),
            }
            for name, inhabitant in self.inhabitants.items()
        }
        return {"clock": self.clock.moment.isoformat(timespec="seconds"), "agents": agents}


def plain_name(name: str) -> str:
    """Normalises a name, so that the ways in which people and models write it compare equal."""
    words = name.lower().replace("_", " ").replace("center", "centre").split()
    return " ".join(words).removeprefix("the ")
