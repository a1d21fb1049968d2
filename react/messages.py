"""What the model is sent. Each message has a form for JSON steps and one for native tools."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from parley.agent import Quote
from parley.completions import Message, Question, WithNativeForm, turn
from parley.model.tokens import shortened
from parley.prompts import load_prompt
from react.tools import Tool, describe
from react.transcript import Action

PROMPT = load_prompt(__file__, "prompt.jinja")


@dataclass(frozen=True)
class Brief:
    """All that an agent tells its model before the first step."""

    agent: str  # its name
    role: str  # who it is and how it should answer
    tools: Sequence[Tool]  # that it is shown
    question: str = ""
    data: Sequence[Mapping[str, object]] = ()  # that goes with the question, such as files
    pictures: Sequence[str] = ()  # as data URLs
    other_tools: Sequence[Tool] = ()  # that it may call by name
    needs_no_tool: Sequence[str] = ()  # requests, as examples for a small model
    leads: bool = False  # whether it is the agent that people ask first
    advice: str = ""  # to any other agent's small model, on how to answer from its results
    names_models: bool = False  # whether the transcript lists the models that answered

    @property
    def present(self) -> list[Tool]:
        return [tool for tool in self.tools if not tool.absence]


def instructions(brief: Brief, tools: Sequence[Tool], is_native: bool, ending: str = "") -> str:
    return PROMPT.render(
        ending=ending,
        role=brief.role.strip(),
        tools=describe(tools),
        take_text=all(tool.takes_text for tool in tools),
        is_native=is_native,
    ).strip()


def circumstances(brief: Brief) -> str:
    """What changes from day to day. It follows the instructions, so that a cache has those."""
    absent = [f"{tool.name} {tool.absence}." for tool in brief.tools if tool.absence]
    return "\n".join([*absent, f"Today is {date.today():%A %Y-%m-%d}."])


def system_message(brief: Brief, ending: str) -> Message:
    tools = list(map(_with_examples, brief.present))
    in_json, native = (
        turn("system", f"{instructions(brief, tools, is_native)}\n\n{ending}")
        for is_native in (False, True)
    )
    return WithNativeForm(in_json, native)


def native_tools(brief: Brief) -> list[dict[str, Any]]:
    return [
        {"name": _native_name(tool), "description": tool.description, "parameters": tool.schema}
        for tool in map(_with_examples, brief.present)
    ]


def question(brief: Brief) -> Message:
    """Data is quoted as JSON, so that none of it can pose as the question."""
    text = "\n".join([*map(as_json, brief.data), brief.question])
    pictures = [{"type": "image_url", "image_url": {"url": url}} for url in brief.pictures]
    parts = [{"type": "text", "text": text}, *pictures]
    return Question(parts if pictures else text, brief.question)


def pointed_at(quote: Quote) -> dict[str, str]:
    text = " ".join([quote.text, *(f"(file: {each.name})" for each in quote.files)])
    return {"The person points at": f"a message by {quote.author}", "Text": text.strip()}


def results(actions: Sequence[Action], step: str, ids: Iterable[str], room: int) -> list[Message]:
    """The step is written out anew, so that the model never sees an output that it made up."""
    calls, texts, replies = [], [], []
    for action, id in zip(actions, ids, strict=False):
        arguments = action.input
        if action.tool.takes_text:
            arguments = as_json({"thoughts": action.thoughts, "input": action.input})
        function = {"name": _native_name(action.tool), "arguments": arguments}
        calls.append({"id": id, "type": "function", "function": function})
        output = {"ActionOutput": shortened(action.output, room)}
        texts.append(as_json({"Error": action.failure} if action.failure else output))
        replies.append({**turn("tool", texts[-1]), "tool_call_id": id})
    return [
        WithNativeForm(turn("assistant", step), {**turn("assistant", ""), "tool_calls": calls}),
        WithNativeForm(turn("user", "\n".join(texts)), *replies),
    ]


def json_call(action: Action) -> dict[str, object]:
    input = action.input if action.tool.takes_text else json.loads(action.input)
    return {"Thoughts": action.thoughts, "Action": action.tool.name, "ActionInput": input}


def as_json(value: object) -> str:
    """Spaced as models write it, so that a step which is sent again is already in the cache."""
    return json.dumps(value, ensure_ascii=False)


def _with_examples(tool: Tool) -> Tool:
    uses = [
        f"For {as_json(each['request'])}, send {as_json(each.get('input', each['request']))}."
        for each in tool.examples
    ]
    names = [f"Also called {', '.join(tool.aliases)}."] if tool.aliases else []
    return replace(tool, description=" ".join([tool.description, *names, *uses]))


def _native_name(tool: Tool) -> str:
    return re.sub(r"[^a-zA-Z0-9_-]", "_", tool.name)
