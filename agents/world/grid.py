"""Tiles, areas and path finding. +x is right and +y is down."""

from collections import deque
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

Tile = tuple[int, int]

DIRECTIONS: dict[str, Tile] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


class Terrain(StrEnum):
    GRASS = "."
    ROAD = ":"
    PAVING = "="
    SAND = ","
    WATER = "~"
    CLIFF = "#"

    @property
    def is_solid(self) -> bool:
        return self in (Terrain.WATER, Terrain.CLIFF)


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Tile:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] - self.x < self.width and 0 <= tile[1] - self.y < self.height

    def steps_from(self, tile: Tile) -> int:
        across = max(self.x - tile[0], 0, tile[0] - self.x - self.width + 1)
        return across + max(self.y - tile[1], 0, tile[1] - self.y - self.height + 1)

    def tiles(self) -> Iterator[Tile]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield x, y

    def grown(self, by: int) -> "Area":
        return Area(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


def neighbours(tile: Tile) -> list[Tile]:
    return [(tile[0] + dx, tile[1] + dy) for dx, dy in DIRECTIONS.values()]


def distance(one: Tile, other: Tile) -> int:
    """The number of steps between two tiles, ignoring obstacles."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def shortest_path(
    start: Tile, is_goal: Callable[[Tile], bool], is_open: Callable[[Tile], bool]
) -> list[Tile] | None:
    """Returns the steps to the nearest goal, without the start, or None if none can be reached."""
    came_from = {start: start}
    frontier = deque([start])
    while frontier:
        tile = frontier.popleft()
        if is_goal(tile):
            path = []
            while tile != start:
                path.append(tile)
                tile = came_from[tile]
            return path[::-1]
        for onward in neighbours(tile):
            if onward not in came_from and is_open(onward):
                came_from[onward] = tile
                frontier.append(onward)
    return None
