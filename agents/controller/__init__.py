"""The controller: an assistant that answers by ReAct, with every other agent as a tool.

- assignment.py gathers what the model is told of one request, and runs `react.loop` on it.
- team.py asks the other agents, and stand_ins.py holds those that can run in this process.
- files.py, history.py and memories.py are the controller's own tools.
- sharing.py lets a moderator turn what was remembered into an answer for everyone.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from agents.controller.assignment import Assignment, tools_of
from agents.controller.channel_models import ChannelModels
from agents.controller.history import HISTORY
from agents.controller.memories import REMEMBER
from agents.controller.sharing import SharingCommands, with_offer_to_share
from agents.controller.stand_ins import StandIns
from agents.controller.team import Team
from agents.not_set_up import peers_not_set_up
from agents.roster import WatchedRoster
from parley.agent import Agent, Peer, Reply, Request, Venue
from parley.commands import Command
from parley.documents.reader import Reader
from parley.memory import Memory
from parley.prompts import load_prompt
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from react.loop import declare_prompts
from react.messages import Brief
from react.tools import MOST_SHOWN, title

ROLE = load_prompt(__file__, "role.jinja")
NEEDS_NO_TOOL = (
    "who invented the telephone, and in what year",
    "largest desert in asia?",
    "hi there, all good?",
    "2 line rhyme pls",
    "pattern that matches 3 capital letters",
    "wie lang ist der Nil?",
    "do you know how old I am?",
    "dutch for 'see you soon'",
    "bash to list the 10 biggest files",
    "google sheets formula that joins two cells",
    "shorter: we regret that we are shut on the 3rd",
)
EMBEDDER_TIMEOUT = 10  # seconds
LOOK_EVERY = 5  # seconds


class Controller(Agent):
    example = "what is 48213 times 977?"
    default_time_limit = 600
    leads = True
    reads_quotes = True
    guards_its_actions = True

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(self.options_type)
        self._persona = options.persona
        self._personas = entry.personas
        self._models = ChannelModels(settings, options.model)
        self._memory = Memory(self.name, settings, store, EMBEDDER_TIMEOUT)
        self._reader = Reader()
        self._directory = store.directory
        roster = WatchedRoster() if self.leads and entry.roster_text else None
        self._not_set_up = partial(peers_not_set_up, roster, settings, store.directory)
        self._warms_up = settings.warm_up and self._models.usual.is_local and self.leads
        self._names_models = bool(settings.profiles or options.model)
        self._stand_ins = StandIns(settings, store)
        self._sharing = SharingCommands(self.name, store)
        if self.leads:  # now, since the model's client fails while a thread imports httpx
            self._stand_ins.allowed()

    async def respond(self, request: Request) -> Reply:
        chosen = await self._models.named(request.model)
        model = chosen or self._models.usual
        await model.prepare()
        is_alone = self.leads and request.place.server_id is None
        stand_ins = await asyncio.to_thread(self._stand_ins.allowed) if is_alone else {}
        peers = await self._peers(request)
        # A second set of tools is a second prompt, which takes the local model minutes to read.
        shown = [peer for peer in peers if not (model.is_local and peer.is_for_moderators)]
        team = Team(self.name, request, shown, stand_ins)
        brief = await self._brief(self._personas.get(request.persona, self._persona))
        request = request if self.leads else replace(request, channel=None)
        reply = await Assignment(request, model, self._memory, team).answer(brief, self._reader)
        reply, notes = with_offer_to_share(reply, request, peers), []
        if request.model and not chosen:
            notes.append("This channel's model is not available, so I used my usual one.")
        if is_alone and all(peer.absence for peer in team.peers):
            notes.append("The other agents work only in a server, so here I answer without them.")
        return replace(reply, receipts=[*reply.receipts, *notes])

    def commands(self) -> Sequence[Command]:
        return [self._memory.command(), *self._sharing.commands()]

    async def background(self, venue: Venue) -> None:
        await self._models.usual.prepare()
        declared = None
        while self._warms_up:  # the prompt lists the other agents, which come and go
            if (brief := await self._usual_brief()) != declared:
                await declare_prompts(self._models.usual, declared := brief)
            await asyncio.sleep(LOOK_EVERY)

    async def close(self) -> None:
        await asyncio.gather(self._models.close(), self._memory.close(), self._stand_ins.close())

    async def _peers(self, request: Request) -> list[Peer]:
        return await request.chat.peers()

    async def _brief(self, persona: str) -> Brief:
        """Agents that are not set up go in the role, which is cached and takes no tool's place."""
        not_set_up = {title(peer.name): peer for peer in await self._not_set_up()}
        role = ROLE.render(
            name=title(self.name), persona=persona, leads=self.leads, not_set_up=not_set_up
        )
        brief = Brief(self.name, role, [], needs_no_tool=NEEDS_NO_TOOL, leads=self.leads)
        return replace(brief, names_models=self._names_models)

    async def _usual_brief(self) -> Brief:
        peers = [
            Peer(bot.name, bot.kind, bot.description, None, "", bot.examples, bot.aliases)
            for bot in await self._directory.listings()
            if bot.name != self.name and bot.offered_in != []
        ]
        tools = tools_of(peers[:MOST_SHOWN], [REMEMBER, HISTORY])
        return replace(await self._brief(self._persona), tools=tools)


AGENT = Controller
