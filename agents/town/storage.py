"""A server's town in the store. It changes only under the lock of that server's world."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, insert, select, update

from agents.town.lifecycle import create_town, remove_town
from agents.town.loader import parse
from agents.town.responder import shelf_of
from agents.town.scene import Scene
from agents.town.state import Town
from agents.town.tables import towns
from agents.town.workflow import Workflow
from agents.world import Refusal, World, Worlds
from parley.memory import Shelf
from parley.memory.shelf import private_channel_id
from parley.people import Asker, Place
from parley.store import Store
from parley.store.journal import Journal

T = TypeVar("T")

_TOWN = TypeAdapter(Town)


@dataclass(frozen=True)
class SavedTown:
    workflow: Workflow
    town: Town
    stored: str  # the town as it was read
    place: Place
    sponsor: Asker  # who set it running, and whose daily limit pays for it
    until: int  # the tick before which it stops
    posted: int
    file: str

    @property
    def is_running(self) -> bool:
        return self.town.tick < self.until and not self.town.is_over

    def is_open_to(self, place: Place) -> bool:
        return self.town.private_to in (0, private_channel_id(place))


def save_memories(town: Shelf, scene: Scene, connection: Connection) -> None:
    for who, note in scene.memories:
        shelf_of(town, who).add(connection, note)


class TownStore:
    """Stores one server's town. Call the methods that take a connection inside `transact`."""

    def __init__(self, store: Store, agent: str, server_id: int) -> None:
        self.shelf = Shelf(store.backend, server_id, agent)
        self._database = store.database
        self._worlds = Worlds(store)
        self._server_id = server_id
        self._key = asdict(self.shelf)

    async def transact(self, work: Callable[[Connection], T], journal: Journal | None = None) -> T:
        journal = journal or Journal(self._database)
        return await journal.transact("town", work, self._worlds.lock(self._server_id))

    async def load_town(self) -> SavedTown | None:
        return await self.transact(self.read)

    async def world(self) -> World:
        return await self._worlds.snapshot(self._server_id)

    async def mark_posted(self, was: SavedTown, number: int) -> None:
        def mark(connection: Connection) -> None:
            if (now := self.read(connection)) and now.town.seed == was.town.seed:
                self.set(connection, posted=number)

        await self.transact(mark)

    async def halt(self) -> None:
        await self.transact(lambda connection: self.set(connection, until=0))

    async def drop_posts(self) -> None:
        await self.transact(lambda connection: self.set(connection, posted=towns.c.logged))

    def read(self, connection: Connection) -> SavedTown | None:
        query = select(towns).filter_by(**self._key).with_for_update()  # /forget takes no lock
        if not (row := connection.execute(query).first()):
            return None
        workflow, town = parse(row.source, row.file), _TOWN.validate_json(row.state)
        place, sponsor = Place(**row.place), Asker(row.sponsor_id, row.sponsor_name)
        return SavedTown(workflow, town, row.state, place, sponsor, row.until, row.posted, row.file)

    def create_town(
        self, connection: Connection, workflow: Workflow, file: str, place: Place, seed: int
    ) -> None:
        town = self.apply(
            connection, lambda world: create_town(workflow, world, seed, private_channel_id(place))
        )
        row = {"file": file, "source": workflow.source, "place": asdict(place), "posted": 0}
        idle = {"until": 0, "sponsor_id": 0, "sponsor_name": ""}
        connection.execute(insert(towns), self._key | row | idle | _columns(town))

    def remove_town(self, connection: Connection, town: Town) -> None:
        self.apply(connection, lambda world: remove_town(town, world))
        for name in town.residents:
            shelf_of(self.shelf, name).clear(connection)
        connection.execute(delete(towns).filter_by(**self._key))

    def apply(self, connection: Connection, rule: Callable[[World], T]) -> T:
        return self._worlds.apply(connection, self._server_id, rule)

    def set(self, connection: Connection, **columns: object) -> None:
        connection.execute(update(towns).filter_by(**self._key).values(**columns))

    def save(self, connection: Connection, scene: Scene, was: SavedTown) -> None:
        """Saves nothing if the town has changed since it was read: the task is then done again."""
        now = select(towns.c.state).filter_by(**self._key).with_for_update()
        if connection.scalar(now) != was.stored:
            return
        if scene.world_changes:
            self.apply(connection, lambda world: _reapply_changes(scene, world))
        save_memories(self.shelf, scene, connection)
        self.set(connection, **_columns(scene.town))


async def busy_places(store: Store, agent: str) -> list[Place]:
    """Where a town has ticks to run, or something to post."""
    is_busy = (towns.c.tick < towns.c.until) | (towns.c.posted < towns.c.logged)
    query = select(towns.c.place).filter_by(backend=store.backend, agent=agent).where(is_busy)
    return [Place(**row.place) for row in await store.database.rows(query)]


def _columns(town: Town) -> dict[str, Any]:
    columns = {"state": _TOWN.dump_json(town).decode(), "tick": town.tick, "logged": town.logged}
    return columns | ({"until": 0} if town.is_over else {})


def _reapply_changes(scene: Scene, world: World) -> None:
    for change in scene.world_changes:
        with suppress(Refusal):  # the world may have changed during the model call
            change(world)
