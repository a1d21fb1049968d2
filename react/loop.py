"""ReAct: think, call other agents, read their results, and repeat until there is an answer."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from parley.agent import Attachment, File, Request, Result, Status
from parley.errors import CallFailed, LimitReached, ModelError, giving_up
from react.answers import conclude
from react.references import fill_in
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript

# A tool of the agent's own, which needs no message in the channel. It may raise CallFailed.
OwnTool = Callable[[str], Awaitable[str | Result]]
FilesFor = Callable[[Action], Awaitable[Sequence[File]]]  # what goes with a call to an agent


class Thinker(Protocol):
    """One conversation with a model. How the model is prompted is the thinker's business."""

    async def think(self, transcript: Transcript) -> Step: ...

    def report(self, step: Act | Mistake) -> None:
        """Tells the model what came of its last step."""


@dataclass(frozen=True)
class Outcome:
    status: Status
    answer: str  # as the person gets it
    transcript: Transcript
    files: list[Attachment]  # that came with the results


async def solve(
    request: Request,
    thinker: Thinker,
    own_tools: Mapping[str, OwnTool],
    is_formal: bool = True,
    files_for: FilesFor | None = None,
) -> Outcome:
    """In a formal answer, "The final answer is" stands before a computed figure."""
    transcript = Transcript(request.text)
    files: list[Attachment] = []
    latest: list[Action] = []
    try:
        async with request.journal.batching(), request.budget.watch():
            while True:
                step = await thinker.think(transcript)
                if not isinstance(step, Mistake):
                    for action in latest:
                        action.observation = action.observation or step.observation
                if isinstance(step, Finish):
                    return Outcome(*conclude(transcript, step, is_formal), transcript, files)
                await request.budget.take_step()
                if isinstance(step, Act):
                    latest = step.actions
                    transcript.actions += latest
                    files += await _act(request, latest, own_tools, files_for)
                thinker.report(step)
    except LimitReached as limit:
        transcript.final_answer = giving_up(limit)
        return Outcome("gave_up", transcript.final_answer, transcript, files)
    except ModelError as outage:
        transcript.final_answer = giving_up(outage)
        return Outcome("failed", transcript.final_answer, transcript, files)


async def _act(
    request: Request,
    actions: list[Action],
    own_tools: Mapping[str, OwnTool],
    files_for: FilesFor | None,
) -> list[Attachment]:
    async def call(action: Action) -> list[Attachment]:
        try:
            if action.needs:
                sources = list(action.needs.values())
                await asyncio.gather(*(calls[id(s)] for s in sources if id(s) in calls))
                action.input = fill_in(action.input, action.needs)
            asked = action.agent, action.input, action.thoughts
            if tool := own_tools.get(action.agent):
                output = await tool(action.input)
                result = Result(output) if isinstance(output, str) else output
            elif files_for and (files := await files_for(action)):
                result = await request.chat.ask(*asked, files)
            else:
                result = await request.chat.ask(*asked)
        except CallFailed as failure:
            action.failure = str(failure)
            return []
        action.output = result.text
        return list(result.files)

    calls = {id(action): asyncio.create_task(call(action)) for action in actions}
    try:
        return [file for files in await asyncio.gather(*calls.values()) for file in files]
    finally:
        for unfinished in calls.values():
            unfinished.cancel()
