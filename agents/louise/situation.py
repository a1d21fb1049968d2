"""What a farmer knows when she reads a message."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from agents.louise import farm
from agents.louise.skills import Skill
from agents.louise.storage import FarmData
from agents.world import Tile
from agents.world.goods import listed
from agents.world.state import plain_name


@dataclass(frozen=True)
class Outcome:
    goal: str
    plan: str
    failure: str  # empty if it worked

    def __str__(self) -> str:
        result = f"failed: {self.failure}" if self.failure else "worked"
        return f'Earlier, for "{self.goal}", the plan "{self.plan}" {result}.'


@dataclass(frozen=True)
class Situation:
    name: str
    stage: int
    tile: Tile
    place: str
    clock: str
    holdings: str
    field: str
    neighbours: list[str]
    farmers: list[str]  # the neighbours who are farmers
    queue: list[str]
    skills: dict[str, Skill]
    outcomes: list[Outcome]  # the oldest first
    places: tuple[str, ...] = ()


SITUATION = TypeAdapter(Situation)


def read_situation(data: FarmData, name: str) -> Situation:
    world = data.world
    crops, dry = farm.crops(world), len(farm.dry_crops(world))
    ripe = sorted(str(crop.item) for crop in crops if crop.stock(world.clock.now))
    others = [other for other in world.inhabitants.values() if other.name != name]
    return Situation(
        name,
        data.knowledge.stage(),
        world.inhabitant(name).tile,
        world.whereabouts(name),
        f"{world.clock} ({'night' if world.clock.is_night else 'day'})",
        listed(world.ledger.holdings(name)),
        f"{len(ripe)} ripe ({', '.join(dict.fromkeys(ripe)) or 'none'}), {dry} dry, "
        f"{len(crops) - len(ripe) - dry} growing, {len(farm.empty_plots(world))} empty",
        [other.name for other in others],
        [other.name for other in others if other.role == farm.ROLE],
        [task.title for task in data.tasks.queue(name)],
        data.knowledge.skills(),
        [
            Outcome(task.title, task.plan, task.reason if task.state == "failed" else "")
            for task in data.tasks.results()
            if task.state != "cancelled" and not task.place.private_to
        ],
        tuple(dict.fromkeys(plain_name(place.name) for place in world.places.values())),
    )
