"""Pictures of a world, as chat attachments. Pillow is imported and run in a thread."""

import asyncio
from collections.abc import Sequence

from agents.world.grid import Tile
from agents.world.state import World
from parley.agent import File

# An animation is drawn at full scale up to this many tiles in all its frames, which are in memory
# together.
MAX_FULL_SCALE_TILES = 5000


async def map_of(world: World) -> File:
    def paint() -> File:
        from agents.world import drawing

        return File("map.png", drawing.png(world))

    return await asyncio.to_thread(paint)


async def close_up(world: World, name: str, route: Sequence[Tile]) -> File:
    """An animation of someone's route, or a picture of where they stand."""

    def paint() -> File:
        from agents.world import drawing

        if len(route) > 1:
            view = drawing.around(world, route)
            scale = 2 if view.width * view.height * len(route) <= MAX_FULL_SCALE_TILES else 1
            return File("route.gif", drawing.gif(world, name, route, scale))
        view = drawing.around(world, [world.inhabitant(name).tile], 7)
        return File("farm.png", drawing.png(world, view))

    return await asyncio.to_thread(paint)
