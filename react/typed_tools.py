"""The loop, for an agent that is a set of tools with typed arguments."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from parley.agent import Reply, Request, Result
from parley.errors import CallFailed
from parley.memory.relevance import Relevance
from parley.model import Model
from parley.model.tokens import estimate_text
from parley.prompts import load_prompt
from react.loop import solve
from react.messages import Brief
from react.tools import MOST_SHOWN, Tool, ToolCall, describe
from react.transcript import Action
from react.written_calls import read_call

ROLE = load_prompt(__file__, "typed_tools.jinja")
LONGEST_SHOWN = 240  # characters of a call, and of its result, in a receipt

# Makes a call. It is told whether the request was that very call, written out.
RunCall = Callable[[ToolCall, bool], Awaitable[Reply]]


async def use_tools(
    agent: str,
    model: Model,
    request: Request,
    relevance: Relevance,
    about: str,
    tools: Sequence[Tool],
    run: RunCall,
) -> Reply:
    """A written-out call needs no model, and gets the tool's own reply. Raises CallFailed."""
    if written_out := read_call(request.text, tools):
        if problem := written_out.problem():
            raise CallFailed(problem)
        return await run(written_out, True)
    replies: list[Reply] = []
    in_turn = asyncio.Lock()  # a resumed run must find its calls in the journal in the same order

    async def act(action: Action, room: int) -> Result:
        async with in_turn:
            reply = await run(call := ToolCall(action.tool, json.loads(action.input)), False)
        replies.append(reply)
        if reply.status != "answered":
            raise CallFailed(reply.text)
        return Result(reply.text, receipts=[f"{shown(call)} gave {shown(reply.text)}"])

    await model.prepare()
    likeliest = await _likeliest(tools, request.text, relevance, model.room)
    others = [tool for tool in tools if tool not in likeliest]
    brief = Brief(agent, ROLE.render(about=about), likeliest, request.text, other_tools=others)
    answer = await solve(request, model, brief, act)
    receipts = [*answer.receipts, *(line for reply in replies for line in reply.receipts)]
    return replace(
        answer,
        files=[*answer.files, *(file for reply in replies for file in reply.files)],
        buttons=replies[-1].buttons if replies else (),
        receipts=receipts or ["I used no tool."] * (answer.status == "answered"),
    )


def shown(value: object) -> str:
    """On one line and as code, so that it can pose as nothing else."""
    text = " ".join(str(value)[: 2 * LONGEST_SHOWN].replace("`", "'").split())
    return f"`{text[:LONGEST_SHOWN]}`" + " and more" * (len(text) > LONGEST_SHOWN)


async def _likeliest(
    tools: Sequence[Tool], text: str, relevance: Relevance, room: int
) -> Sequence[Tool]:
    """All are shown if they fit, which keeps the prompt the same for each request."""
    if len(tools) <= MOST_SHOWN and estimate_text(describe(tools)) <= room:
        return tools
    summaries = [f"{tool.name.replace('_', ' ')}: {tool.summary}" for tool in tools]
    best = [tools[index] for index in await relevance.best(text, summaries, MOST_SHOWN)]
    while len(best) > 1 and estimate_text(describe(best)) > room:
        best.pop()
    return [tool for tool in tools if tool in best]
