"""The instructor's side in Discord. It runs the session, and calls the solver for each solution."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from agents.society.config import SessionConfig
from agents.society.document import NOTHING_SOLVED, closing, document, opening
from agents.society.message_format import ends_with_next_request, is_task_done, read_instruction
from agents.society.model_pool import PlayersByPart
from agents.society.record import Ending, Record
from agents.society.session import Session
from agents.society.shared_state import SharedState
from parley.agent import File, Reply, Request, Status
from parley.errors import GIVING_UP, CallFailed
from parley.store import Store
from react.tools import title

T = TypeVar("T")

# Seconds between tries at a solver that is offline, and may only be restarting.
WAITS_AT_START = (1, 2, 4)
WAITS_UNDER_WAY = (1, 2, 4, 8, 15, 30, 30, 30)
# Characters of the result in the closing message. An agent cannot be counted on to open the file.
SHOWN_TO_PEOPLE = 1500
SHOWN_TO_AGENTS = 6000


class Instructor:
    def __init__(self, request: Request, store: Store, solver: str) -> None:
        self._request = request
        self._chat = request.chat
        self._chains = store.chains
        self._shared = SharedState(store, request)
        self._solver = solver

    async def run(self, config: SessionConfig, players: PlayersByPart) -> Reply:
        request = self._request
        await self._retry_while_offline(self._find_solver, WAITS_AT_START)
        spent_before = await request.journal.once("tokens", self._tokens)
        await self._shared.open()
        session = Session(config, players, self, request.budget)
        record = session.record
        await session.open()
        if not record.ending:
            hint = "-# To steer, mention me in this thread. To end it, tell me to stop."
            await self._chat.say(f"{opening(record)}\n{hint}")
        while not record.ending:
            await session.step()
        unread = await self._shared.take_notes(closing=True)
        record.tokens = await self._tokens() - spent_before
        if record.ending == Ending.TASK_DONE:
            await self._chat.say(record.unanswered)
        reply = self._reply(record, unread)
        if request.asker.agent and request.budget.ended:  # the caller is no longer listening
            await self._chat.say(closing(record), reply.files)
        return reply

    async def solve(self, record: Record, message: str) -> str:
        text = await self._shared.post(record, message)
        thought = f"Round {record.next_round} of at most {record.most_rounds}"
        call = partial(self._chat.ask, self._solver, text, thought)
        said = (await self._retry_while_offline(call, WAITS_UNDER_WAY)).text
        if not ends_with_next_request(said):  # the solver's bot sent an error, and not a solution
            why = said.removeprefix(f"{GIVING_UP}: ")[:300]
            raise CallFailed(f"{title(self._solver)} gave no solution: {why}")
        return said

    async def notes(self) -> list[str]:
        return await self._shared.take_notes()

    async def choose(self, options: Sequence[str]) -> int | None:
        steps = [
            "Finish here." if is_task_done(option) else read_instruction(option).text
            for option in options
        ]
        lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
        return await self._chat.choose("\n".join(["Which step comes next?", *lines]), lines)

    async def _find_solver(self) -> None:
        absences = {peer.name: peer.absence for peer in await self._chat.peers()}
        if absence := absences.get(self._solver, "is offline"):
            raise CallFailed(f"A session needs {title(self._solver)}, who {absence}.")

    async def _retry_while_offline(
        self, attempt: Callable[[], Awaitable[T]], waits: Sequence[float]
    ) -> T:
        for seconds in waits:
            try:
                return await attempt()
            except CallFailed as failure:
                if not str(failure).endswith("is offline."):
                    raise
            await self._request.journal.once("wait", partial(asyncio.sleep, seconds))
        return await attempt()

    async def _tokens(self) -> int:
        """Returns the tokens spent by the whole chain, which includes both bots."""
        return (await self._chains.count(self._request.budget.chain.id)).tokens

    def _reply(self, record: Record, unread: list[str]) -> Reply:
        limit = SHOWN_TO_AGENTS if self._request.asker.agent else SHOWN_TO_PEOPLE
        lines = [closing(record), _beginning(record.result, limit) or NOTHING_SOLVED]
        if self._request.files:
            lines.append("-# I read only the text of your message, not its attachments.")
        if unread or (record.ending != Ending.TASK_DONE and record.notes_before(record.next_round)):
            lines.append("-# The last note came too late to be followed.")
        file = File("session.md", document(record).encode())
        return Reply("\n\n".join(lines), _status(record), [file])


def _beginning(result: str, limit: int) -> str:
    if len(result) <= limit:
        return result
    kept = result[:limit].rpartition("\n\n")[0] or result[:limit]
    fence = "\n```" * (kept.count("```") % 2)
    return f"{kept}{fence}\n-# The whole result is in session.md."


def _status(record: Record) -> Status:
    match record.ending:
        case Ending.STOPPED:
            return "stopped"
        case Ending.FAILED:
            return "failed"
        case Ending.TASK_DONE | Ending.ROUND_LIMIT if record.standing:
            return "answered"
    return "gave_up"
