"""The controller: answers questions by ReAct, with every other agent as a tool."""

import asyncio
import logging
import re
from collections.abc import Sequence
from datetime import date

from agents.controller.briefing import Briefing
from agents.controller.json_style import JsonThinker
from agents.controller.small_planner import SmallPlanner
from agents.controller.small_style import warm_up
from agents.controller.wording import facts_in
from parley.agent import Agent, Peer, Reply, Request, Venue
from parley.commands import Command
from parley.errors import ModelError
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from react.attachments import pass_on, read_files
from react.figures import unsupported
from react.loop import Outcome, Thinker, solve
from react.relevance import Relevance, shortlist

log = logging.getLogger(__name__)

# Bytes of attached text that a model is shown. It reads them again at every step.
ROOM, SMALL_ROOM = 24_000, 3_000
EMBEDDER_PATIENCE = 10  # seconds
SEEING_MODELS = re.compile(
    r"gpt-(4o|4\.\d|[5-9])|^o[134]\b|claude|gemini|gemma-?[3-9]|llava|pixtral|vision|vl\b", re.I
)


class Controller(Agent):
    example = "what is 48213 times 977?"
    default_time_limit = 600
    leads = True
    is_formal = True  # whether an answer is "The final answer is" and the working

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(self.options_type)
        self._persona = options.persona
        self._model = model = Model(settings, options.model)
        self._memory = Memory(self.name, settings, store, EMBEDDER_PATIENCE)
        self._warm_up = settings.warm_up and model.is_small and self.is_formal
        sees = settings.model_vision
        sees = bool(SEEING_MODELS.search(model.name)) if sees is None else sees
        self._can_see = sees and not model.is_small

    async def respond(self, request: Request) -> Reply:
        briefing = await self._brief(request)
        notes = briefing.material.notes
        if not (request.text or briefing.material.documents or briefing.material.pictures):
            return Reply("\n".join(notes), "gave_up")
        if not request.asker.agent:  # what an agent says may be a tool's words, and not a person's
            for fact in facts_in(request.text):
                await self._memory.remember(request, fact)
        outcome = await solve(request, self._thinker(request, briefing), self.is_formal)
        files, left_behind = await pass_on(outcome.files)
        notes = [*self._caveats(request, briefing, outcome), *notes, *left_behind]
        text = "\n-# ".join([outcome.transcript.final_answer, *notes])
        return Reply(text, outcome.status, files, outcome.transcript.to_json())

    def commands(self) -> Sequence[Command]:
        return [self._memory.command()]

    async def background(self, venue: Venue) -> None:
        await self._model.prepare()
        if self._warm_up:
            try:
                await warm_up(self._model, self._persona)
            except ModelError as error:
                log.info("No warm-up: %s", error)

    async def close(self) -> None:
        await asyncio.gather(self._model.close(), self._memory.close())

    async def _peers(self, request: Request) -> list[Peer]:
        return await request.chat.peers()

    def _thinker(self, request: Request, briefing: Briefing) -> Thinker:
        return (SmallPlanner if self._model.is_small else JsonThinker)(
            self._model, request, briefing
        )

    async def _brief(self, request: Request) -> Briefing:
        relevance, peers = Relevance(self._memory, request), await self._peers(request)
        shown = await shortlist(relevance, request, peers)
        peers = [*shown, *(peer for peer in peers if peer not in shown)]
        room = SMALL_ROOM if self._model.is_small else ROOM
        material = await read_files(request.files, self._can_see, room)
        memories = await self._memory.recall(request, request.text) if request.text else []
        return Briefing(self._persona, peers, shown, material, memories, relevance)

    def _caveats(self, request: Request, briefing: Briefing, outcome: Outcome) -> list[str]:
        caveats = []
        earlier = [text for each in request.history for text in (each.question, each.answer)]
        given, today = [*briefing.texts, *earlier], date.today()
        if re.search(rf"\b({today:%Y|%B|%b})\b", outcome.transcript.final_answer):
            given.append(f"{today.year} {today.month} {today.day}")  # the prompt has the date
        if request.place.server_id is None:
            caveats.append("My tools work only in a server, so here I answer without them.")
        if figures := unsupported(outcome.transcript, given):
            caveats.append(f"No tool returned {', '.join(figures[:5])}, so check it.")
        return caveats


AGENT = Controller
