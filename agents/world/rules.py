"""What inhabitants can do. Each rule checks first, so a Refusal leaves the world as it was."""

from collections.abc import Mapping, Sequence

from agents.world import things
from agents.world.generation import CLEARING
from agents.world.goods import Goods, quantity
from agents.world.grid import DIRECTIONS, Area, Terrain, Tile, distance
from agents.world.refusal import Refusal
from agents.world.state import Inhabitant, Location, Speech, World
from agents.world.things import Thing

EARSHOT = {"whisper": 1, "normal": 8, "shout": 30}  # in steps
REMEMBERED_SPEECH = 20
SPEECH_SECONDS = 600  # how long speech can still be heard
MAX_SPEECH_LENGTH = 600


def settle(
    world: World, name: str, place: str, role: str = "", holdings: Mapping[str, int] | None = None
) -> Inhabitant:
    """Adds an inhabitant with their starting goods, unless they already live here."""
    if name not in world.inhabitants:
        location = world.place(place)
        tile = _free_tile(world, name, location)
        world.inhabitants[name] = Inhabitant(name, tile, role, inside=location.path)
        world.ledger.open(name, holdings or {})
    return world.inhabitants[name]


def step(world: World, name: str, direction: str) -> Tile:
    inhabitant = world.inhabitant(name)
    if direction not in DIRECTIONS:
        raise Refusal(f"the directions are {', '.join(DIRECTIONS)}")
    dx, dy = DIRECTIONS[direction]
    walk(world, name, [(inhabitant.tile[0] + dx, inhabitant.tile[1] + dy)])
    return inhabitant.tile


def walk(world: World, name: str, path: Sequence[Tile]) -> None:
    inhabitant = world.inhabitant(name)
    here = inhabitant.tile
    for tile in path:
        if distance(here, tile) != 1:
            raise Refusal("a walk goes one tile at a time")
        if obstacle := world.obstacle(tile):
            raise Refusal(f"the {obstacle} is in the way")
        here = tile
    inhabitant.tile = here


def go_to(world: World, name: str, place: str) -> list[Tile]:
    """Walks to the middle of a place, and returns the steps taken."""
    inhabitant, location = world.inhabitant(name), world.place(place)
    path = world.path(inhabitant.tile, _free_tile(world, name, location))
    if path is None:
        raise Refusal(f"there is no way to the {location.name}")
    inhabitant.tile = path[-1] if path else inhabitant.tile
    inhabitant.inside = location.path
    return path


def talk(world: World, name: str, content: str, volume: str = "normal") -> Speech:
    if volume not in EARSHOT:
        raise Refusal(f"the volumes are {', '.join(EARSHOT)}")
    if not 0 < len(content.strip()) <= MAX_SPEECH_LENGTH:
        raise Refusal(f"what is said must be from 1 to {MAX_SPEECH_LENGTH} characters long")
    hearers = tuple(other.name for other in world.near(name, EARSHOT[volume]))
    speech = Speech(name, content.strip(), volume, hearers, world.clock.now)
    recent = [said for said in world.speech if said.at > world.clock.now - SPEECH_SECONDS]
    world.speech = [*recent, speech][-REMEMBERED_SPEECH:]
    return speech


def heard(world: World, name: str) -> list[Speech]:
    return [
        s for s in world.speech if name in s.hearers and s.at > world.clock.now - SPEECH_SECONDS
    ]


def within_reach(world: World, name: str) -> list[Thing]:
    """Returns the things next to an inhabitant or in the same place, nearest first."""
    here, place = world.inhabitant(name).tile, world.place_of(name)
    found = [
        thing
        for thing in world.things
        if distance(here, thing.tile) <= 1 or (place and place.area.holds(thing.tile))
    ]
    return sorted(found, key=lambda thing: distance(here, thing.tile))


