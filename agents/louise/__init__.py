"""A farmer who starts out not knowing what "move" means, and is taught by talk."""

from collections.abc import Sequence

from pydantic import Field

from agents.louise import farm, reports, stages
from agents.louise.conversation import Conversation, Farmer
from agents.louise.farmstead import Books, Farmstead
from agents.louise.labour import Labour
from agents.louise.mind import Mind
from agents.world import World
from parley.agent import Agent, Reply, Request, Venue
from parley.commands import Command, Handover, Invocation, Parameter
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store

EMBEDDER_PATIENCE = 20  # seconds; to find a skill by its words alone is a poor second
NO_WORLD = Reply("My farm is in a server, and a DM has no world. Talk to me there.", "gave_up")


class FarmerOptions(Options):
    stage: int = Field(0, ge=0, le=stages.FLUENT)
    pace: float = Field(10, ge=0.1, le=10_000)  # actions a second
    patience: float = Field(30, ge=0, le=240)  # seconds of work before she replies and goes on


class Louise(Agent):
    example = "Moving means going from one place to another."
    default_time_limit = 300
    requests_per_person = 3  # so that a word can interrupt a task
    options_type = FarmerOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(FarmerOptions)
        if options.stage == stages.FLUENT:
            self.example = "Build a house"
        self._model = model = Model(settings, options.model)
        self._memory = memory = Memory(self.name, settings, store, EMBEDDER_PATIENCE)
        mind = Mind(model, memory, options.persona)
        farmstead = Farmstead(self.name, store)
        labour = Labour(farmstead, mind, options.pace)
        self._farmer = Farmer(entry.kind, farmstead, mind, labour, options.stage, options.patience)

    async def respond(self, request: Request) -> Reply:
        if request.place.server_id is None:
            return NO_WORLD
        with self._farmer.labour.attending(request):
            return await Conversation(self._farmer, request, request.place.server_id).reply()

    def commands(self) -> Sequence[Command]:
        forget = Parameter("forget", "A skill for her to forget", required=False)
        action = Parameter(
            "action", "What to do with them", required=False, choices=("pause", "resume", "cancel")
        )
        number = Parameter("number", "Which task", "integer", required=False)
        return [
            Command("skills", "What the farmers have been taught", self._skills, [forget]),
            Command("tasks", "The farmers' queues and results", self._tasks, [action, number]),
        ]

    async def background(self, venue: Venue) -> None:
        await self._farmer.labour.keep_working(venue)

    async def close(self) -> None:
        await self._model.close()
        await self._memory.close()

    async def _skills(self, invocation: Invocation) -> Reply | Handover:
        def listing(books: Books) -> str:
            stage = books.knowledge.reach(self._farmer.first_stage)
            return reports.of_skills(books.knowledge.skills(), stage)

        if name := invocation.arguments.get("forget"):
            return Handover(f"Forget the skill {name}")
        if (server_id := invocation.place.server_id) is None:
            return NO_WORLD
        return Reply(await self._farmer.farmstead.change(server_id, listing))

    async def _tasks(self, invocation: Invocation) -> Reply | Handover:
        def listing(books: Books) -> str:
            return reports.of_queues(books.tasks.queue(), books.tasks.results())

        action, number = map(invocation.arguments.get, ("action", "number"))
        if number is not None and not 0 < number < 10**9:
            return Reply(f"There is no task {number}.", "gave_up")
        if action:
            return Handover(f"{action} task {number or ''}".strip())
        if (server_id := invocation.place.server_id) is None:
            return NO_WORLD
        return Reply(await self._farmer.farmstead.change(server_id, listing))


def move_in(entry: Entry, world: World) -> None:
    farm.move_in(world, entry.name)


AGENT = Louise
