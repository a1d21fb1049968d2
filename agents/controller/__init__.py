"""The controller: an assistant that answers by ReAct, with every other agent as a tool."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agents.controller.briefing import Briefing
from agents.controller.calculating import OwnMaths
from agents.controller.channel_models import ChannelModels
from agents.controller.files import SEARCH, files_for, fitted, new_files, search_words
from agents.controller.messages import system_message
from agents.controller.own_tools import OwnTools
from agents.controller.reading_back import HISTORY
from agents.controller.relaying import planners_replies, sources_cited
from agents.controller.remembering import REMEMBER
from agents.controller.thinker import JsonThinker
from parley.agent import Agent, File, Peer, Reply, Request, Venue
from parley.commands import Command
from parley.completions import turn
from parley.documents.reader import Reader
from parley.errors import ModelError
from parley.memory import Memory
from parley.memory.relevance import MOST_SHOWN, Relevance, shortlist
from parley.model import Model
from parley.passages.attachments import Material, pass_on, read_files
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from react.loop import solve

log = logging.getLogger(__name__)

EMBEDDER_TIMEOUT = 10  # seconds
WARM_UP_DELAY = 15  # seconds in which the team comes online. The prompt lists its agents


class Controller(Agent):
    example = "what is 48213 times 977?"
    default_time_limit = 600
    leads = True
    reads_quotes = True
    guards_its_actions = True
    is_formal = True  # whether "The final answer is" stands before a computed figure

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(self.options_type)
        self._persona = options.persona
        self._personas = entry.personas
        self._models = ChannelModels(settings, options.model)
        self._model = model = self._models.usual
        self._memory = Memory(self.name, settings, store, EMBEDDER_TIMEOUT)
        self._reader = Reader()
        self._own_maths = OwnMaths(settings, store)
        self._directory = store.directory
        self._warms_up = settings.warm_up and model.is_local and self.is_formal
        self._names_models = bool(settings.profiles or options.model)

    async def respond(self, request: Request) -> Reply:
        chosen = await self._models.named(request.model)
        model = chosen or self._model
        briefing = await self._brief(request, model)
        material = briefing.material
        has_subject = material.has_content or any(quote.text for quote in briefing.quoted)
        if not (request.text or has_subject):
            return Reply("\n".join(material.notes()), "gave_up")
        thinker = JsonThinker(model, request, briefing, self.is_formal)
        tools = OwnTools(request, briefing, model, self._memory, self._own_maths)
        passing = partial(files_for, request, briefing.peers)
        outcome = await solve(request, thinker, tools.by_name, self.is_formal, passing)
        files, left_behind = await pass_on(outcome.files)
        notes = tools.notes
        if request.model and not chosen:
            notes.append("This channel's model is not available, so I used my usual one.")
        if request.place.server_id is None and self.is_formal and not briefing.maths:
            notes.append("The other agents work only in a server, so here I answer without them.")
        if thinker.unchecked:
            notes.append(f"No tool returned {', '.join(thinker.unchecked[:5])}, so check it.")
        if assumed := ", ".join(dict.fromkeys(thinker.assumed)):
            notes.append(f"My sum used {assumed}, which neither you nor the documents gave.")
        if thinker.unfinished:
            files = [*files, File("unfinished-answer.md", thinker.unfinished.encode())]
            notes.append("What I had written is attached. It is unfinished.")
        notes += material.notes(outcome.answer) + sources_cited(outcome.transcript, briefing.peers)
        if left_behind:
            notes.append(f"Not attached here, but with my working: {', '.join(left_behind)}")
        tools.drop_what_was_read(outcome.transcript)
        transcript = outcome.transcript.to_json()
        if self._names_models:
            transcript["Models"] = thinker.models
        answer = tools.with_links(outcome.answer)
        planned = planners_replies(outcome.transcript, briefing.peers)
        answer = "\n".join([answer, *(reply for reply in planned if reply not in answer)])
        text = "\n-# ".join([answer, *notes])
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
        await asyncio.gather(self._models.close(), self._memory.close(), self._own_maths.close())

    async def _peers(self, request: Request) -> list[Peer]:
        peers = await request.chat.peers()
        if request.place.server_id is None:
            for index, peer in enumerate(peers):
                if await self._own_maths.can_stand_in_for(peer):
                    peers[index] = replace(peer, absence=None)
        return peers

    async def _brief(self, request: Request, model: Model) -> Briefing:
        peers, room = await self._peers(request), model.room
        relevance = Relevance(self._memory, request)
        shown = await shortlist(relevance, request, peers)
        quoted, long_quotes = fitted(request.quoted, room)
        files = [*long_quotes, *new_files(request), *request.earlier_files]
        can_see, query = model.can_see, search_words(request)
        is_follow_up = len(files) == len(request.earlier_files)
        material = await read_files(
            files, self._reader, can_see, room, query, relevance, is_follow_up
        )
        channel = request.channel if self.is_formal else None
        # What an agent says may be a tool's words, and not a person's.
        offers = {REMEMBER: not request.asker.agent, HISTORY: channel, SEARCH: material.passages}
        names = {peer.name for peer in peers}
        shown += [
            tool for tool, is_offered in offers.items() if is_offered and tool.name not in names
        ]
        peers = [*shown, *(peer for peer in peers if peer not in shown)]
        memories = await self._memory.recall(request, request.text) if request.text else []
        recent = await channel.recent() if channel and not quoted else []
        persona = self._personas.get(request.persona, self._persona)
        return Briefing(self.name, persona, peers, shown, material, memories, room, quoted, recent)

    async def _warm_up(self) -> None:
        """Has the local model read the prompt before anyone waits for that."""
        loading = self._model.complete([turn("user", "")], None, max_tokens=1)
        await asyncio.gather(loading, asyncio.sleep(WARM_UP_DELAY))
        team = [bot for bot in await self._directory.listings() if bot.name != self.name]
        team = [bot for bot in team if bot.online and bot.offered_in != []]
        peers = [Peer(bot.name, bot.kind, bot.description) for bot in team]
        peers = [*peers[:MOST_SHOWN], REMEMBER, HISTORY]
        briefing = Briefing(self.name, self._persona, peers, peers, Material(), [], 0)
        await self._model.complete([system_message(briefing), turn("user", "")], None, max_tokens=1)


AGENT = Controller
