"""A call that a person or a program wrote out, which needs no model."""

import json
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from parley.errors import CallFailed
from parley.roster import nearest
from react.tools import Tool, ToolCall


def read_call(text: str, tools: Sequence[Tool]) -> ToolCall | None:
    """None if the text is in words. Raises CallFailed if it is a call that cannot be read.

    It takes `name {"a": 1}`, `name a=1`, `name(a=1)`, `{"tool": "name", "arguments": {"a": 1}}`,
    and `{"a": 1}` if that fits only one tool.
    """
    text = re.sub(r"^`+(?:json\n)?|`+$", "", text.strip()).strip()
    if text.startswith("{"):
        return _call_in(_json_object(text), tools)
    if not (parts := re.fullmatch(r"([\w./-]+):?\s*(.*)", text, re.DOTALL)):
        return None
    name, rest = parts.groups()
    rest = rest[1:-1].strip() if rest[:1] + rest[-1:] == "()" else rest
    if rest.startswith("{"):
        return ToolCall(_tool_named(name, tools), _json_object(rest))
    tool = next((tool for tool in tools if tool.name == name), None)
    arguments = _pairs(rest, tool) if tool else None
    return ToolCall(tool, arguments) if tool and arguments is not None else None


def _call_in(fields: dict[str, Any], tools: Sequence[Tool]) -> ToolCall:
    nested = [key for key in ("arguments", "args") if isinstance(fields.get(key), dict)]
    name = fields.get("tool", fields.get("name"))
    if isinstance(name, str) and (nested or any(tool.name == name for tool in tools)):
        beside = {key: value for key, value in fields.items() if value is not name}
        return ToolCall(_tool_named(name, tools), fields[nested[0]] if nested else beside)
    calls = [ToolCall(tool, fields) for tool in tools]
    fitting = calls if len(calls) == 1 else [call for call in calls if not call.problem()]
    if len(fitting) != 1:
        raise CallFailed('Put the name of a tool before its arguments. "tools" lists them.')
    return fitting[0]


def _pairs(text: str, tool: Tool) -> dict[str, Any] | None:
    words = shlex.shlex(text, posix=True)
    words.whitespace, words.whitespace_split, words.commenters = " \n\t", True, ""
    words.escape = ""  # a Windows path has backslashes
    try:
        pairs = [re.fullmatch(r"([\w-]+)=(.*?),?", word, re.DOTALL) for word in words]
    except ValueError:  # an apostrophe
        return None
    arguments = {}
    for pair in pairs:
        if not pair:
            return None
        name, arguments[pair[1]] = pair.groups()
        shape = json.dumps(tool.parameters.get(name))
        if '"string"' not in shape or '"type": "array"' in shape:
            with suppress(ValueError, RecursionError):
                arguments[name] = json.loads(pair[2], parse_constant=str)
    return arguments


def _tool_named(name: str, tools: Sequence[Tool]) -> Tool:
    by_name = {tool.name: tool for tool in tools}
    if name not in by_name:
        raise CallFailed(f'I have no tool "{name[:60]}". {nearest(name[:60], list(by_name))}')
    return by_name[name]


def _json_object(text: str) -> dict[str, Any]:
    """Never repaired: a guess at what was cut off could do harm."""
    try:
        fields: dict[str, Any] = json.loads(text, parse_constant=str)
        json.dumps(fields, ensure_ascii=False).encode()  # half an emoji could not be sent on
    except (ValueError, RecursionError) as error:
        raise CallFailed(f"Those arguments are not valid JSON: {error}.") from None
    return fields
