"""Carries out a request with an MCP server's or a function's tools, in one call or several."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import date

from parley.agent import Reply, Request
from parley.completions import Message, Question, strict_object, turn
from parley.errors import CallFailed, LimitReached, ModelError
from parley.figures import unsupported
from parley.memory.relevance import MOST_SHOWN, Relevance
from parley.model import Model
from parley.prompts import load_prompt
from react.fitness import is_for_something_else
from react.proposing import as_proposed, describe, propose
from react.tools import Tool, ToolCall, read_call

PROMPT = load_prompt(__file__, "tool_use.jinja")
MOST_CALLS = 5
LONGEST_CALL = 2000  # tokens
LONGEST_EARLIER = 500  # characters of an earlier answer
RESULT_SHARE = 2  # one result gets this fraction of the model's room

_TEXT = {"type": "string"}
_REASON = _TEXT | {"maxLength": 200}  # or a small model goes on to answer the request itself
NO_TOOL = Tool("none", "No tool does what is asked.", strict_object({"why": _REASON}))
DONE = Tool("done", "The results are all that was asked for. They are shown.", strict_object({}))
ANSWER = Tool(
    "answer_with", "Gives the asked-for part of a result.", strict_object({"text": _TEXT})
)

# Makes a call. It is told whether the request was that very call, written out.
Run = Callable[[ToolCall, bool], Awaitable[Reply]]


async def use_tools(
    model: Model,
    request: Request,
    relevance: Relevance,
    about: str,
    tools: Sequence[Tool],
    run: Run,
) -> Reply:
    """A written-out call needs no model. Raises CallFailed if there is no call to make."""
    if written_out := read_call(request.text, tools):
        return await run(_checked(written_out), True)
    tools = await _likeliest(tools, request.text, relevance, model.room)
    messages = _opening(request, about, tools)

    async def next_call(*endings: Tool) -> ToolCall:
        offered = [*tools, *endings]
        return await propose(
            model, messages, request.budget, offered, _checked, thinks=True, max_tokens=LONGEST_CALL
        )

    call = await next_call(NO_TOOL)
    if call.tool is NO_TOOL:
        raise CallFailed(f"I cannot do that. {call.arguments['why']}".strip())
    # A follow-up, such as "and in Tokyo?", does not say by itself what it is for.
    if not request.history and await is_for_something_else(
        call.tool, request.text, model, request.budget
    ):
        raise CallFailed(
            f"I cannot do that. My nearest tool, {call.tool.name}, is for other things."
        )
    replies: dict[str, Reply] = {}  # by their calls
    while call.tool in tools and str(call) not in replies:
        if len(replies) == MOST_CALLS:
            return _together([*replies.values()], f"I stopped after {MOST_CALLS} calls.")
        try:
            replies[str(call)] = reply = await run(call, False)
            if reply.status != "answered":
                break
            messages += _exchange(call, reply, model.room // RESULT_SHARE)
            call = await next_call(DONE, ANSWER)
        except (CallFailed, LimitReached, ModelError) as failure:
            if not replies:
                raise
            # What has been done is reported, whatever becomes of the next step.
            return _together([*replies.values()], f"I went no further: {failure}")
    if call.tool is ANSWER:
        return _in_own_words(call.arguments["text"], request, replies)
    return _together([*replies.values()])


def _checked(call: ToolCall) -> ToolCall:
    if problem := call.problem():
        raise CallFailed(problem)
    return call


async def _likeliest(
    tools: Sequence[Tool], text: str, relevance: Relevance, room: int
) -> Sequence[Tool]:
    """The tools to show.

    All are shown if they fit, which keeps the prompt the same for each request.
    """
    if len(tools) <= MOST_SHOWN and len(describe(tools)) <= room:
        return tools
    summaries = [f"{tool.name.replace('_', ' ')}: {tool.summary}" for tool in tools]
    best = [tools[index] for index in await relevance.best(text, summaries, MOST_SHOWN)]
    while len(best) > 1 and len(describe(best)) > room:
        best.pop()
    return [tool for tool in tools if tool in best]


def _opening(request: Request, about: str, tools: Sequence[Tool]) -> list[Message]:
    endings = describe([NO_TOOL, DONE, ANSWER])
    system = PROMPT.render(about=about, tools=describe(tools), endings=endings, today=date.today())
    earlier = [
        {"asked": each.question[:LONGEST_EARLIER], "replied": each.answer[:LONGEST_EARLIER]}
        for each in request.history[-2:]
    ]
    lines = [json.dumps({"earlier": earlier}, ensure_ascii=False)] if earlier else []
    return [turn("system", system), Question("\n".join([*lines, request.text]), request.text)]


def _exchange(call: ToolCall, reply: Reply, longest: int) -> list[Message]:
    result = json.dumps({"result": reply.text.partition("\n-# ")[0][:longest]}, ensure_ascii=False)
    return [
        turn("assistant", as_proposed(call.tool.name, call.arguments, thought="")),
        turn("user", f"{result}\nIs any part of the request left to do?"),
    ]


def _together(replies: Sequence[Reply], note: str = "") -> Reply:
    """The tools' own words, with the status and the buttons of the last."""
    text = "\n".join([*(reply.text for reply in replies), *([f"-# {note}"] if note else [])])
    return replace(replies[-1], text=text, files=[f for reply in replies for f in reply.files])


def _in_own_words(answer: str, request: Request, replies: dict[str, Reply]) -> Reply:
    """The model's summary of several results.

    If it invents a figure, the results are shown instead.
    """
    whole = _together([*replies.values()])
    if len(replies) == 1 or not answer.strip() or unsupported(answer, [request.text, whole.text]):
        return whole
    return replace(whole, text="\n".join([answer.strip(), *map(footer, replies)]))


def footer(call: object) -> str:
    """The small line under a result that says which call gave it."""
    shown = str(call).replace("`", "'")[:300]
    return f"-# `{shown}`"
