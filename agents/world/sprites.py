"""The art: each sprite is painted on a square of 16 by 16 pixels."""

import zlib
from functools import cache

from PIL import Image, ImageDraw

from agents.world.goods import MONEY
from agents.world.grid import Terrain

SIZE = 16
GROUND = {  # the base colour and the colour of the flecks
    Terrain.GRASS: ("#7cb85c", "#6daa50"),
    Terrain.ROAD: ("#cdb083", "#bc9e70"),
    Terrain.PAVING: ("#c3bfb6", "#aba69c"),
    Terrain.SAND: ("#e6d7a3", "#d8c78d"),
    Terrain.WATER: ("#4f9bd6", "#86c0ea"),
    Terrain.CLIFF: ("#6f6f78", "#585861"),
}
PRODUCE = {
    "apples": "#d9382f",
    "carrots": "#ee8625",
    "pumpkins": "#e2711d",
    "wood": "#8a5a32",
    MONEY: "#f4cf3d",
}
CLOTHES = ("#c8443c", "#3f6fc4", "#8e4fb5", "#e08a2b", "#1f8f86", "#d45c96", "#44506b")
HAIR = ("#3b2a1d", "#191919", "#b5651d", "#d9b85c")
BARK, STRAW, STEEL, DARK = "#6d4526", "#e8c455", "#aab2bd", "#33261c"


def _canvas(colour: str | None = None) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIZE, SIZE), colour or (0, 0, 0, 0))
    return image, ImageDraw.Draw(image)


def pick(name: str, colours: tuple[str, ...]) -> str:
    return colours[zlib.crc32(name.encode()) % len(colours)]


@cache
def ground(terrain: Terrain, variant: int) -> Image.Image:
    colour, fleck = GROUND[terrain]
    image, pen = _canvas(colour)
    if terrain in (Terrain.PAVING, Terrain.CLIFF):
        for line in [(0, 7, 15, 7), (0, 15, 15, 15), (4, 0, 4, 7), (11, 8, 11, 15)]:
            pen.line(line, fleck)
        return image
    for n in range(3):
        x, y = (variant * 5 + n * 7) % 13, (variant * 3 + n * 5) % 14
        pen.line((x, y, x, y + 1) if terrain is Terrain.GRASS else (x, y, x + 2, y), fleck)
    return image


@cache
def thing(kind: str, item: str | None, stock: int, growth: int) -> Image.Image:
    """`growth` goes from 0 to 4. A kind with no art of its own is drawn as a crate."""
    image, pen = _canvas()
    produce = PRODUCE.get(item or "", STRAW)
    match kind:
        case "apple tree":
            pen.rectangle((7, 10, 9, 15), BARK)
            pen.ellipse((1, 0, 15, 12), "#3d8b3d", "#2c6b30")
            for x, y in [(4, 4), (10, 3), (7, 7), (11, 8)][:stock]:
                pen.rectangle((x, y, x + 1, y + 1), produce)
        case "pine" if stock:
            pen.rectangle((7, 12, 8, 15), BARK)
            pen.polygon([(7, 4), (8, 4), (14, 13), (1, 13)], "#1f5f3d")
            pen.polygon([(7, 0), (8, 0), (12, 8), (3, 8)], "#2a7549")
        case "pine":
            pen.rectangle((5, 11, 10, 14), BARK)
            pen.ellipse((5, 9, 10, 12), "#d2a868")
        case "rock":
            pen.polygon([(2, 14), (3, 8), (7, 5), (12, 7), (14, 14)], "#96969e", "#66666e")
        case "farmland":
            pen.rectangle((0, 0, 15, 15), "#8a6238")
            for y in (2, 6, 10, 14):
                pen.line((1, y, 14, y), "#6f4b28")
        case "crop":
            for x in (3, 8, 12):
                top = 12 - 2 * growth
                pen.line((x, 13, x, top), "#8fd45a")
                if stock:
                    pen.rectangle((x - 1, top - 1, x + 1, top + 3), produce)
        case "pile" if item in ("axe", "hoe"):
            pen.line((3, 14, 11, 4), BARK, 2)
            head = (9, 2, 13, 7) if item == "axe" else (9, 3, 14, 5)
            pen.rectangle(head, STEEL, DARK)
        case "pile" if item == "watering can":
            pen.line((10, 11, 14, 6), STEEL, 2)
            pen.ellipse((1, 7, 6, 12), outline=DARK)
            pen.rectangle((4, 7, 10, 14), STEEL, DARK)
        case "pile":
            for x, y in [(3, 10), (8, 10), (5, 7)]:
                pen.ellipse((x, y, x + 4, y + 4), produce, DARK)
        case "well":
            pen.ellipse((2, 7, 13, 15), "#4f9bd6", "#85858d", 2)
            pen.line([(2, 10), (2, 3), (13, 3), (13, 10)], BARK)
            pen.rectangle((1, 1, 14, 3), "#a8463a")
        case "stall":
            pen.rectangle((1, 4, 14, 14), outline=BARK)
            pen.rectangle((1, 10, 14, 14), "#a87844")
            for x in range(0, 16, 2):
                pen.rectangle((x, 1, x + 1, 5), "#f6f1e7" if x % 4 else "#d9382f")
        case "house" | "barn" | "shed":
            pen.rectangle((2, 7, 13, 15), "#ecd9b0" if kind == "house" else "#b0713f", BARK)
            pen.polygon([(0, 7), (7, 0), (8, 0), (15, 7)], "#a8463a")
            pen.rectangle((6, 10, 9, 15), BARK)
        case "fence" | "wall":
            for box in [(0, 7, 15, 8), (0, 11, 15, 12), (3, 4, 4, 15), (11, 4, 12, 15)]:
                pen.rectangle(box, "#a87844")
        case _:
            pen.rectangle((3, 5, 12, 14), "#b98a52", BARK)
            pen.line((3, 5, 12, 14), BARK)
    return image


@cache
def figure(clothes: str, hair: str, has_hat: bool) -> Image.Image:
    image, pen = _canvas()
    pen.rectangle((5, 13, 6, 15), DARK)
    pen.rectangle((9, 13, 10, 15), DARK)
    pen.rectangle((4, 7, 11, 13), clothes, DARK)
    pen.rectangle((5, 2, 10, 7), "#f0c49a")
    pen.rectangle((5, 1, 10, 2), hair)
    pen.point([(6, 4), (9, 4)], DARK)
    if has_hat:
        pen.rectangle((5, 0, 10, 1), STRAW)
        pen.line((2, 2, 13, 2), STRAW)
    return image


@cache
def building(roof: str) -> Image.Image:
    """Paints a building, which is three tiles wide and three high."""
    image = Image.new("RGBA", (3 * SIZE, 3 * SIZE))
    pen = ImageDraw.Draw(image)
    pen.rectangle((3, 20, 44, 46), "#ecd9b0", BARK)
    pen.rectangle((34, 2, 38, 10), "#85858d")
    pen.polygon([(0, 21), (9, 6), (38, 6), (47, 21)], roof, DARK)
    pen.rectangle((20, 32, 27, 46), BARK)
    for x in (8, 33):
        pen.rectangle((x, 28, x + 6, 35), "#a9d6f2", BARK)
    return image
