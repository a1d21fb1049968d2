"""The data and images that the view shows. A short cache limits how often the store is read."""

import asyncio
import io
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from agents.louise import FarmerOptions, farm, stages
from agents.louise.knowledge import Knowledge
from agents.louise.reports import SHOWN_RESULTS
from agents.louise.tables import TABLES as FARM_TABLES
from agents.louise.tasks import Task, Tasks
from agents.roster import load_roster
from agents.trader.context import ROLE as TRADER
from agents.world import World, Worlds, drawing, sprites
from agents.world.goods import quantity
from agents.world.newcomers import move_in_rule
from agents.world.tables import purse
from agents.world.trade import PURSE
from parley.errors import SetupError
from parley.store import Store

CACHE_SECONDS = 0.2  # seconds


class ViewData:
    def __init__(self, store: Store, server_id: int) -> None:
        store.add_tables(FARM_TABLES)
        self._store = store
        self._server_id = server_id
        self._worlds = Worlds(store)
        roster = load_roster()
        self._move_in = move_in_rule(roster)
        self._first_stage = 0
        for entry in [entry for entry in roster if entry.kind == "louise"]:
            with suppress(SetupError):  # her own process reports it
                self._first_stage = max(self._first_stage, entry.read_options(FarmerOptions).stage)
        self._reading, self._painting = asyncio.Lock(), asyncio.Lock()
        self._cached: tuple[World, dict[str, Any]] | None = None
        self._cached_at = 0.0
        self._painted = 0, b""

    async def state(self) -> dict[str, Any]:
        return (await self._snapshot())[1]

    async def holdings(self, person_id: int) -> list[str]:
        """A person who has not traded yet is shown the purse that they will start with."""
        accounts = (await self._snapshot())[0].ledger.accounts
        held = accounts.get(purse(person_id)) or PURSE
        return [quantity(item, amount) for item, amount in sorted(held.items()) if amount]

    async def map(self) -> bytes:
        """Returns the map without inhabitants or names, because the page places those itself."""
        world, state = await self._snapshot()
        async with self._painting:
            if self._painted[0] != state["scenery"]:
                picture = await asyncio.to_thread(drawing.background, world)
                self._painted = state["scenery"], picture
            return self._painted[1]

    async def figure(self, name: str) -> bytes | None:
        if not (who := (await self._snapshot())[0].inhabitants.get(name)):
            return None
        looks = sprites.pick(name, sprites.CLOTHES), sprites.pick(name, sprites.HAIR)
        sprite, file = sprites.figure(*looks, who.role == farm.ROLE), io.BytesIO()
        await asyncio.to_thread(sprite.copy().save, file, "PNG")
        return file.getvalue()

    async def _snapshot(self) -> tuple[World, dict[str, Any]]:
        async with self._reading:
            if not self._cached or time.monotonic() > self._cached_at + CACHE_SECONDS:
                world = await self._worlds.snapshot(self._server_id)
                self._move_in(world)  # only in the snapshot, so nothing is stored
                state = _world_json(world, await self._store.directory.running())
                self._cached = world, state | await self._store.database.read(self._farm_json)
                self._cached_at = time.monotonic()
            return self._cached

    def _farm_json(self, connection: Connection) -> dict[str, Any]:
        where = connection, self._store.backend, self._server_id
        knowledge, tasks = Knowledge(*where), Tasks(*where)
        stage = stages.after(knowledge.stage(), self._first_stage)
        return {
            "stage": f"Stage {stage} of {stages.FLUENT}: {stages.UNDERSTANDING[stage]}",
            "skills": [
                {"name": skill.name, "description": skill.description, "plan": skill.plan}
                for skill in knowledge.skills().values()
            ],
            "tasks": list(map(_task_json, tasks.queue() + tasks.results(SHOWN_RESULTS)[::-1])),
        }


def _world_json(world: World, running: Collection[str]) -> dict[str, Any]:
    now = world.clock.now
    looks = [(t.kind, t.tile, t.item, t.stock(now), int(4 * t.ripeness(now))) for t in world.things]
    return {
        "clock": str(world.clock),
        "night": world.clock.is_night,
        "size": [world.area.width, world.area.height],
        # The page fetches the map again when this checksum changes.
        "scenery": zlib.crc32(repr((looks, list(world.places), str(world.clock))).encode()),
        "places": [
            {"name": place.name, "area": list(place.area), "is_building": place.is_building}
            for place in world.places.values()
            if place.is_building or not place.parent
        ],
        "inhabitants": [
            {
                "name": name,
                "tile": who.tile,
                "is_stopped": who.role in (farm.ROLE, TRADER) and name not in running,
                "place": world.whereabouts(name),
                "activity": who.activity,
                "holdings": [
                    quantity(*held) for held in sorted(world.ledger.holdings(name).items())
                ],
            }
            for name, who in world.inhabitants.items()
        ],
    }


def _task_json(task: Task) -> dict[str, Any]:
    return {
        "number": task.number,
        "farmer": task.farmer,
        "title": task.title,
        "state": task.state,
        "priority": task.priority.name.lower(),
        "reason": task.reason,
    }