def take(world: World, name: str, goods: Goods, sources: Sequence[Thing] | None = None) -> None:
    """Takes goods from `sources`, or from whatever is within reach.

    A thing that has an owner yields only to that owner.
    """
    now = world.clock.now
    sources = within_reach(world, name) if sources is None else sources
    stocked = [thing for thing in sources if thing.item == goods.item and thing.stock(now)]
    free = [thing for thing in stocked if thing.owner in (None, name)]
    if (there := sum(thing.stock(now) for thing in free)) < goods.amount:
        if owners := [thing.owner for thing in stocked if thing.owner not in (None, name)]:
            raise Refusal(f"that belongs to {owners[0]}, and changes hands only by an offer")
        raise Refusal(f"{name} can take {quantity(goods.item, there)} here, not {goods}")
    wanted = goods.amount
    for thing in free:
        if picked := min(wanted, thing.stock(now)):
            thing.pick(picked, now)
            wanted -= picked
            if thing.kind in ("pile", "crop") and not thing.amount:
                world.things = [other for other in world.things if other is not thing]
    world.ledger.add(name, goods)


def drop(world: World, name: str, goods: Goods) -> None:
    """Puts goods on the ground, where they still belong to whoever dropped them."""
    tile = world.inhabitant(name).tile
    world.ledger.remove(name, goods)
    for thing in world.things_at(tile):
        if (thing.kind, thing.owner, thing.item) == ("pile", name, goods.item):
            thing.amount += goods.amount
            return
    world.things.append(things.pile(tile, goods, name))


def put(world: World, thing: Thing) -> None:
    """Adds farmland, a crop, a building or the like."""
    if obstacle := world.obstacle(thing.tile):
        raise Refusal(f"the {obstacle} is in the way")
    if thing.solid:
        in_the_way = [who.name for who in world.inhabitants.values() if who.tile == thing.tile]
        in_the_way += [f"the {other.kind}" for other in world.things_at(thing.tile)]
        if in_the_way:
            raise Refusal(f"{in_the_way[0]} is in the way")
    world.things.append(thing)


def add_place(world: World, name: str, parent: str = "village", usage: str = "") -> Location:
    """Adds a building to one of the four places, or a room to a building.

    If the place already exists, it is returned unchanged. If the parent has no free plot, the new
    place gets the parent's middle tile.
    """
    if not name.strip() or "/" in name:
        raise Refusal('a place needs a name, without "/"')
    above = world.place(parent)
    path = f"{above.path}/{name.strip()}"
    if path not in world.places:
        plot = _free_plot(world, above, 1 if above.parent else 3)
        area = plot or Area(*above.area.centre, 1, 1)
        world.places[path] = Location(path, area, usage, is_building=area.width > 1)
    return world.places[path]


def _free_plot(world: World, parent: Location, size: int) -> Area | None:
    gap = 1 if size > 1 else 0
    taken = {t for place in world.places_in(parent.path) for t in place.area.grown(gap).tiles()}
    taken |= {thing.tile for thing in world.things}
    taken |= set(Area(*world.place("farm").area.centre, 1, 1).grown(CLEARING).tiles())
    corners = [
        (x, y)
        for x, y in parent.area.grown(-gap).tiles()
        if (y - parent.area.y - gap) % (size + gap) == 0
    ]
    for corner in corners:
        plot = Area(*corner, size, size)
        if all(
            parent.area.holds(t) and t not in taken and world.terrain(t) is Terrain.GRASS
            for t in plot.tiles()
        ):
            return plot
    return None


def _free_tile(world: World, name: str, place: Location) -> Tile:
    """Returns an open tile near the middle of the place, preferring one that nobody else is on."""
    solid = {thing.tile for thing in world.things if thing.solid}
    crowd = {other.tile for other in world.inhabitants.values() if other.name != name}
    tiles = [t for t in place.area.tiles() if t not in solid and not world.terrain(t).is_solid]
    if not tiles:
        raise Refusal(f"there is no room in the {place.name}")
    near = place.area.centre
    return min(tiles, key=lambda t: (t in crowd, distance(t, near), abs(t[1] - near[1])))
