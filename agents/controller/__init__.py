"""The controller: an assistant that answers by ReAct, with every other agent as a tool."""

import asyncio
import logging
from collections.abc import Sequence

from agents.controller.briefing import Briefing
from agents.controller.messages import system_message
from agents.controller.remembering import REMEMBER, Remembering
from agents.controller.thinker import JsonThinker
from parley.agent import Agent, File, Peer, Reply, Request, Venue
from parley.commands import Command
from parley.completions import turn
from parley.errors import ModelError
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from react.attachments import Material, pass_on, read_files
from react.loop import solve
from react.relevance import MOST_SHOWN, Relevance, shortlist

log = logging.getLogger(__name__)

EMBEDDER_TIMEOUT = 10  # seconds
WARM_UP_DELAY = 15  # seconds in which the team comes online. The prompt lists its agents


class Controller(Agent):
    example = "what is 48213 times 977?"
    default_time_limit = 600
    leads = True
    is_formal = True  # whether "The final answer is" stands before a computed figure

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(self.options_type)
        self._persona = options.persona
        self._model = model = Model(settings, options.model)
        self._memory = Memory(self.name, settings, store, EMBEDDER_TIMEOUT)
        self._directory = store.directory
        self._warms_up = settings.warm_up and model.is_local and self.is_formal
        self._names_models = bool(settings.profiles or options.model)

    async def respond(self, request: Request) -> Reply:
        briefing = await self._brief(request)
        material = briefing.material
        if not (request.text or material.documents or material.pictures):
            return Reply("\n".join(material.notes), "gave_up")
        thinker = JsonThinker(self._model, request, briefing, self.is_formal)
        remembering = Remembering(self._memory, request)
        own_tools = {REMEMBER.name: remembering} if briefing.remembers else {}
        outcome = await solve(request, thinker, own_tools, self.is_formal)
        files, left_behind = await pass_on(outcome.files)
        notes = [f"I will remember: {' '.join(fact.split())}" for fact in remembering.kept]
        if request.place.server_id is None and self.is_formal:
            notes.append("The other agents work only in a server, so here I answer without them.")
        if thinker.unchecked:
            notes.append(f"No tool returned {', '.join(thinker.unchecked[:5])}, so check it.")
        if thinker.unfinished:
            files = [*files, File("unfinished-answer.md", thinker.unfinished.encode())]
            notes.append("What I had written is attached. It is unfinished.")
        text = "\n-# ".join([outcome.answer, *notes, *material.notes, *left_behind])
        transcript = outcome.transcript.to_json()
        if self._names_models:
            transcript["Models"] = thinker.models
        return Reply(text, outcome.status, files, transcript)

    def commands(self) -> Sequence[Command]:
        return [self._memory.command()]

    async def background(self, venue: Venue) -> None:
        await self._model.prepare()
        if self._warms_up:
            try:
                await self._warm_up()
            except ModelError as error:
                log.info("No warm-up: %s", error)

    async def close(self) -> None:
        await asyncio.gather(self._model.close(), self._memory.close())

    async def _peers(self, request: Request) -> list[Peer]:
        return await request.chat.peers()

    async def _brief(self, request: Request) -> Briefing:
        peers = await self._peers(request)
        shown = await shortlist(Relevance(self._memory, request), request, peers)
        # What an agent says may be a tool's words, and not a person's.
        if not request.asker.agent and all(peer.name != REMEMBER.name for peer in peers):
            shown.append(REMEMBER)
        peers = [*shown, *(peer for peer in peers if peer not in shown)]
        earlier_files = next((each.files for each in reversed(request.history) if each.files), ())
        room = self._model.room
        material = await read_files(request.files or earlier_files, self._model.can_see, room)
        memories = await self._memory.recall(request, request.text) if request.text else []
        return Briefing(self.name, self._persona, peers, shown, material, memories, room)

    async def _warm_up(self) -> None:
        """Has the local model read the prompt before anyone waits for that."""
        loading = self._model.complete([turn("user", "")], None, max_tokens=1)
        await asyncio.gather(loading, asyncio.sleep(WARM_UP_DELAY))
        team = [bot for bot in await self._directory.listings() if bot.name != self.name]
        peers = [Peer(bot.name, bot.kind, bot.description) for bot in team if bot.online]
        peers = [*peers[:MOST_SHOWN], REMEMBER]
        briefing = Briefing(self.name, self._persona, peers, peers, Material(), [], 0)
        await self._model.complete([system_message(briefing), turn("user", "")], None, max_tokens=1)


AGENT = Controller
