"""The other agents, as one request's tools. All that is known of them is what they declare."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.controller.files import new_files
from agents.kinds import manifest_of
from parley.agent import Agent, Attachment, File, Peer, Request, Result
from parley.errors import CallFailed
from parley.memory.relevance import Relevance
from parley.passages.attachments import held, pass_on
from parley.people import Asker
from react.tools import MOST_SHOWN, title
from react.transcript import Action


class Team:
    def __init__(
        self, caller: str, request: Request, peers: Sequence[Peer], stand_ins: Mapping[str, Agent]
    ) -> None:
        self.peers = [replace(p, absence=None) if p.name in stand_ins else p for p in peers]
        self.stand_ins = stand_ins
        self._caller = caller
        self._request = request

    async def shortlist(self, relevance: Relevance) -> list[Peer]:
        """Those to show the model: all of a small team, or those that the question may need."""
        if len(self.peers) <= MOST_SHOWN:
            return self.peers
        request, present = self._request, [peer for peer in self.peers if not peer.absence]
        # A follow-up may say too little to find its agent by.
        last = (request.history and request.history[-1].transcript) or {}
        named = {action["Action"].lower() for action in last.get("Actions", [])}
        named |= set(re.findall(r"[\w-]+", request.text.lower()))
        sure = [peer for peer in present if manifest_of(peer.kind).always_offered]
        sure += [peer for peer in self.peers if peer.name in named]
        ranked = await relevance.best(request.text, list(map(profile, present)), MOST_SHOWN)
        chosen = dict.fromkeys([*sure[: MOST_SHOWN // 2], *(present[index] for index in ranked)])
        return list(chosen)[:MOST_SHOWN]

    async def ask(self, action: Action) -> Result:
        """Each receipt gets the agent's name, and every call leaves at least one."""
        [peer] = (peer for peer in self.peers if title(peer.name) == action.tool.name)
        asked = peer.name, action.input, action.thoughts
        files = await self._files_for(peer, action.input)
        if agent := self.stand_ins.get(peer.name):
            result = await self._run_here(agent, action.input, files)
        elif files:
            result = await self._request.chat.ask(*asked, files)
        else:
            result = await self._request.chat.ask(*asked)
        receipts = [f"{title(peer.name)}: {receipt}" for receipt in result.receipts]
        return replace(result, receipts=receipts or [f"Asked {title(peer.name)}."])

    async def _run_here(self, agent: Agent, text: str, files: Sequence[File]) -> Result:
        caller = Asker(self._request.asker.id, title(self._caller), agent=self._caller)
        alone = replace(self._request, history=(), quoted=(), earlier_files=(), show_draft=None)
        call = replace(alone, text=text, asker=caller, files=list(map(held, files)))
        reply = (await agent.respond(call)).for_a_caller()
        return Result(reply.text, list(map(held, reply.files)), reply.receipts)

    async def _files_for(self, peer: Peer, text: str) -> list[File]:
        """The files that the call names, or else those that came with the request."""
        new = new_files(self._request)
        files = [*new, *self._request.earlier_files]
        wanted = [file for file in files if file.name.casefold() in text.casefold()]
        if manifest_of(peer.kind).gets_all_files:
            return await _all_of(new, self._request.earlier_files, wanted)
        if new and not wanted:
            return [] if manifest_of(peer.kind).only_named_files else (await pass_on(new))[0]
        loaded, left = await pass_on(wanted)
        if left:
            raise CallFailed(f"I could not pass on {', '.join(left)}.")
        return loaded


async def _all_of(
    new: Sequence[Attachment], earlier: Sequence[Attachment], named: Sequence[Attachment]
) -> list[File]:
    """A conversation's files, the named ones first. A file that was sent again goes only once."""
    files = [*new]
    for file in earlier:
        files += [file] * all(file.name != each.name for each in files)
    loaded, left = await pass_on(sorted(files, key=lambda file: file not in named))
    if left and (not loaded or any(file.name in left for file in [*named, *new])):
        raise CallFailed(f"I could not pass on {', '.join(left)}. Ask that agent directly.")
    return loaded


def profile(peer: Peer) -> str:
    """The text by which an agent is found in a large team."""
    requests = [peer.example, *(each["request"] for each in peer.examples)]
    names = " ".join([re.sub("[-_]", " ", peer.name), *peer.aliases])
    return f"{names}: {peer.description} {' '.join(requests)}".strip()
