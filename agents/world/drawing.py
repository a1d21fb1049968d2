"""Draws a world. Importing Pillow and drawing are slow, so do both in a thread."""

import io
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from agents.world import sprites
from agents.world.grid import Area, Terrain, Tile
from agents.world.sprites import SIZE
from agents.world.state import World

NIGHT = "#101840"
MAX_FRAMES = 40
MAX_PIXELS = 8_000_000  # in all the frames together, since Pillow holds them all at once
MAX_NAME_LABELS = 30  # in a bigger crowd they would hide the map
Box = tuple[float, float, float, float]


def draw(
    world: World,
    view: Area | None = None,
    scale: int = 2,
    route: Sequence[Tile] = (),
    moved: Mapping[str, Tile] | None = None,
) -> Image.Image:
    """Draws the map or a part of it, at 16 × `scale` pixels a tile.

    `moved` gives the tiles on which to draw some inhabitants, in place of their real ones.
    """
    view = view or world.area
    tiles = {name: who.tile for name, who in world.inhabitants.items()} | dict(moved or {})
    image = _scenery(world)
    pen = ImageDraw.Draw(image)
    for x, y in route:
        pen.ellipse((x * SIZE + 6, y * SIZE + 6, x * SIZE + 9, y * SIZE + 9), "#fff6c8", "#7a5a20")
    for name, tile in tiles.items():
        is_farmer = name in world.inhabitants and world.inhabitants[name].role == "farmer"
        looks = sprites.pick(name, sprites.CLOTHES), sprites.pick(name, sprites.HAIR)
        _paste(image, sprites.figure(*looks, is_farmer), tile)
    image = _lit_part(image, world, view, scale)
    _annotate(image, world, view, tiles)
    return image


def background(world: World) -> bytes:
    """A PNG of the whole map, with nobody on it and no names."""
    image = _lit_part(_scenery(world), world, world.area, 2)
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def png(
    world: World, view: Area | None = None, scale: int = 2, route: Sequence[Tile] = ()
) -> bytes:
    draw(world, view, scale, route).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def gif(world: World, name: str, route: Sequence[Tile], scale: int = 2) -> bytes:
    """Animates an inhabitant walking a route. The route includes the starting tile."""
    view, last = around(world, route), len(route) - 1
    pixels = view.width * view.height * (SIZE * scale) ** 2
    count = max(2, min(MAX_FRAMES, MAX_PIXELS // pixels))
    stops = sorted({round(last * n / (count - 1)) for n in range(count)})
    palette = draw(world, view, scale, route).quantize(255, Image.Quantize.FASTOCTREE)
    frames = [
        draw(world, view, scale, route[:stop], {name: route[stop]}).quantize(
            palette=palette, dither=Image.Dither.NONE
        )
        for stop in stops
    ]
    times = [140] * (len(frames) - 1) + [1500]
    frames[0].save(file := io.BytesIO(), "GIF", append_images=frames[1:], duration=times, loop=0)
    return file.getvalue()


def around(world: World, tiles: Sequence[Tile], margin: int = 5) -> Area:
    """The part of the map that shows these tiles."""
    xs, ys = zip(*tiles, strict=True)
    left, top = max(0, min(xs) - margin), max(0, min(ys) - margin)
    right = min(world.area.width, max(xs) + margin + 1)
    return Area(left, top, right - left, min(world.area.height, max(ys) + margin + 1) - top)


def _lit_part(image: Image.Image, world: World, view: Area, scale: int) -> Image.Image:
    left, top, width, height = (n * SIZE for n in view)
    image = image.crop((left, top, left + width, top + height))
    if darkness := 0.4 * (1 - world.clock.daylight):
        image = Image.blend(image, Image.new("RGB", image.size, NIGHT), darkness)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def _scenery(world: World) -> Image.Image:
    image, now = _ground(tuple(world.rows)).copy(), world.clock.now
    x, y, width, height = (n * SIZE for n in world.place("farm").area)
    ImageDraw.Draw(image).rectangle((x, y, x + width - 1, y + height - 1), outline="#a9c96e")
    for place in world.places.values():
        if place.is_building:
            roof = sprites.pick(place.name, sprites.CLOTHES)
            _paste(image, sprites.building(roof), (place.area.x, place.area.y))
    for thing in sorted(world.things, key=lambda thing: thing.kind != "farmland"):
        stock, growth = min(4, thing.stock(now)), int(4 * thing.ripeness(now))
        _paste(image, sprites.thing(thing.kind, thing.item, stock, growth), thing.tile)
    return image


@lru_cache(2)
def _ground(rows: tuple[str, ...]) -> Image.Image:
    image = Image.new("RGB", (len(rows[0]) * SIZE, len(rows) * SIZE))
    for y, row in enumerate(rows):
        for x, terrain in enumerate(row):
            _paste(image, sprites.ground(Terrain(terrain), (x * x + 3 * y * y + x * y) % 7), (x, y))
    return image


def _paste(image: Image.Image, sprite: Image.Image, tile: Tile) -> None:
    image.paste(sprite, (tile[0] * SIZE, tile[1] * SIZE), sprite)


def _annotate(image: Image.Image, world: World, view: Area, tiles: Mapping[str, Tile]) -> None:
    pen, size = ImageDraw.Draw(image), image.width // view.width
    taken: list[Box] = []

    def write(text: str, x: float, y: float, height: float, colour: str) -> None:
        """Writes a label centred above the point, or higher if it would cover anything taken."""
        # Pillow's own font has no accents.
        text = unicodedata.normalize("NFKD", text[:24]).encode("ascii", "ignore").decode()
        text, font = " ".join(text.split()), _font(max(10, round(size * height)))
        half = font.getlength(text) / 2 + 2
        x, y = min(max((x - view.x) * size, half), image.width - half), (y - view.y) * size
        line = size * height + 2
        while any(a < x + half and x - half < c and b < y and y - line < d for a, b, c, d in taken):
            y -= line
        taken.append((x - half, y - line, x + half, y))
        pen.text((x, y), text, colour, font, "md", stroke_width=2, stroke_fill=sprites.DARK)

    write(str(world.clock), view.x, view.y + 0.9, 0.55, "white")
    in_view = {name: tile for name, tile in tiles.items() if view.holds(tile)}
    named = in_view if len(in_view) <= MAX_NAME_LABELS else {}
    for x, y in named.values():
        left, top = (x - view.x) * size, (y - view.y) * size
        taken.append((left, top, left + size, top + size))
    for place in world.places.values():
        x, y, width, _ = place.area
        if (place.is_building or not place.parent) and view.holds((x + width // 2, y)):
            write(place.name, x + width / 2, y + 0.1, 0.45 if place.parent else 0.7, "#ffe9a8")
    for name, (x, y) in named.items():
        write(name, x + 0.5, y, 0.5, "white")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
