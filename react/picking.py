"""Has a model turn a request in words into a call to one tool. Code checks what it writes."""

import json
from collections.abc import Sequence
from datetime import date
from typing import Any

from parley.agent import Request
from parley.completions import Message
from parley.errors import CallFailed
from parley.model import Model
from parley.prompts import load_prompt
from react.relevance import MOST_SHOWN, Relevance
from react.tools import Tool, ToolCall, read_call

PROMPT = load_prompt(__file__, "picking.jinja")
SMALL_PROMPT = load_prompt(__file__, "picking_small.jinja")
ATTEMPTS = 2
MOST_FOR_SMALL = 4
NO_TOOL = "none"


class Picker:
    def __init__(self, model: Model, request: Request, relevance: Relevance, about: str) -> None:
        self._model = model
        self._request = request
        self._relevance = relevance
        self._about = about

    async def call(self, tools: Sequence[Tool]) -> ToolCall:
        """A call that is written out needs no model. Raises CallFailed unless the call is valid."""
        call = read_call(self._request.text, tools)
        if not call:
            tools = await self._likeliest(tools)
            call = await (self._pick_small(tools) if self._model.is_small else self._pick(tools))
        if problem := call.problem():
            raise CallFailed(problem)
        return call

    async def _likeliest(self, tools: Sequence[Tool]) -> Sequence[Tool]:
        most = MOST_FOR_SMALL if self._model.is_small else MOST_SHOWN
        if len(tools) <= most:
            return tools
        texts = [f"{tool.name.replace('_', ' ')}: {tool.summary}" for tool in tools]
        best = await self._relevance.best(self._request.text, texts, most)
        return [tools[index] for index in best]

    async def _pick(self, tools: Sequence[Tool]) -> ToolCall:
        system = PROMPT.render(about=self._about, tools=tools, today=date.today())
        messages = [_turn("system", system)]
        for earlier in self._request.history[-2:]:
            messages += [_turn("user", earlier.question), _turn("assistant", earlier.answer[:1000])]
        messages.append(_turn("user", self._request.text))
        for _ in range(ATTEMPTS):
            said = await self._say(messages)
            fields = _first_object(said)
            if fields.get("tool") == NO_TOOL:
                raise CallFailed(f"I cannot do that. {fields.get('why', '')}".strip())
            problem: str | None = "That is not one whole JSON object."
            try:
                call = read_call(json.dumps(fields), tools) if fields else None
                if call and not (problem := call.problem()):
                    return call
            except CallFailed as failure:
                problem = str(failure)
            messages += [_turn("assistant", said or "{}"), _turn("user", str(problem))]
        raise CallFailed(f"I could not turn that into a call. {problem}")

    async def _pick_small(self, tools: Sequence[Tool]) -> ToolCall:
        """One short choice at a time, each under a grammar."""
        text, tool = self._request.text, tools[0]
        if len(tools) > 1:
            prompt = SMALL_PROMPT.render(text=text, tools=tools, tool=None)
            grammar = "root ::= " + " | ".join(json.dumps(tool.name) for tool in tools)
            said = await self._say([_turn("user", prompt)], grammar=grammar, temperature=0)
            tool = next((tool for tool in tools if tool.name == said.strip()), tool)
        if not tool.parameters:
            return ToolCall(tool, {})
        prompt = SMALL_PROMPT.render(text=text, tool=tool)
        shape = {"type": "json_schema", "json_schema": {"name": "call", "schema": tool.schema}}
        said = await self._say([_turn("user", prompt)], response_format=shape, temperature=0)
        return ToolCall(tool, _first_object(said))

    async def _say(self, messages: list[Message], **extra: Any) -> str:
        budget, longest = self._request.budget, 200 if self._model.is_small else 2000
        completion = await self._model.complete(messages, budget, max_tokens=longest, extra=extra)
        if completion.cut_off:
            raise CallFailed("The arguments for that are too long for me to write.")
        return completion.text


def _turn(role: str, content: str) -> Message:
    return {"role": role, "content": content}


def _first_object(text: str) -> dict[str, Any]:
    """Read strictly, since arguments have types and a call may change things."""
    try:
        fields: dict[str, Any] = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return {}
    return fields
