"""The society agent. The instructor and the solver are two bots of this one kind."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from agents.society.config import (
    DEFAULT_ROUNDS,
    MOST_ROUNDS,
    Critic,
    InvalidConfig,
    SessionConfig,
    read_config,
    write_config,
)
from agents.society.instructor import Instructor
from agents.society.message_format import read_solution, write_instruction, write_solution
from agents.society.model_pool import ModelPool, Part
from agents.society.session import DEFAULT_ROLES, new_record
from agents.society.shared_state import SharedState
from parley.agent import Agent, Reply, Request
from parley.commands import Command, Handover, Invocation, Parameter
from parley.errors import giving_up
from parley.profiles import ModelChoice
from parley.roster import Entry, Name, Options
from parley.settings import Settings
from parley.store import Store

SOLUTION_SECONDS = 600
PARAMETERS = (
    Parameter("task", "What the two are to do."),
    Parameter("user_role", "Who instructs.", required=False),
    Parameter("assistant_role", "Who solves.", required=False),
    Parameter("rounds", "The most rounds.", "integer", required=False),
    Parameter("specify", "Make the task concrete first.", "boolean", required=False),
    Parameter("planner", "Make a plan first.", "boolean", required=False),
    Parameter("critic", "Who picks each step.", required=False, choices=("me", "model", "none")),
)


class SocietyOptions(Options):
    side: Literal["instructor", "solver"] | None = None  # by default, as the bot's name suggests
    solver: Name = "solver"
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] = DEFAULT_ROUNDS
    specify: bool = True
    planner: bool = False
    critic: Critic | None = None
    specifier_model: ModelChoice = None
    planner_model: ModelChoice = None
    critic_model: ModelChoice = None


class Society(Agent):
    default_time_limit = 3600
    requests_per_person = 5  # a note to steer a session is a request too
    options_type = SocietyOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self._options = options = entry.read_options(SocietyOptions)
        self._store = store
        self._model_pool = ModelPool(settings)
        helpers = options.specifier_model, options.planner_model, options.critic_model
        for name in (options.model, *filter(None, helpers)):
            self._model_pool.model(name)  # so that a mistake shows at start-up
        self._most_calls = settings.max_calls
        self._solves = options.side == "solver" if options.side else "solver" in entry.name
        if self._solves:
            self.time_limit = options.time_limit or SOLUTION_SECONDS
        else:
            self.example = "work out a plan for a surprise party"

    def commands(self) -> Sequence[Command]:
        about = "Have two agents role-play a task to its end."
        return () if self._solves else [Command("society", about, self._begin, PARAMETERS)]

    async def respond(self, request: Request) -> Reply:
        shared = SharedState(self._store, request)
        if not request.asker.agent and (receipt := await shared.leave_note()):
            return Reply(receipt)
        try:
            return await (self._solve(request, shared) if self._solves else self._instruct(request))
        except InvalidConfig as problem:
            return Reply(str(problem), "gave_up")

    async def close(self) -> None:
        await self._model_pool.close()

    async def _begin(self, invocation: Invocation) -> Reply | Handover:
        text = write_config(**invocation.arguments)
        try:
            self._read(text)
        except InvalidConfig as problem:
            return Reply(str(problem), "gave_up")
        return Handover(text)

    async def _instruct(self, request: Request) -> Reply:
        config, options = self._read(request.text), self._options
        models: dict[Part, ModelChoice] = {
            "user": options.model,
            "specifier": options.specifier_model or options.model,
            "planner": options.planner_model or options.model,
            "critic": options.critic_model or options.model,
        }
        players = self._model_pool.players(models, request.budget, options.persona)
        return await Instructor(request, self._store, options.solver).run(config, players)

    async def _solve(self, request: Request, shared: SharedState) -> Reply:
        options = self._options
        players = self._model_pool.players(
            {"assistant": options.model}, request.budget, options.persona
        )
        if call := await shared.read_call():
            return Reply(write_solution(await players["assistant"].solve(*call, request.chat)))
        # A request that is not from an instructor is treated as a task of one step.
        record = new_record(SessionConfig(request.text, *DEFAULT_ROLES))
        said = await players["assistant"].solve(
            record, write_instruction(request.text), request.chat
        )
        if solution := read_solution(said):
            return Reply(solution)
        return Reply(giving_up("the model gave no solution"), "gave_up")

    def _read(self, text: str) -> SessionConfig:
        defaults = self._options.model_dump(include={"rounds", "specify", "planner", "critic"})
        defaults["rounds"] = min(defaults["rounds"], self._most_calls)
        config = read_config(text, **defaults)
        if config.rounds > self._most_calls:
            raise InvalidConfig(f"A session can have up to {self._most_calls} rounds here.")
        return config
