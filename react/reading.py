"""Reads a model's JSON as a step. It is lenient about form, and strict about who says what."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from parley.agent import Peer
from parley.completions import Completion, without_thinking
from parley.memory.relevance import MOST_SHOWN
from parley.model import json_objects
from parley.model.json_objects import Unreadable
from react.references import link
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript, title

MOST_ACTIONS_AT_ONCE = 8

SPELLINGS = {
    "step": ("step",),
    "kind": ("kind",),
    "thoughts": ("thoughts", "thought", "reasoning"),
    "actions": ("actions", "steps"),
    "agent": ("action", "tool", "agent", "actionname"),
    "input": ("actioninput", "actioninputs", "input", "toolinput", "query"),
    "output": ("actionoutput", "actionoutputs", "output", "tooloutput", "actionresult"),
    "observation": ("observation", "observations"),
    "final_thought": ("finalthought", "finalthoughts"),
    "answer": ("finalanswer", "answer"),
}
FIELDS = {spelling: field for field, spellings in SPELLINGS.items() for spelling in spellings}
NO_AGENT = ("", "none", "null", "na", "finalanswer", "finish")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")

Fields = dict[str, Any]


def read_step(output: str, transcript: Transcript, peers: Sequence[Peer]) -> Step:
    """Takes one action, several, a final answer, or the whole transcript so far.

    A model's comments on actions that were already run are written into the transcript.
    """
    output = without_thinking(output)
    try:
        parts = list(_parts(output))
        if parts:
            return _step(parts, transcript, peers)
    except Unreadable as error:
        return Mistake(str(error))
    if re.match(r"\s*(the final answer is|I don['’]t know)", output, re.I):
        return Finish(output.strip())
    return Mistake("Reply with one JSON object: the next step.")


def read_tool_calls(said: Completion, transcript: Transcript, peers: Sequence[Peer]) -> Step:
    """Native tool calls, which some servers send even when no tools were offered."""
    parts = []
    try:
        for call in said.tool_calls:
            arguments = next((found for _, found in json_objects.objects(call["arguments"])), {})
            fields = _fields(arguments)
            if fields.keys() & {"step", "actions"}:  # a whole step, wrapped in a call
                return read_step(call["arguments"], transcript, peers)
            known = {"agent": call["name"], "thoughts": said.text.strip()}
            is_plain = "input" in fields and fields.keys() <= {"input", "thoughts", "agent"}
            parts.append(known | (fields if is_plain else {"input": arguments or ""}))
        return _step(parts, transcript, peers)
    except Unreadable as error:
        return Mistake(str(error))


def checked(step: Act, transcript: Transcript, peers: Sequence[Peer]) -> Act | Mistake:
    """The step without its repeats, if its calls can be made."""
    known = {peer.name: peer for peer in peers}
    done = {action.gist for action in transcript.actions}
    fresh: dict[tuple[str, str], Action] = {}
    for action in step.actions:
        if action.agent not in known:
            names = [title(peer.name) for peer in peers if not peer.absence]
            present = ", ".join(names[:MOST_SHOWN]) or "none"
            return Mistake(f'There is no agent "{action.agent[:50]}". Agents: {present}.')
        if absence := known[action.agent].absence:
            return Mistake(f"{title(action.agent)} {absence}.")
        if not action.input:
            return Mistake(f"The ActionInput for {title(action.agent)} is empty.")
        if action.gist not in done:
            fresh.setdefault(action.gist, action)
    if not fresh:
        return Mistake("You already made that call. Use what came of it, or try something else.")
    if len(fresh) > MOST_ACTIONS_AT_ONCE:
        return Mistake(f"Take at most {MOST_ACTIONS_AT_ONCE} actions in one step.")
    return replace(step, actions=list(fresh.values()))


def _parts(output: str) -> Iterator[Fields]:
    """The step's objects in order, each nested action before the object that holds it."""
    started = False
    for before, found in json_objects.objects(output):
        if started and re.search(r"\w", before.replace("```json", "")):
            return  # prose between two steps is where a model imagines the result
        fields = _fields(found)
        if isinstance(fields.get("step"), dict):
            fields = _fields(fields["step"])
        if fields.keys() & {"kind", "actions", "agent", "answer"}:
            started = True
            nested = fields.pop("actions", [])
            if isinstance(fields.get("agent"), dict | list):
                nested = fields.pop("agent")
            for item in nested if isinstance(nested, list) else [nested]:
                if isinstance(item, dict):
                    yield {"thoughts": fields.get("thoughts")} | _fields(item)
            yield fields
        elif started:
            return


