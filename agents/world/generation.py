"""Generates a world from a seed. Every world has the same four places, on different terrain."""

import math
from random import Random

from agents.world import things
from agents.world.clock import Clock
from agents.world.grid import Area, Terrain, Tile
from agents.world.state import Location, World

WIDTH, HEIGHT = 48, 34
CLEARING = 5  # tiles on every side of the farm's centre


def new_world(seed: int, now: float) -> World:
    """Makes a world that is not stored. Its clock stays at `now` until it is advanced."""
    rng = Random(seed)

    def site(name: str, x: int, y: int, width: int, height: int, usage: str) -> Location:
        return Location(
            name, Area(x + rng.randint(0, 1), y + rng.randint(0, 1), width, height), usage
        )

    market = site("trade centre", 19, 12, 7, 5, "Meet others and trade")
    forest = site("forest", 28, 1, 18, 11, "Pick apples and cut wood, which grow back")
    farm = site("farm", 2, 2, 15, 15, "Grow crops")
    village = site("village", 20, 19, 25, 13, "Where people live")
    places = [market, forest, farm, village]

    ground = dict.fromkeys(Area(0, 0, WIDTH, HEIGHT).tiles(), Terrain.GRASS)
    _add_lake(ground, rng, (rng.randint(7, 10), rng.randint(25, 27)), 5.5, 3.6)
    _add_lake(ground, rng, (rng.randint(22, 23), rng.randint(4, 5)), 2.2, 1.8)
    inland = Area(1, 1, WIDTH - 2, HEIGHT - 2)
    ground |= {tile: Terrain.CLIFF for tile in ground if not inland.holds(tile)}
    for place in places:
        ground |= dict.fromkeys(place.area.tiles(), Terrain.GRASS)
    gate = farm.area.x + farm.area.width, farm.area.centre[1]
    for end in (gate, forest.area.centre, village.area.centre):
        ground |= dict.fromkeys(_road(market.area.centre, end), Terrain.ROAD)
    ground |= dict.fromkeys(market.area.tiles(), Terrain.PAVING)

    rows = ["".join(ground[x, y] for x in range(WIDTH)) for y in range(HEIGHT)]
    world = World(seed, rows, {place.path: place for place in places}, [], clock=Clock(now))
    x, y = farm.area.centre
    world.things.append(things.Thing("well", (x - CLEARING - 1, y - CLEARING - 1), solid=True))
    for corner in (market.area.x + 1, market.area.x + market.area.width - 2):
        world.things.append(things.Thing("stall", (corner, market.area.y), solid=True))
    for index, tile in enumerate(_scatter(world, rng, list(forest.area.tiles()), 30)):
        world.things.append((things.pine if index % 5 < 3 else things.apple_tree)(tile, now))
    outside = [tile for tile in ground if not any(p.area.grown(1).holds(tile) for p in places)]
    for index, tile in enumerate(_scatter(world, rng, outside, 14)):
        world.things.append(things.pine(tile, now) if index % 2 else things.rock(tile))
    return world


def _add_lake(
    ground: dict[Tile, Terrain], rng: Random, centre: Tile, wide: float, tall: float
) -> None:
    turn = rng.uniform(0, math.tau)
    for x, y in ground:
        dx, dy = (x - centre[0]) / wide, (y - centre[1]) / tall
        depth = math.hypot(dx, dy) + 0.12 * math.sin(3 * math.atan2(dy, dx) + turn)
        if depth < 1.3:
            ground[x, y] = Terrain.WATER if depth < 1 else Terrain.SAND


def _road(start: Tile, end: Tile) -> list[Tile]:
    across = [(x, start[1]) for x in range(min(start[0], end[0]), max(start[0], end[0]) + 1)]
    return across + [(end[0], y) for y in range(min(start[1], end[1]), max(start[1], end[1]) + 1)]


def _scatter(world: World, rng: Random, tiles: list[Tile], count: int) -> list[Tile]:
    """Chooses tiles with open ground on all sides, so that a thing on one cannot block a path."""
    taken = {thing.tile for thing in world.things}
    chosen: list[Tile] = []
    for tile in rng.sample(tiles, len(tiles)):
        around = Area(*tile, 1, 1).grown(1).tiles()
        is_free = all(t not in taken and not world.terrain(t).is_solid for t in around)
        if is_free and world.terrain(tile) is Terrain.GRASS:
            taken.add(tile)
            chosen.append(tile)
            if len(chosen) == count:
                break
    return chosen
