"""Parses the calls in a model's output. Nothing is repaired, since a call may move goods.

The prompt asks for one JSON object with "calls". That is found as for any agent's orders. Calls in
<tool_call> tags, from a server that has no schemas, are read here.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from parley.model.json_objects import Unreadable, value_at
from parley.text import clean
from react.orders import proposal_in

OPEN, CLOSE = "<tool_call>", "</tool_call>"
LONGEST_OUTPUT = 30_000

_TAG = re.compile(r"<\s*(/?)\s*tool_call\s*>", re.I)
_FILLER = re.compile(r"(?:[\s,;]|```(?:json)?)*")
_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'((?:\\.|[^'\\])*)\'""")
_RECAP = re.compile(r"recap|summar|in short|final (?:answer|output|call|action|tool|list)", re.I)


@dataclass(frozen=True)
class Call:
    name: str  # empty if it could not be read
    arguments: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return json.dumps({"name": self.name, "arguments": self.arguments}, ensure_ascii=False)

    def tagged(self) -> str:
        return f"{OPEN}{self}{CLOSE}"


@dataclass(frozen=True)
class Proposal:
    calls: list[Call]
    reasoning: str = ""  # the text outside the calls
    repeats: int = 0  # calls that were left out as a recap


def read_output(output: str) -> Proposal:
    text = output[:LONGEST_OUTPUT]
    return _read_object(text) or _read_tags(text)


def _read_object(text: str) -> Proposal | None:
    fields = proposal_in(text)
    calls = fields.pop("calls", None) or fields.pop("call", None)
    if not calls:
        return None
    steps = "\n".join(f"{step}: {thought}" for step, thought in fields.items())
    return Proposal(list(map(_call, calls if isinstance(calls, list) else [calls])), clean(steps))


def _read_tags(text: str) -> Proposal:
    calls: list[Call] = []
    openings: dict[int, str] = {}  # the prose before each tag, by the index of its first call
    prose, position = [], 0
    while tag := _TAG.search(text, position):
        prose.append(text[position : tag.start()])
        position = tag.end()
        if not tag[1]:
            found, position = _read_tag(text, position)
            if found:
                openings[len(calls)] = prose[-1]
                calls += found
    kept = _without_recap(calls, openings)
    reasoning = "\n".join(filter(None, map(str.strip, [*prose, text[position:]])))
    return Proposal(kept, reasoning, len(calls) - len(kept))


def _read_tag(text: str, position: int) -> tuple[list[Call], int]:
    """Returns the calls after an opening tag, and the position where they end.

    A tag that is only mentioned in prose has no calls.
    """
    calls: list[Call] = []
    while True:
        filler = _FILLER.match(text, position)
        start = filler.end() if filler else position
        tag = _TAG.search(text, start)
        end = tag.start() if tag else len(text)
        if not text.startswith(("{", "["), start):
            is_garbled = tag and tag[1] and re.search(r"[({]", text[start:end])
            return ([*calls, Call("")], end) if is_garbled else (calls, start)
        try:
            value, position = value_at(text, start)
        except Unreadable:
            requoted = _STRING.sub(_double_quoted, text[start:end])
            if requoted == text[start:end]:
                return [*calls, Call("")], end
            return calls + _read_tag(requoted, 0)[0], end
        calls += map(_call, value if isinstance(value, list) else [value])


def _double_quoted(string: re.Match[str]) -> str:
    """Converts a single-quoted string to JSON, since some models quote as Python does."""
    if string[1] is None:
        return string[0]
    return '"' + re.sub(r'''\\(')|(\\.)|"''', lambda m: m[1] or m[2] or '\\"', string[1]) + '"'


def _call(value: object) -> Call:
    if not isinstance(value, dict) or not isinstance(value.get("name"), str):
        return Call("")
    arguments = value.get("arguments", value.get("parameters")) or {}
    try:
        if isinstance(arguments, str):
            written = arguments.strip()
            arguments, end = value_at(written)
            if end < len(written):
                return Call("")
        call = Call(value["name"], arguments)
        str(call).encode()  # a lone surrogate could be neither stored nor posted
    except (ValueError, RecursionError):
        return Call("")
    return call if isinstance(arguments, dict) else Call("")


def _without_recap(calls: list[Call], openings: dict[int, str]) -> list[Call]:
    """Drops the calls that only repeat earlier ones as a summary.

    A recap begins at an opening tag. It either repeats all the calls so far, or ends the output
    with some of them.
    """
    keys = [json.dumps([call.name, call.arguments], sort_keys=True).lower() for call in calls]
    kept: list[int] = []
    index = 0
    while index < len(calls):
        if kept and index in openings:
            so_far, rest = Counter(keys[k] for k in kept), keys[index:]
            if Counter(rest[: len(kept)]) == so_far:
                index += len(kept)
                continue
            if Counter(rest) <= so_far and (len(rest) > 1 or _RECAP.search(openings[index])):
                break
        kept.append(index)
        index += 1
    return [calls[k] for k in kept]
