"""Towns of believable residents, each defined by a YAML file. docs/town.md describes them.

Which file to open:

- simulation.py: what happens in a tick. Start here. scene.py is what one task sees.
- workflow.py, loader.py, validation.py: the YAML format, and how a file is read and checked.
- actions.py: what a step can `do`.
- responder.py, answer_shapes.py, context.py, templates.py: how a step asks the model.
- orders.py, controls.py, interactions.py: what people can ask for in the chat.
- runner.py: runs a server's town in the background. digest.py writes its posts.
- state.py, storage.py, tables.py, lifecycle.py: a town's data, and how it is stored and created.
- cli.py, terminal.py, private_town.py, recording.py: `parley simulate`.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from agents.town.controls import Controls
from agents.town.interactions import Interactions
from agents.town.loader import MAX_FILE_BYTES, catalogue
from agents.town.orders import (
    Event,
    Interview,
    Pause,
    Start,
    Status,
    Step,
    Stop,
    Tell,
    instructions,
    interpret,
    written_out,
)
from agents.town.runner import Runner
from agents.town.scene import match_name
from agents.town.storage import TownStore
from parley.agent import Agent, Reply, Request, Venue
from parley.commands import Command
from parley.completions import turn
from parley.errors import CallFailed
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store
from react.orders import Call

HELP = """\
`/town start` brings a town to life in this channel: {towns}. Then:
- `NAME, what are your plans?` interviews a resident.
- `tell NAME that the bridge is down` gives them news to pass on.
- `event at PLACE: a dog runs in` makes something happen.
- `/town status`, `pause`, `step` and `stop` look after it."""


class TownOptions(Options):
    folder: Path = Path("towns")  # of the owner's own towns
    seconds_per_tick: Annotated[float, Field(ge=0, le=3600)] = 15
    most_days: Annotated[int, Field(ge=1, le=30)] = 3  # for one start
    most_residents: Annotated[int, Field(ge=1)] = 50


class TownAgent(Agent):
    example = "start party"
    default_time_limit = 300
    options_type = TownOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self._options = options = entry.read_options(TownOptions)
        self._store = store
        self._model = Model(settings, options.model)
        self._memory = Memory(self.name, settings, store, patience=5)
        dependencies = self.name, store, self._model, self._memory
        self._runner = Runner(*dependencies, options.seconds_per_tick, self.time_limit)
        self._interactions = Interactions(*dependencies)
        limits = options.most_days, options.most_residents
        self._controls = Controls(self.name, store, options.folder, *limits, self._runner.wake)

    async def respond(self, request: Request) -> Reply:
        """A person needs no receipt, since the text says the same."""
        reply = await self._carry_out(request)
        return reply if request.asker.agent else replace(reply, receipts=())

    async def _carry_out(self, request: Request) -> Reply:
        if not request.place.server_id:
            return Reply("A town lives in a server, so ask me there.", "gave_up")
        file = next((f for f in request.files if f.name.lower().endswith((".yaml", ".yml"))), None)
        if file and not request.person.is_moderator:
            return Reply("Only a moderator can start a town from a file.", "gave_up")
        if file and file.size > MAX_FILE_BYTES:
            return Reply(f"That file is larger than {MAX_FILE_BYTES:,} bytes.", "gave_up")
        towns = list(catalogue(self._options.folder))
        try:
            order = written_out(request.text, towns) or await self._interpret(request, towns)
        except CallFailed as failure:
            return Reply(str(failure), "gave_up")
        controls, who_where = self._controls, (request.person, request.place, request.journal)
        if file:
            days = order.days if isinstance(order, Start) else 1
            return await controls.start_from(file.name, await file.read(), days, *who_where)
        match order:
            case Start(name=name, days=days):
                return await controls.start(match_name(name, towns) or name, days, *who_where)
            case Step(ticks=ticks):
                return await controls.step(ticks, *who_where)
            case Pause():
                return await controls.pause(*who_where)
            case Stop():
                return await controls.stop(request)
            case Status():
                return await controls.status(request.place)
            case Interview() | Tell() | Event():
                return await self._interactions.receive(order, request)
        return Reply(HELP.format(towns=", ".join(towns)), "gave_up")

    async def _interpret(self, request: Request, towns: list[str]) -> Call:
        saved = await TownStore(self._store, self.name, request.place.server_id or 0).load_town()
        town = saved.town if saved and saved.is_open_to(request.place) else None
        return await interpret(request, self._model, towns, town)

    def commands(self) -> Sequence[Command]:
        return [*self._controls.commands(), *self._interactions.commands(), self._memory.command()]

    async def declare_prompts(self) -> None:
        towns = list(await asyncio.to_thread(catalogue, self._options.folder))
        await self._model.declare_fixed(self.name, [[turn("system", instructions(towns))]])

    async def background(self, venue: Venue) -> None:
        await self._runner.run(venue)

    async def close(self) -> None:
        await self._memory.close()
        await self._model.close()


AGENT = TownAgent
