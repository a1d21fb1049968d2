"""One request to the controller: what its model is told, and what each of its tools does."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.controller.files import READ, SEARCH, fitted, new_files
from agents.controller.history import HISTORY, History
from agents.controller.memories import REMEMBER, remember
from agents.controller.team import Team
from agents.kinds import manifest_of
from parley.agent import Peer, Quote, Reply, Request, Result
from parley.documents.reader import Reader
from parley.memory import Memory
from parley.memory.relevance import Relevance
from parley.model import Model
from parley.model.tokens import shortened
from parley.passages.attachments import Material, read_files
from react.loop import solve
from react.messages import Brief, pointed_at
from react.tools import Tool
from react.transcript import Action

RECENT_SHARE = 20  # of the model's room, for each of the channel's last messages
EXCERPTS = "A few passages of a long file. If you use one, say where it is from"
ABOUT_A_MESSAGE = "Answer or explain that message, in its language. If it makes a claim, check it."


class Assignment:
    def __init__(self, request: Request, model: Model, memory: Memory, team: Team) -> None:
        self._request = request
        self._model = model
        self._memory = memory
        self._team = team
        self._relevance = Relevance(memory, request)
        self._history = request.channel and History(request.channel, request, model)
        self._material = Material()
        self._has_read_others = any(each.agent or each.quoted for each in request.history) or any(
            each.transcript["Actions"] for each in request.history if each.transcript
        )
        # A resumed run must find its own work in the journal in the same order.
        self._in_turn = asyncio.Lock()

    async def answer(self, brief: Brief, reader: Reader) -> Reply:
        """Completes the brief, which so far has the role, and runs the loop."""
        request, model = self._request, self._model
        shown = await self._team.shortlist(self._relevance)
        quoted, long_quotes = fitted(request.quoted, model.room)
        files = [*long_quotes, *new_files(request), *request.earlier_files]
        is_follow_up = len(files) == len(request.earlier_files)
        self._material = material = await read_files(
            files, reader, model.can_see, model.room, request.text, self._relevance, is_follow_up
        )
        if not (request.text or material.has_content or any(quote.text for quote in quoted)):
            return Reply("\n".join(material.notes()), "gave_up")
        # What an agent says may be a tool's words, and not a person's.
        own = [*[REMEMBER] * (not request.asker.agent), *[HISTORY] * bool(self._history)]
        brief = replace(
            brief,
            tools=tools_of(shown, own + [SEARCH, READ] * bool(material.passages)),
            other_tools=[Tool.of(peer) for peer in self._team.peers if peer not in shown],
            question=request.text or (ABOUT_A_MESSAGE if quoted else "See what I attached."),
            data=await self._data(quoted),
            pictures=material.pictures,
        )
        reply = await solve(request, model, brief, self._run)
        cited = self._history.cited_in(reply.text) if self._history else []
        return replace(reply, receipts=[*reply.receipts, *cited, *material.notes()])

    async def _data(self, quoted: Sequence[Quote]) -> list[Mapping[str, object]]:
        request, material, longest = self._request, self._material, self._model.room // RECENT_SHARE
        memories = await self._memory.recall(request, request.text) if request.text else []
        links = {quote.link for quote in quoted}
        recent = [
            f"{each.author}: {shortened(each.text, longest)}"
            for each in (await request.channel.recent() if request.channel else [])
            if each.link not in links
        ]
        self._has_read_others |= bool(recent or quoted or material.has_content)
        return [
            *[{"The person once told you": memories}] * bool(memories),
            *[{"The channel's last messages, as background": recent}] * bool(recent),
            *({"File": name, "Text": text} for name, text in material.whole),
            *({"File": name, "Note": EXCERPTS, "Text": text} for name, text in material.excerpts),
            *map(pointed_at, quoted),
            *({"You cannot see": why} for why in [*material.unread, *request.withheld]),
        ]

    async def _run(self, action: Action, room: int) -> Result:
        request, tool, text = self._request, action.tool, action.input
        is_own = any(tool is each for each in (REMEMBER, HISTORY, SEARCH, READ))
        if not is_own and tool.name.lower() not in self._team.stand_ins:
            return self._noted(await self._team.ask(action))
        async with self._in_turn:
            if tool is REMEMBER:
                return await remember(self._memory, request, text, self._has_read_others)
            if tool is HISTORY and self._history:
                return self._noted(await self._history.read(text, room))
            if tool is SEARCH:
                found = await self._material.search(text, self._relevance, room * 9 // 10)
                return Result("\n".join(f"From {name}:\n{passages}" for name, passages in found))
            if tool is READ:
                question = f"{request.text}\n{text}"
                notes = await self._material.read(question, self._model, request.budget, room)
                return Result(notes)
            return self._noted(await self._team.ask(action))

    def _noted(self, result: Result) -> Result:
        self._has_read_others = True
        return result


def tools_of(peers: Sequence[Peer], own: Sequence[Tool]) -> list[Tool]:
    """Always in the same order, which hits the cache. An agent keeps a name that both have."""
    agents = [
        replace(Tool.of(peer), calculates=manifest_of(peer.kind).calculates)
        for peer in sorted(peers, key=lambda peer: peer.name)
    ]
    taken = {tool.name for tool in agents}
    return [*agents, *(tool for tool in own if tool.name not in taken)]
