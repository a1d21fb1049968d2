"""A model's turn, read as calls, an answer or a mistake.

It is lenient about the form of a call. Whatever is not a call is the answer, word for word.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from parley.completions import Completion, without_thinking
from parley.model.json_objects import Unreadable, objects, unfinished_string
from react.tools import MOST_SHOWN, Tool, ToolCall
from react.transcript import Action, Transcript

MOST_ACTIONS_AT_ONCE = 8

SPELLINGS = {
    "thoughts": ("thoughts", "thought", "reasoning"),
    "actions": ("actions", "steps", "step", "call"),
    "tool": ("action", "tool", "agent", "actionname", "name"),
    "input": ("actioninput", "actioninputs", "input", "toolinput", "query", "arguments"),
    "output": ("actionoutput", "actionoutputs", "output", "tooloutput", "actionresult"),
    "observation": ("observation", "observations"),
    "final_thought": ("finalthought", "finalthoughts"),
    "answer": ("finalanswer",),
}
FIELDS = {spelling: field for field, spellings in SPELLINGS.items() for spelling in spellings}
ANSWER = "Answer"  # the action with which a model says that it needs no tool
NO_TOOL = ("", "none", "null", "na", "answer", "finalanswer", "finish")
_WRAPPING = r"\s*(?:```(?:json)?|<tool_call>)?\s*\[?\s*"
_OWN_KEY = r"""\{\s*["']?(?:Question|Thoughts?|Actions?|Observation|Final[ _]?\w+)["']?\s*:"""
OPENS_AS_JSON = re.compile(_WRAPPING + r"\{")
OPENS_AS_A_STEP = re.compile(rf"\s*<tool_call>|{_WRAPPING}{_OWN_KEY}", re.IGNORECASE)
STEP_KEY = re.compile(r"""["'](?:Action[ _]?Input|Final[ _]?Answer)["']\s*:""", re.IGNORECASE)

Fields = dict[str, Any]


@dataclass(frozen=True)
class Act:
    """Make these calls, all at once."""

    actions: list[Action]


@dataclass(frozen=True)
class Finish:
    answer: str  # empty if the model has only said that it needs no tool
    thought: str = ""


@dataclass(frozen=True)
class Mistake:
    """Nothing can be done with the model's output. It is told why, and tries again."""

    problem: str


Step = Act | Finish | Mistake


def read_step(said: Completion, transcript: Transcript, tools: Sequence[Tool]) -> Step:
    """Takes native calls, plain text, or JSON: actions, a final answer or the whole transcript.

    The model's comments on actions that were already run are written into the transcript.
    """
    text = without_thinking(said.text).strip()
    try:
        if said.tool_calls:
            parts = [_native_call(call, text, tools) for call in said.tool_calls]
            return _step([part for nested in parts for part in nested], transcript, tools)
        if parts_in_text := _written_step(text, tools, said.had_tools):
            return _step(parts_in_text, transcript, tools)
    except Unreadable as error:
        if said.tool_calls or OPENS_AS_A_STEP.match(text):
            return Mistake(str(error))
    return Finish(text) if text else Mistake("Your reply was empty.")


def answer_so_far(text: str) -> str:
    """Of a reply that has not ended, the part that is for the person."""
    if OPENS_AS_A_STEP.match(text):
        return unfinished_string(text, "FinalAnswer") or ""
    may_become_a_step = len(text) < 30 and text.lstrip().startswith(("{", "`", "<", "["))
    return "" if may_become_a_step else text


def _written_step(text: str, tools: Sequence[Tool], had_tools: bool) -> list[Fields]:
    """Empty for an answer, which may have JSON in it too.

    A step either names a tool and its input, or opens the reply and has a step's own keys. A model
    with native tools has no need to write a call in the middle of its text.
    """
    is_opening = bool(OPENS_AS_JSON.match(text))
    if not is_opening and (had_tools or not STEP_KEY.search(text)):
        return []
    parts = list(_parts(objects(text, _is_strict(tools))))
    names_a_tool = any("input" in part and _tool_in(part, tools) for part in parts)
    has_own_keys = STEP_KEY.search(text) or parts == [{"tool": ANSWER}]
    return parts if names_a_tool or (is_opening and has_own_keys) else []


def _native_call(call: Any, text: str, tools: Sequence[Tool]) -> list[Fields]:
    """Some servers send these even when no tools were offered."""
    found = list(objects(call["arguments"], _is_strict(tools)))
    arguments, known = found[0][1] if found else {}, {"tool": call["name"], "thoughts": text}
    tool, fields = _tool_in(known, tools), _fields(arguments)
    if "actions" in fields and (not tool or tool.takes_text):  # a whole step, sent as a call
        return list(_parts(iter(found))) or [known]
    if tool and tool.takes_text and fields.keys() & {"input", "thoughts"}:
        return [known | fields | {"tool": tool.name}]
    return [known | {"input": arguments}]


def _parts(found: Iterator[tuple[str, Fields]]) -> Iterator[Fields]:
    """The step's objects in order, each nested action before the object that holds it."""
    started = False
    for before, each in found:
        if started and re.search(r"\w", re.sub(r"```json|</?tool_call>", "", before)):
            return  # prose between two steps is where a model imagines the result
        if (fields := _fields(each)).keys() & {"actions", "tool", "answer"}:
            started = True
            nested = fields.pop("tool") if isinstance(fields.get("tool"), dict | list) else []
            nested = fields.pop("actions", nested)
            for item in nested if isinstance(nested, list) else [nested]:
                if isinstance(item, dict):
                    inherited = {"thoughts": fields.get("thoughts")}
                    yield from (inherited | part for part in _parts(iter([("", item)])))
            yield fields
        elif started:
            return


def _step(parts: list[Fields], transcript: Transcript, tools: Sequence[Tool]) -> Step:
    done = {action.gist: action for action in transcript.actions}
    calls = [part for part in parts if not _is_no_tool(part, tools)]
    actions: list[Action] = []
    for part in calls:
        action = _action(part, tools)
        if isinstance(action, Mistake):
            return action
        if real := done.get(action.gist):
            real.observation = real.observation or _text(part, "observation")
            continue
        actions.append(action)
        if _text(part, "output") or (_text(part, "observation") and not done):
            break  # invented, and so is whatever follows it
    last = next((part for part in parts if _answer(part, tools)), parts[-1])
    comment = _text(last, "observation") or _text(last, "thoughts")
    for action in transcript.actions:
        action.observation = action.observation or ("" if action.failure else comment)
    if len(actions) > MOST_ACTIONS_AT_ONCE:
        return Mistake(f"Make at most {MOST_ACTIONS_AT_ONCE} calls at once.")
    if actions:
        return Act(actions)
    if calls and not _answer(last, tools):
        return Mistake("You already made that call. Use what came of it, or try something else.")
    return Finish(_answer(last, tools), _text(last, "final_thought") or _text(last, "thoughts"))


def _action(part: Fields, tools: Sequence[Tool]) -> Action | Mistake:
    if not (tool := _tool_in(part, tools)):
        present = ", ".join([tool.name for tool in tools if not tool.absence][:MOST_SHOWN])
        return Mistake(
            f'There is no tool "{_text(part, "tool")[:50]}". Tools: {present or "none"}.'
        )
    if tool.absence:
        return Mistake(f"{tool.name} {tool.absence}.")
    if tool.takes_text:
        input, problem = _text(part, "input"), f"The input for {tool.name} is empty."
        return Action(_text(part, "thoughts"), tool, input) if input else Mistake(problem)
    arguments: Any = part.get("input") or {}
    if isinstance(arguments, str):  # JSON inside a string
        arguments = next((found for _, found in objects(arguments, strict=True)), arguments)
    if faults := ToolCall(tool, arguments).problem():
        return Mistake(faults)
    return Action(_text(part, "thoughts"), tool, json.dumps(arguments, ensure_ascii=False))


def _tool_in(part: Fields, tools: Sequence[Tool]) -> Tool | None:
    """By its name or an alias, whatever their case and punctuation."""
    name = _text(part, "tool")
    exact = (tool for tool in tools if tool.name == name)
    alike = (tool for tool in tools if _plain(tool.name) == _plain(name))
    aliased = (tool for tool in tools if _plain(name) in map(_plain, tool.aliases))
    return next(exact, None) or next(alike, None) or next(aliased, None)


def _is_no_tool(part: Fields, tools: Sequence[Tool]) -> bool:
    return _plain(_text(part, "tool")) in NO_TOOL and not _tool_in(part, tools)


def _is_strict(tools: Sequence[Tool]) -> bool:
    return not all(tool.takes_text for tool in tools)


def _answer(part: Fields, tools: Sequence[Tool]) -> str:
    return _text(part, "answer") or (_text(part, "input") if _is_no_tool(part, tools) else "")


def _fields(found: Fields) -> Fields:
    named = {FIELDS.get(_plain(key)): value for key, value in found.items() if value is not None}
    return {field: value for field, value in named.items() if field}


def _text(part: Fields, field: str) -> str:
    value = part.get(field)
    while isinstance(value, dict | list) and len(value) == 1:  # {"query": "6*7"} or ["6*7"]
        [value] = value.values() if isinstance(value, dict) else value
    if not isinstance(value, str):
        value = "" if value in (None, [], {}) else json.dumps(value, ensure_ascii=False)
    return str(value).strip()


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
