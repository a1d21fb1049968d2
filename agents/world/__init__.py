"""The world that traders, farmers and town residents share. Models propose, and its rules decide.

`rules` and `trade` change a World, `Worlds` keeps one for each server, and `pictures` shows it.
"""

from agents.world.clock import Clock
from agents.world.generation import new_world
from agents.world.goods import MONEY, Goods, read_goods
from agents.world.grid import DIRECTIONS, Area, Terrain, Tile
from agents.world.keeping import Worlds
from agents.world.refusal import Refusal
from agents.world.state import Inhabitant, Location, Offer, Party, World
from agents.world.things import Thing

__all__ = [
    "DIRECTIONS",
    "MONEY",
    "Area",
    "Clock",
    "Goods",
    "Inhabitant",
    "Location",
    "Offer",
    "Party",
    "Refusal",
    "Terrain",
    "Thing",
    "Tile",
    "World",
    "Worlds",
    "new_world",
    "read_goods",
]