def _step(parts: list[Fields], transcript: Transcript, peers: Sequence[Peer]) -> Step:
    done = {action.gist: action for action in transcript.actions}
    actions: list[Action] = []
    written: list[Action] = []  # with the repeats, which count when actions are numbered
    misquoted: set[str] = set()
    comment = ""
    for part in parts:
        if _plain(_text(part, "agent")) in NO_AGENT:
            comment = _text(part, "observation") or comment
            continue
        agent = _agent_named(_text(part, "agent"), peers)
        action = Action(_text(part, "thoughts"), agent, _text(part, "input"))
        if not _text(part, "output") or action.gist not in done:
            written.append(action)
        if real := done.get(action.gist):
            real.observation = real.observation or _text(part, "observation")
            misquoted |= numbers_in(_text(part, "output")) - numbers_in(
                real.input + " " + real.output
            )
            continue
        actions.append(action)
        if _text(part, "output"):
            break  # invented, and so is whatever follows it
        if _text(part, "observation"):
            if not transcript.actions:
                break  # there is nothing to observe yet, so this too is invented
            comment = comment or _text(part, "observation")
    if actions and not comment and transcript.actions and not _text(parts[-1], "agent"):
        comment = _text(parts[-1], "observation") or _text(parts[-1], "thoughts")

    last = next((part for part in parts if _answer(part)), {})
    built_on = " ".join(action.input for action in actions) or _answer(last)
    if misquoted & numbers_in(built_on):
        return Mistake("You changed an ActionOutput. Use only what the agent really replied.")
    if actions:
        link(written, transcript.actions, transcript.question)
        return checked(Act(actions, comment, _text(parts[-1], "kind").lower()), transcript, peers)
    if last:
        thought = _text(last, "final_thought") or _text(last, "thoughts")
        return Finish(_answer(last), thought, comment or _text(last, "thoughts"))
    if any(_plain(_text(part, "agent")) not in NO_AGENT for part in parts):
        return checked(Act([]), transcript, peers)
    thought = _text(parts[-1], "thoughts")
    return Finish("", thought, comment or thought, _text(parts[-1], "kind").lower())


def _answer(part: Fields) -> str:
    finishing = _plain(_text(part, "agent")) in ("finalanswer", "finish")
    return _text(part, "answer") or (_text(part, "input") if finishing else "")


def _agent_named(name: str, peers: Sequence[Peer]) -> str:
    """Takes "@WOLFRAM" and "Wolfram Alpha" for wolfram, but not "Wolframite"."""
    words = re.findall(r"[A-Z]?[a-z\d]+|[A-Z\d]+", name)
    names = {_plain(f"{peer.kind} alpha"): peer.name for peer in peers if peer.kind == "wolfram"}
    names |= {_plain(peer.name): peer.name for peer in peers}
    beginnings = (_plain("".join(words[:count])) for count in range(min(len(words), 8), 0, -1))
    return next((names[start] for start in beginnings if start in names), name)


def _fields(found: dict[str, Any]) -> Fields:
    return {
        FIELDS[_plain(key)]: value
        for key, value in found.items()
        if _plain(key) in FIELDS and value is not None
    }


def _text(part: Fields, field: str) -> str:
    value = part.get(field)
    while isinstance(value, dict | list) and len(value) == 1:  # {"query": "6*7"} or ["6*7"]
        [value] = value.values() if isinstance(value, dict) else value
    if not isinstance(value, str):
        value = "" if value in (None, [], {}) else json.dumps(value, ensure_ascii=False)
    return str(value).encode(errors="replace").decode().strip()


def numbers_in(text: str) -> set[str]:
    return {number.replace(",", "") for number in NUMBER.findall(text)}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
