"""Has a model propose one call to one of some tools, under a schema. Code checks the call."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from parley.budget import Budget
from parley.completions import Message, Question, strict_object, turn
from parley.errors import CallFailed
from parley.model import Model
from react.tools import Tool, ToolCall, closed, read_call

ATTEMPTS = 2
LONGEST_CALL = 500  # tokens
LONGEST_DESCRIPTION = 600  # characters
LONGEST_THOUGHT = 300  # characters. A small model can go round in circles there
LOCAL_REFERENCE = re.compile(r'"\$ref": "#/(?:\$defs|definitions)/')

T = TypeVar("T")


async def propose(
    model: Model,
    messages: Sequence[Message],
    budget: Budget | None,
    tools: Sequence[Tool],
    check: Callable[[ToolCall], T],
    *,
    thinks: bool = False,
    max_tokens: int = LONGEST_CALL,
    other_format: Callable[[str], T | None] = lambda _: None,
) -> T:
    """Gives `check` of the proposed call. If that raises CallFailed, the model is told and retries.

    A model that `thinks` writes a thought before its call. `other_format` sees the reply first,
    for an agent that also reads replies that are not calls, and gives None for the rest.
    """
    schema = call_schema(tools, thinks)
    if not any(isinstance(message, Question) for message in messages):
        messages = [*messages[:-1], Question(last := messages[-1]["content"], last)]
    for _ in range(ATTEMPTS):
        said = await model.complete(messages, budget, max_tokens=max_tokens, schema=schema)
        if said.refusal:
            raise CallFailed(f"My model declined. {said.refusal}")
        if said.cut_off:
            raise CallFailed("That needs more than I may write at once.")
        text = next(iter(said.calls_as_json), said.text)
        try:
            other = other_format(text)
            return check(_call_in(text, tools)) if other is None else other
        except CallFailed as failure:
            problem = str(failure)
        messages = [*messages, turn("assistant", text), turn("user", problem)]
    raise CallFailed(f"I could not turn that into a call. {problem}")


def as_proposed(name: str, arguments: Mapping[str, Any], thought: str | None = None) -> str:
    """A call as a model writes it, for an earlier turn of a conversation."""
    call = {"call": {"name": name, "arguments": arguments}}
    return json.dumps(call if thought is None else {"thought": thought} | call, ensure_ascii=False)


def describe(tools: Sequence[Tool]) -> str:
    """The tools in words, for a prompt. A local model is held to the schema, but never reads it."""
    lines = []
    for tool in tools:
        description = " ".join(tool.description.split())[:LONGEST_DESCRIPTION]
        lines.append(f"- {tool.signature}: {description}")
        lines += [f"    {name}: {_explain(each)}" for name, each in tool.parameters.items()]
        if shared := tool.schema.get("$defs") or tool.schema.get("definitions"):
            lines.append(f"    where: {json.dumps(shared, ensure_ascii=False)}")
    return "\n".join(lines)


def call_schema(tools: Sequence[Tool], thinks: bool = False) -> dict[str, Any]:
    calls = []
    definitions: dict[str, Any] = {}
    for number, tool in enumerate(tools):
        # References start at the root, so each tool's definitions move there, under its number.
        text = LOCAL_REFERENCE.sub(f'"$ref": "#/$defs/{number}_', json.dumps(tool.schema))
        arguments = {"type": "object", "properties": {}} | json.loads(text)
        shared = arguments.pop("$defs", {}) | arguments.pop("definitions", {})
        definitions |= {f"{number}_{name}": each for name, each in shared.items()}
        arguments.pop("$schema", None)
        name = {"type": "string", "enum": [tool.name]}
        calls.append(strict_object({"name": name, "arguments": closed(arguments)}))
    thought = {"thought": {"type": "string", "maxLength": LONGEST_THOUGHT}} if thinks else {}
    schema = strict_object(thought | {"call": {"anyOf": calls}})
    return schema | {"$defs": definitions} if definitions else schema


def _explain(parameter: object) -> str:
    if not isinstance(parameter, Mapping):
        return "anything"
    rest = {key: value for key, value in parameter.items() if key not in ("title", "description")}
    if len(options := rest.get("anyOf", ())) == 2 and {"type": "null"} in options:
        rest = dict(next(option for option in options if option != {"type": "null"}))
    if "enum" in rest:
        shape = "one of " + ", ".join(json.dumps(each, ensure_ascii=False) for each in rest["enum"])
    elif rest.get("type") in ("string", "integer", "number", "boolean"):
        shape = rest["type"]
    else:
        shape = json.dumps(rest, ensure_ascii=False)
    return f"{shape}. {str(parameter.get('description', ''))[:LONGEST_DESCRIPTION]}".strip()


def _call_in(text: str, tools: Sequence[Tool]) -> ToolCall:
    """Read strictly, since arguments have types and a call may change things."""
    try:
        fields = json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        fields = {}
    call = fields.get("call", fields)
    if not (call and isinstance(call, dict) and (found := read_call(json.dumps(call), tools))):
        raise CallFailed("That is not one whole JSON object with a call in it.")
    return found
