"""The world that traders, farmers and town residents share.

Models propose actions, and the world's rules decide what happens. Which file to open:

- state.py, things.py, grid.py, clock.py: the data of a World. generation.py makes a new one.
- rules.py and trade.py: the actions that change a World.
- goods.py and ledger.py: quantities, and who owns what.
- storage.py and tables.py: `Worlds`, which stores one World for each server.
- drawing.py and sprites.py: images of the map. attachments.py makes chat files of them.
- newcomers.py: puts the roster's agents on the map.
"""

from agents.world.clock import Clock
from agents.world.generation import new_world
from agents.world.goods import MONEY, Goods, read_goods
from agents.world.grid import DIRECTIONS, Area, Terrain, Tile
from agents.world.refusal import Refusal
from agents.world.state import Inhabitant, Location, Offer, Party, World
from agents.world.storage import Worlds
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
