"""The rules of farming. Each checks first, so a Refusal leaves the world as it was.

Goods are conserved: a crop uses a seed and returns it at harvest, and a building uses wood.
"""

from agents.louise.catalogue import BUILDINGS, CROPS, SEEDS, STARTING_SEEDS, TOOLS, WOOD
from agents.world import Area, Goods, Refusal, Terrain, Thing, Tile, World, rules, things
from agents.world.generation import CLEARING
from agents.world.grid import distance

ROLE = "farmer"


def move_in(world: World, name: str) -> None:
    """A new farmer has seeds, tools that lie by the well, and a ripe plot of each crop."""
    if name in world.inhabitants:
        return
    rules.settle(world, name, "farm", ROLE, {SEEDS: STARTING_SEEDS})
    x, y = _centre(world)
    for index, tool in enumerate(TOOLS.values()):
        tile = x - CLEARING + index, y - CLEARING
        rules.put(world, things.pile(tile, Goods(tool, 1), name))
    for item, tile in zip(CROPS, untilled(world), strict=False):
        rules.put(world, Thing("farmland", tile))
        rules.put(world, crop := _crop(tile, item, name))
        crop.amount = crop.most


def untilled(world: World) -> list[Tile]:
    """Returns the tiles of the field that can still be tilled. The field is next to her start."""
    x, y = _centre(world)
    field = Area(x - CLEARING, y + 1, CLEARING, CLEARING)
    return [tile for tile in field.tiles() if can_till(world, tile)]


def can_till(world: World, tile: Tile) -> bool:
    yard = Area(*_centre(world), 1, 1).grown(CLEARING)
    return yard.holds(tile) and world.terrain(tile) is Terrain.GRASS and not world.things_at(tile)


def empty_plots(world: World) -> list[Tile]:
    planted = {crop.tile for crop in crops(world)}
    return [t.tile for t in world.things if t.kind == "farmland" and t.tile not in planted]


def crops(world: World, item: str = "") -> list[Thing]:
    return [thing for thing in world.things if thing.kind == "crop" and item in ("", thing.item)]


def dry_crops(world: World, item: str = "") -> list[Thing]:
    return [crop for crop in crops(world, item) if crop.since is None and not crop.amount]


def seconds_to_wait(world: World, growing: list[Thing]) -> list[float]:
    """Returns the time until ripe of each thing that is growing and has nothing to take yet."""
    now = world.clock.now
    bare = [thing for thing in growing if thing.since is not None and not thing.stock(now)]
    return [(1 - thing.ripeness(now)) * thing.period for thing in bare]


def sites(world: World, building: str) -> list[Tile]:
    """Returns the free building sites. They ring the yard with gaps, so nobody can be shut in."""
    x, y = _centre(world)
    ring, spacing = (CLEARING + 2, 1) if building == "fence" else (CLEARING + 1, 2)
    taken = {t.tile for t in world.things} | {who.tile for who in world.inhabitants.values()}
    offsets = [n for n in range(-ring, ring + 1, spacing) if abs(n) > 1]
    tiles = [(x + dx, y + dy) for dy in offsets for dx in offsets if ring in (abs(dx), abs(dy))]
    return [tile for tile in tiles if tile not in taken and world.terrain(tile) is Terrain.GRASS]


def till(world: World, name: str, tile: Tile) -> None:
    _require(world, name, tile, TOOLS["till"])
    if not can_till(world, tile):
        raise Refusal("only open grass on the farm can be tilled")
    rules.put(world, Thing("farmland", tile))


def plant(world: World, name: str, tile: Tile, item: str) -> None:
    _require(world, name, tile, SEEDS)
    if tile not in empty_plots(world):
        raise Refusal("a seed needs an empty plot")
    rules.put(world, _crop(tile, item, name))
    world.ledger.remove(name, Goods(SEEDS, 1))


def water(world: World, name: str, tile: Tile) -> None:
    _require(world, name, tile, TOOLS["water"])
    if not (crop := next((crop for crop in dry_crops(world) if crop.tile == tile), None)):
        raise Refusal("nothing here needs water")
    crop.since = world.clock.now


def can_gather(world: World, name: str, thing: Thing) -> bool:
    """The farmers share one field, so any of them may harvest any crop."""
    is_hers = thing.kind == "crop" or thing.owner in (None, name)
    return is_hers and bool(thing.item and thing.stock(world.clock.now))


def gather(world: World, name: str, thing: Thing, most: int | None = None) -> Goods:
    """Harvests, chops or picks up. A crop or a tree is taken whole."""
    _require(world, name, thing.tile, TOOLS["chop"] if thing.kind == "pine" else None)
    if not thing.item or not can_gather(world, name, thing):
        raise Refusal(f"there is nothing to take from the {thing.kind}")
    stock = thing.stock(world.clock.now)
    is_whole = most is None or thing.kind in ("crop", "pine")
    goods = Goods(thing.item, stock if is_whole else min(stock, most or 1))
    if thing.kind == "crop":
        thing.owner = name
        world.ledger.add(name, Goods(SEEDS, 1))
    rules.take(world, name, goods, [thing])
    return goods


def build(world: World, name: str, tile: Tile, building: str) -> None:
    wood = Goods(WOOD, BUILDINGS[building])
    _require(world, name, tile, None)
    world.ledger.require(name, wood)
    if tile not in sites(world, building):
        raise Refusal(f"a {building} cannot stand there")
    rules.put(world, Thing(building, tile, solid=True, owner=name))
    world.ledger.remove(name, wood)


def _require(world: World, name: str, tile: Tile, item: str | None) -> None:
    if distance(world.inhabitant(name).tile, tile) > 1:
        raise Refusal("that is out of reach")
    if item:
        world.ledger.require(name, Goods(item, 1))


def _crop(tile: Tile, item: str, owner: str) -> Thing:
    return things.crop(tile, item, owner, CROPS[item].harvest, CROPS[item].seconds)


def _centre(world: World) -> Tile:
    return world.place("farm").area.centre
