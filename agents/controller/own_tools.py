"""One request's tools that need no other bot, and what the person is told of their use."""

import asyncio
from functools import partial

from agents.controller.briefing import Briefing
from agents.controller.calculating import OwnMaths
from agents.controller.files import SEARCH, search
from agents.controller.reading_back import HISTORY, ReadingBack
from agents.controller.remembering import REMEMBER, Remembering
from parley.agent import Peer, Request
from parley.memory import Memory
from parley.memory.relevance import Relevance
from parley.model import Model
from react.loop import OwnTool
from react.transcript import Transcript

NOT_KEPT = "(What was read is not kept.)"


class OwnTools:
    def __init__(
        self, request: Request, briefing: Briefing, model: Model, memory: Memory, maths: OwnMaths
    ) -> None:
        self._remembering = Remembering(memory, request)
        self._reading = ReadingBack(request.channel, request, model) if request.channel else None
        relevance = Relevance(memory, request)
        tools: dict[Peer, OwnTool | None] = {
            REMEMBER: self._remembering,
            HISTORY: self._reading,
            SEARCH: partial(search, briefing.material, relevance, briefing.room * 9 // 10),
        }
        self.by_name = {
            peer.name: tool for peer, tool in tools.items() if tool and peer in briefing.shown
        }
        if request.place.server_id is None and (name := briefing.maths) and maths.has(name):
            self.by_name[name] = partial(maths.answer, name, request, asyncio.Lock())

    @property
    def notes(self) -> list[str]:
        kept = [f"I will remember: {' '.join(fact.split())}" for fact in self._remembering.kept]
        return kept + (self._reading.notes if self._reading else [])

    def with_links(self, answer: str) -> str:
        return self._reading.with_links(answer) if self._reading else answer

    def drop_what_was_read(self, transcript: Transcript) -> None:
        """A transcript is stored, and other people's messages and files must not be."""
        readers = {HISTORY.name, SEARCH.name} & self.by_name.keys()
        for action in transcript.actions:
            if action.agent in readers and action.output:
                action.output = NOT_KEPT
