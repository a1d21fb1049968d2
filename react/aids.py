"""Aids for a small model. They shape what it is asked, and what it then says stands.

- It first chooses, under a schema, between a tool and the answer. Left free, it does sums by heart.
- The tools' examples are earlier turns of that conversation, which it follows best.
- It writes the answer in a second call, with no tools or examples in sight to copy from.
- After a calculation it is asked for its working first. Else it names a result, then finds another.
- After any other call it is asked to report. Else it makes up a final answer, even to a poll.
- It asks each agent once, sums aside. Else it answers the agent's question with an invention.
- After a mistake it has one second try, and is then asked to answer. It would repeat itself.
- It must correct a faulty call, or the request is given up. Asked to answer, it invents the result.
- It sees that call only among the notes. As a turn of its own, it would write the same again.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from parley.agent import SMALL_PRINT
from parley.completions import Message, strict_object, turn
from parley.errors import LimitReached
from parley.model.tokens import shortened
from react import messages
from react.conversation import Conversation
from react.messages import Brief, as_json
from react.steps import ANSWER, Finish, Mistake, Step
from react.tools import Tool, argument_schemas
from react.transcript import Action, Transcript

NO_TOOL = Tool(
    ANSWER,
    "No tool: you write the answer yourself. For facts, writing, translation, code and small talk.",
)
CHOICE = {"Action": ANSWER}
ENDING = f"{ANSWER} takes no ActionInput. Choose it too once the ActionOutput has what you need."
WORKING_FIRST = (
    "A single sum needs no working. For a story of several steps, first reason step by step, in "
    "short plain sentences with no headings or lists, and give the final answer last."
)
REPORT = (
    "This is not a problem to work out. Tell me directly and briefly what you found or did. "
    "If you were asked a question instead, nothing is done yet, so ask me that."
)
NOT_CORRECTED = "my last try failed, and I could not correct it"
CORRECT_IT = "That call failed. Think what its error means, and write a simpler one that works."
MOST_FAULTS = 3
THOUGHTS = {"type": "string", "maxLength": 700}  # it can go round in circles there
INPUT = {"type": "string", "minLength": 1, "maxLength": 1000}


class AidedConversation(Conversation):
    _has_erred = False

    @staticmethod
    def fixed_prompts(brief: Brief) -> list[list[Message]]:
        return [_for_choosing(brief), [turn("system", messages.instructions(brief, [], False))]]

    def _opening(self) -> list[Message]:
        today = turn("user", messages.circumstances(self._brief))
        return [*_for_choosing(self._brief), today, turn("assistant", as_json(CHOICE))]

    async def _think(self, transcript: Transcript) -> Step:
        asked = {a.tool.name for a in transcript.actions if a.output and _is_asked_once(a.tool)}
        tools = [tool for tool in self._tools if tool.name not in asked]
        faults = [action.is_faulty for action in transcript.actions]
        must_call = any(faults[-1:])
        may_call = not self._is_last_turn and sum(faults) < MOST_FAULTS
        if may_call and any(not tool.absence for tool in tools):
            schema = _choice_schema(tools, may_answer=not must_call)
            shown = self._for_correcting(transcript.actions) if must_call else self._messages
            step = await self._ask(shown, transcript, schema=schema)
            is_last_try = (self._has_erred or must_call) and isinstance(step, Mistake)
            self._has_erred |= isinstance(step, Mistake)
            if not (is_last_try or (isinstance(step, Finish) and not step.answer)):
                return step
        if must_call:
            raise LimitReached(NOT_CORRECTED)
        return await self._ask(self._for_writing(transcript.actions), transcript)

    def _with_notes(self, actions: Sequence[Action], advice: str) -> Brief:
        room = self._model.room // max(len(actions), 1)
        results = [_as_notes(action, room) for action in actions]
        brief = replace(self._brief, data=[*self._brief.data, *results])
        if advice:  # it heeds that only between notes and question
            brief = replace(brief, question=f"{advice}\n{brief.question}")
        return brief

    def _for_correcting(self, actions: Sequence[Action]) -> list[Message]:
        return [*self._before_question, messages.question(self._with_notes(actions, CORRECT_IT))]

    def _for_writing(self, actions: Sequence[Action]) -> list[Message]:
        brief = self._with_notes(actions, _advice(actions, self._brief))
        earlier = [
            message
            for asked, answer in self._exchanges
            for message in (turn("user", asked), turn("assistant", answer))
        ]
        system = f"{messages.instructions(brief, [], False)}\n\n{messages.circumstances(brief)}"
        return [turn("system", system), *earlier, messages.question(brief)]

    def _acted(self, actions: Sequence[Action], room: int) -> list[Message]:
        return messages.results(actions, "\n".join(map(_call, actions)), self._ids, room)

    def _answered(self, answer: str) -> Message:
        return turn("assistant", as_json(CHOICE | {"FinalAnswer": answer}))


def _for_choosing(brief: Brief) -> list[Message]:
    """With the absent tools too, since a change here means that all of it is read again."""
    system = messages.instructions(brief, [*brief.tools, NO_TOOL], False, ENDING)
    return [turn("system", system), *_examples(brief)]


def _is_asked_once(tool: Tool) -> bool:
    return tool.is_agent and not tool.calculates


def _advice(actions: Sequence[Action], brief: Brief) -> str:
    if not actions:
        return ""
    if not brief.leads:
        return brief.advice
    return WORKING_FIRST if any(action.tool.calculates for action in actions) else REPORT


def _choice_schema(tools: Sequence[Tool], may_answer: bool) -> dict[str, Any]:
    """The name comes first, so that an answer costs no thoughts."""
    schemas, at_the_root = argument_schemas(tools)
    calls: list[dict[str, Any]] = [
        {"Action": {"const": tool.name}, "Thoughts": THOUGHTS}
        | {"ActionInput": INPUT if tool.takes_text else arguments}
        for tool, arguments in zip(tools, schemas, strict=True)
    ]
    choices = [{"Action": {"const": ANSWER}}, *calls] if may_answer else calls
    return {"anyOf": list(map(strict_object, choices)), **at_the_root}


def _as_notes(action: Action, room: int) -> dict[str, str]:
    """Given a reply as such, it posts that as its own, small print and all."""
    source = action.tool.name if action.tool.takes_text else f"{action.tool.name} {action.input}"
    text = action.failure or shortened(SMALL_PRINT.sub("", action.output).strip(), room)
    return {f"Notes from {source}, not to be copied": text}


def _call(action: Action) -> str:
    return as_json({"Action": action.tool.name} | messages.json_call(action))


def _examples(brief: Brief) -> list[Message]:
    """Of a call and of an answer in turn, since the model leans to whatever it saw last."""
    calls = [
        [each["request"], _call(Action(thought, tool, each.get("input", each["request"])))]
        for tool in brief.tools
        for each in reversed(tool.examples)  # and back below, since one may follow from another
        for thought in [each.get("thought", f"This is for {tool.name}.")]
    ]
    for first in calls[:1]:
        first += [as_json({"ActionOutput": "(what it gave)"}), as_json(CHOICE)]
    answers = [[request, as_json(CHOICE)] for request in brief.needs_no_tool]
    answers[:2] = [[text for answer in answers[:2] for text in answer]]  # these two come last
    pairs = reversed(list(zip_longest(calls, answers, fillvalue=list[str]())))
    texts = [text for call, answer in pairs for text in [*call, *answer]]
    return [turn("assistant" if n % 2 else "user", text) for n, text in enumerate(texts)]
