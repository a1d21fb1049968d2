"""A farmer who starts out not knowing what "move" means, and whom people teach by talking.

Which file to open:

- conversation.py: the path from a message to its reply. Start here.
- text_commands.py: messages that are read without a model.
- classifier.py, model_planner.py, tools.py, typed_steps.py, markers.py: how a model reads the rest.
- consent.py: the click that is needed to sell, give or forget, unless the person wrote it out.
- orders.py: applies the resulting Intent. stages.py says what she understands so far.
- plans.py and skills.py: the plan language, and the check that every plan passes.
- runner.py, batches.py, behaviour_tree.py, work.py: how a task runs and keeps its progress.
- action_handlers.py, travel_and_trade.py, selling.py: what each action of a plan does.
- farm.py and catalogue.py: the rules of farming, and the crops, buildings and tools.
- storage.py, tasks.py, knowledge.py, tables.py: what is stored.
- reports.py: what people are told.
"""

from collections.abc import Sequence

from pydantic import Field

from agents.louise import farm, reports, stages
from agents.louise.conversation import Conversation, Farmer
from agents.louise.model_planner import ModelPlanner
from agents.louise.runner import TaskRunner
from agents.louise.storage import FarmData, FarmStore
from agents.world import World
from parley.agent import Agent, Reply, Request, Venue
from parley.commands import Command, Handover, Invocation, Parameter
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store

EMBEDDER_TIMEOUT = 20  # seconds; worth waiting, since matching skills by words is much worse
NO_WORLD = Reply("My farm is in a server, and a DM has no world. Talk to me there.", "gave_up")


class FarmerOptions(Options):
    stage: int = Field(0, ge=0, le=stages.FLUENT)
    pace: float = Field(10, ge=0.1, le=10_000)  # actions a second
    patience: float = Field(30, ge=0, le=240)  # seconds of work before she replies and goes on


class Louise(Agent):
    example = "Moving means going from one place to another."
    default_time_limit = 300
    requests_per_person = 3  # so that a message such as "stop" can interrupt a task
    options_type = FarmerOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(FarmerOptions)
        if options.stage == stages.FLUENT:
            self.example = "Build a house"
        self._model = model = Model(settings, options.model)
        self._memory = memory = Memory(self.name, settings, store, EMBEDDER_TIMEOUT)
        self._planner = planner = ModelPlanner(model, memory, options.persona)
        farm_store = FarmStore(self.name, store)
        runner = TaskRunner(farm_store, planner, options.pace)
        self._farmer = Farmer(
            entry.kind, farm_store, planner, runner, options.stage, options.patience
        )

    async def respond(self, request: Request) -> Reply:
        if request.place.server_id is None:
            return NO_WORLD
        with self._farmer.runner.claim_tasks(request):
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

    async def declare_prompts(self) -> None:
        await self._planner.declare_prompts(self.name, self._farmer.first_stage)

    async def background(self, venue: Venue) -> None:
        await self._farmer.runner.run_in_background(venue)

    async def close(self) -> None:
        await self._model.close()
        await self._memory.close()

    async def _skills(self, invocation: Invocation) -> Reply | Handover:
        def listing(data: FarmData) -> str:
            stage = data.knowledge.raise_stage(self._farmer.first_stage)
            return reports.of_skills(data.knowledge.skills(), stage)

        if name := invocation.arguments.get("forget"):
            return Handover(f"Forget the skill {name}")
        if (server_id := invocation.place.server_id) is None:
            return NO_WORLD
        return Reply(await self._farmer.farm_store.change(server_id, listing))

    async def _tasks(self, invocation: Invocation) -> Reply | Handover:
        def listing(data: FarmData) -> str:
            return reports.of_queues(data.tasks.queue(), data.tasks.results())

        action, number = map(invocation.arguments.get, ("action", "number"))
        if number is not None and not 0 < number < 10**9:
            return Reply(f"There is no task {number}.", "gave_up")
        if action:
            return Handover(f"{action} task {number or ''}".strip())
        if (server_id := invocation.place.server_id) is None:
            return NO_WORLD
        return Reply(await self._farmer.farm_store.change(server_id, listing))


def move_in(entry: Entry, world: World) -> None:
    farm.move_in(world, entry.name)


AGENT = Louise
