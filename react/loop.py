"""ReAct: the model calls tools and reads their results, until it gives its answer.

The answer is passed on as the model wrote it. Code only adds receipts for what was really done.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from parley.agent import Attachment, File, Reply, Request, Result, Status
from parley.approval import NotApproved
from parley.errors import GIVING_UP, STOPPED, CallFailed, LimitReached, ModelError, giving_up
from parley.model import Model
from parley.model.tokens import shortened
from parley.passages.attachments import pass_on
from react.aids import AidedConversation
from react.conversation import Conversation
from react.messages import Brief
from react.steps import Act, Finish
from react.transcript import Action, Transcript

# Carries out an action, given the tokens that its result may have. Raises CallFailed.
Run = Callable[[Action, int], Awaitable[Result]]

NOT_KEPT = "(What was read is not kept.)"
LONGEST_FINDING = 300  # tokens


@dataclass
class Work:
    """What has been done for a request so far."""

    transcript: Transcript
    receipts: list[str] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)


async def solve(request: Request, model: Model, brief: Brief, run: Run) -> Reply:
    if not brief.other_tools:  # else the tools that are shown depend on the request
        await declare_prompts(model, brief)
    conversation = await asyncio.to_thread(_conversation_type(model), model, request, brief)
    work = Work(transcript := Transcript(request.text))
    status: Status
    unanswered = ""
    try:
        async with request.journal.batching(), request.budget.watch():
            while not isinstance(step := await conversation.next_step(transcript), Finish):
                await request.budget.take_step()
                if isinstance(step, Act):
                    await _act(step.actions, run, conversation.room_for(step), work)
                conversation.report(step)
    except (LimitReached, ModelError, NotApproved) as cause:
        _drop_what_was_read(transcript)
        transcript.final_answer = _interrupted(cause, transcript.actions)
        status = "failed" if isinstance(cause, ModelError) else "gave_up"
    else:
        _drop_what_was_read(transcript)
        transcript.final_thought, transcript.final_answer = step.thought, step.answer
        status = "gave_up" if step.answer.replace("’", "'").startswith(GIVING_UP) else "answered"
        if status == "gave_up" and not request.asker.agent:  # a caller may yet find one elsewhere
            unanswered = request.text
    reply = await _reply(status, work, conversation, brief)
    return replace(
        reply, takes_votes=bool(unanswered) or status == "answered", unanswered=unanswered
    )


async def declare_prompts(model: Model, brief: Brief) -> None:
    if model.is_local:
        prompts = _conversation_type(model).fixed_prompts(brief)
        await model.declare_fixed(brief.agent, prompts, comes_first=brief.leads)


def _conversation_type(model: Model) -> type[Conversation]:
    return AidedConversation if model.has_aids else Conversation


async def _act(actions: Sequence[Action], run: Run, room: int, work: Work) -> None:
    """All at once. What has ended is kept, even if the rest is interrupted."""
    results = [Result("")] * len(actions)

    async def act(index: int, action: Action) -> None:
        try:
            results[index] = await run(action, room)
            action.output, action.is_faulty = results[index].text, results[index].is_faulty
        except NotApproved:  # a person's "no" is not for the model to get round
            raise
        except CallFailed as failure:
            action.failure = str(failure)
            results[index] = Result("", receipts=[action.failure])

    work.transcript.actions += actions
    calls = [asyncio.create_task(act(*each)) for each in enumerate(actions)]
    try:
        await asyncio.gather(*calls)
    finally:
        for unfinished in calls:
            unfinished.cancel()
        work.receipts += [line for result in results for line in result.receipts]
        work.files += [file for result in results for file in result.files]


def _drop_what_was_read(transcript: Transcript) -> None:
    """A transcript is stored, and other people's messages and files must not be."""
    for action in transcript.actions:
        if action.tool.is_private and action.output:
            action.output = NOT_KEPT


def _interrupted(cause: Exception, actions: Sequence[Action]) -> str:
    """Why there is no answer, and the results that the model would have made it from."""
    why = str(cause) if isinstance(cause, NotApproved) else giving_up(cause)
    found = [
        f"**{action.tool.name}:** {shortened(action.output, LONGEST_FINDING)}"
        for action in actions
        if action.output and not (action.is_faulty or action.tool.is_private)
        if str(cause) != STOPPED
    ]
    return "\n".join([why, "This is what I had found:", *found]) if found else why


async def _reply(status: Status, work: Work, conversation: Conversation, brief: Brief) -> Reply:
    files, left_behind = await pass_on(work.files)
    receipts = [*work.receipts, *conversation.notes]
    if left_behind:
        receipts.append(f"Not attached here, but with my working: {', '.join(left_behind)}")
    if conversation.unfinished:
        files.append(File("unfinished-answer.md", conversation.unfinished.encode()))
        receipts.append("What I had written is attached. It is unfinished.")
    record = work.transcript.to_json()
    record |= {"Models": conversation.models} if brief.names_models else {}
    return Reply(work.transcript.final_answer, status, files, record, receipts=receipts)
