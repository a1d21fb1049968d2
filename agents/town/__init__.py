"""Towns of believable residents, each defined by a YAML file. docs/town.md describes them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from agents.town.controls import Controls
from agents.town.loading import LARGEST_FILE, catalogue
from agents.town.runner import Runner
from agents.town.visits import Visits
from parley.agent import Agent, Reply, Request, Venue
from parley.commands import Command
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry, Options
from parley.settings import Settings
from parley.store import Store

ORDER = re.compile(
    r"(?:/?town\s+)?(?:(?P<verb>pause|stop|status|resume)(?:\s+the\s+town)?|"
    r"(?P<step>step)(?:\s+(?P<ticks>\d{1,6}))?|"
    r"(?P<start>start)(?:\s+(?:the\s+|a\s+)?(?P<name>\S+?))?(?:\s+for\s+(?P<days>\d{1,6})\s+days?)?)"
    r"[.!?]?",
    re.IGNORECASE,
)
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
        self._model = Model(settings, options.model)
        self._memory = Memory(self.name, settings, store, patience=5)
        made_of = self.name, store, self._model, self._memory
        self._runner = Runner(*made_of, options.seconds_per_tick, self.time_limit)
        self._visits = Visits(*made_of)
        limits = options.most_days, options.most_residents
        self._controls = Controls(self.name, store, options.folder, *limits, self._runner.wake)

    async def respond(self, request: Request) -> Reply:
        text, controls = request.text.strip(), self._controls
        if not request.place.server_id:
            return Reply("A town lives in a server, so ask me there.", "gave_up")
        order = ORDER.fullmatch(text)
        file = next((f for f in request.files if f.name.lower().endswith((".yaml", ".yml"))), None)
        who_where = request.person, request.place, request.journal
        if file:
            if not request.person.is_moderator:
                return Reply("Only a moderator can start a town from a file.", "gave_up")
            if file.size > LARGEST_FILE:
                return Reply(f"That file is larger than {LARGEST_FILE:,} bytes.", "gave_up")
            days = int(order["days"] or 1) if order else 1
            return await controls.start_from(file.name, await file.read(), days, *who_where)
        if not order:
            towns = ", ".join(catalogue(self._options.folder))
            return await self._visits.receive(request) or Reply(HELP.format(towns=towns), "gave_up")
        match (order["verb"] or order["step"] or order["start"]).lower():
            case "start" | "resume":
                name = "" if (order["name"] or "").lower() == "town" else order["name"] or ""
                return await controls.start(name, int(order["days"] or 1), *who_where)
            case "step":
                return await controls.step(int(order["ticks"] or 1), *who_where)
            case "pause":
                return await controls.pause(*who_where)
            case "stop":
                return await controls.stop(*who_where)
        return await controls.status(request.place)

    def commands(self) -> Sequence[Command]:
        return [*self._controls.commands(), *self._visits.commands(), self._memory.command()]

    async def background(self, venue: Venue) -> None:
        await self._runner.run(venue)

    async def close(self) -> None:
        await self._memory.close()
        await self._model.close()


AGENT = TownAgent
