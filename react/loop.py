"""ReAct: think, call other agents, read their results, and repeat until there is an answer."""

import asyncio
import re
from dataclasses import dataclass
from typing import Protocol

from parley.agent import Attachment, Request, Status
from parley.errors import GIVING_UP, CallFailed, LimitReached, ModelError, giving_up
from react.references import fill_in
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript

OPENING = "The final answer is"


class Thinker(Protocol):
    """One conversation with a model. How the model is prompted is the thinker's business."""

    async def think(self, transcript: Transcript) -> Step: ...

    def report(self, step: Act | Mistake) -> None:
        """Tells the model what came of its last step."""


@dataclass(frozen=True)
class Outcome:
    status: Status
    transcript: Transcript
    files: list[Attachment]  # that came with the results


async def solve(request: Request, thinker: Thinker, is_formal: bool = True) -> Outcome:
    """A formal answer that used a tool gets the standard opening."""
    transcript = Transcript(request.text)
    files: list[Attachment] = []
    latest: list[Action] = []
    try:
        async with request.budget.watch():
            while True:
                step = await thinker.think(transcript)
                if not isinstance(step, Mistake):
                    for action in latest:
                        action.observation = action.observation or step.observation
                if isinstance(step, Finish):
                    return Outcome(_conclude(transcript, step, is_formal), transcript, files)
                await request.budget.take_step()
                if isinstance(step, Act):
                    latest = step.actions
                    transcript.actions += latest
                    files += await _act(request, latest)
                thinker.report(step)
    except LimitReached as limit:
        transcript.final_answer = giving_up(limit)
        return Outcome("gave_up", transcript, files)
    except ModelError as outage:
        transcript.final_answer = giving_up(outage)
        return Outcome("failed", transcript, files)


async def _act(request: Request, actions: list[Action]) -> list[Attachment]:
    async def call(action: Action) -> list[Attachment]:
        try:
            if action.needs:
                sources = list(action.needs.values())
                await asyncio.gather(*(calls[id(s)] for s in sources if id(s) in calls))
                action.input = fill_in(action.input, action.needs)
            result = await request.chat.ask(action.agent, action.input, action.thoughts)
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


def _conclude(transcript: Transcript, finish: Finish, is_formal: bool) -> Status:
    """Gives the answer its standard opening. Small talk, which used no tool, needs none."""
    opened = re.match(r"[*_\s]*(the )?final answer( is\b|(?=:))(:?\*\*)?", finish.answer, re.I)
    rest = finish.answer[opened.end() :] if opened else f" {finish.answer}"
    if opened and opened[0].count("**") == 1:
        rest = rest.replace("**", "", 1)
    unsure = re.match(r"[\s:*\"]*(sorry\W+)?I (don['’]?t|do not) know", rest, re.I)
    transcript.final_thought = finish.thought
    if unsure:
        reason = rest[unsure.end() :]
        if not re.search(r"\w", reason) and finish.thought:
            reason = f". {finish.thought}"
        transcript.final_answer = GIVING_UP + reason
        return "gave_up"
    gets_opening = is_formal and (opened or transcript.actions)
    transcript.final_answer = OPENING + rest if gets_opening else finish.answer
    return "answered"
