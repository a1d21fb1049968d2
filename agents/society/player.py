"""The model calls of a session, and the parsing of their answers.

Everything but a solution is requested as JSON. A server may ignore the schema, so plain text is
accepted too.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from jinja2 import Template

from agents.society.message_format import DONE, find_label
from agents.society.record import Ending, Record
from parley.agent import Chat, Peer
from parley.budget import Budget
from parley.completions import Completion, Message, strict_object, turn
from parley.errors import CallFailed, ModelError
from parley.model import Model
from parley.model.failures import EmptyReply
from parley.model.json_objects import Unreadable, objects
from parley.prompts import load_prompt
from react.steps import Act, Finish, read_step
from react.tools import Tool
from react.transcript import Transcript

MOST_CALLS = 3  # to other agents, for one solution
MOST_SUBTASKS = 6
SPECIFIED_WORDS = 50
TURN_TOKENS = 800
SOLUTION_TOKENS = 2000
# How many characters of the latest solutions each side reads in full. If every prompt had all of
# them, ten full rounds would not fit in a request's token limit.
USER_HISTORY_LIMIT = 4000
ASSISTANT_HISTORY_LIMIT = 8000
ABRIDGED_LENGTH = 300
LONGEST_OUTPUT = 4000  # characters of another agent's reply
# The solver may not call these kinds of agent, which would hand the work back to the society.
NOT_TOOLS = ("society", "controller")
KINDS = {"answer": None, "promise": Ending.EMPTY_PROMISE, "thanks": Ending.THANKS_LOOP}
FLAG = {"type": "boolean"}
TEXT = {"type": "string"}


class Player:
    """A model that plays one part of a session, such as the user or the critic."""

    def __init__(self, model: Model, budget: Budget, persona: str = "") -> None:
        self._model = model
        self._budget = budget
        self._persona = persona

    async def choose_roles(self, record: Record) -> list[str]:
        """Returns the user's role and the assistant's. A role that was not named is empty."""
        said, found = await self._ask("roles", record, {"user": TEXT, "assistant": TEXT})
        lines = {
            side: re.search(rf"\b{side}:[ *]*(.+)", said, re.I) for side in ("user", "assistant")
        }
        return [_text(found, side) or (line[1] if line else "") for side, line in lines.items()]

    async def specify(self, record: Record) -> str:
        """Returns "" if the model wrote nothing. The session then keeps the task as it is."""
        fields = {"task": TEXT}
        try:
            said, found = await self._ask("specifier", record, fields, words=SPECIFIED_WORDS)
        except EmptyReply:
            return ""
        return _text(found, "task") if found else said

    async def plan(self, record: Record) -> str:
        most = min(record.most_rounds, MOST_SUBTASKS)
        fields = {"subtasks": {"type": "array", "items": TEXT, "maxItems": most}}
        said, found = await self._ask("planner", record, fields, most=most)
        lines = [f"{n}. {step}" for n, step in enumerate(_texts(found, "subtasks")[:most], 1)]
        return "\n".join(lines) if found else said

    async def judge(self, record: Record, options: Sequence[str]) -> int | None:
        """Returns the index of the best option, or None if the model named none."""
        fields = {"best": {"type": "integer", "enum": list(range(1, len(options) + 1))}}
        said, _ = await self._ask("critic", record, fields, options=options)
        number = re.search(rf"\b[1-{len(options)}]\b", said)
        return int(number[0]) - 1 if number else None

    async def instruct(
        self, record: Record, correction: str = "", others: Sequence[str] = ()
    ) -> str:
        """Returns the user's next message.

        When options are being collected for the critic, `others` are those so far, from which this
        one should differ.
        """
        fields: dict[str, Any] = {"instruction": TEXT, "input": TEXT}
        if may_finish := bool(record.standing and not record.to_redo):
            fields = {"task_is_done": FLAG} | fields
        solutions = _abridged([each.solution for each in record.rounds], USER_HISTORY_LIMIT)
        values = {"solutions": solutions, "correction": correction, "others": others}
        progress = self._render("progress", record, **values)
        messages = [turn("system", self._render("user", record)), turn("user", progress)]
        said, found = await self._complete_fields(messages, fields)
        if not found:
            return said
        if may_finish and found.get("task_is_done") is True:
            return DONE
        return f"Instruction: {_text(found, 'instruction')}\nInput: {_text(found, 'input')}"

    async def conflicts(self, record: Record, solution: str, notes: Sequence[str]) -> bool:
        """Whether a solution holds something that the notes rule out."""
        fields = {"reason": TEXT, "conflicts": FLAG}
        found = await self._review("conflict", record, fields, solution=solution, notes=notes)
        return found.get("conflicts") is True

    async def check_substance(
        self, record: Record, instruction: str, solution: str
    ) -> Ending | None:
        """Returns the failure if a solution only promises or only thanks, and otherwise None."""
        fields = {"kind": TEXT | {"enum": list(KINDS)}}
        found = await self._review(
            "check", record, fields, instruction=instruction, solution=solution
        )
        return KINDS.get(_text(found, "kind"))

    async def solve(self, record: Record, message: str, chat: Chat | None) -> str:
        """Returns the assistant's reply. With a `chat`, it may call other agents first."""
        team = await chat.peers() if chat else []
        peers = [peer for peer in team if not peer.absence and peer.kind not in NOT_TOOLS]
        messages = [turn("system", self._render("assistant", record, peers=peers))]
        solutions = _abridged([each.assistant for each in record.rounds], ASSISTANT_HISTORY_LIMIT)
        for number, round in enumerate(record.rounds, 1):
            messages.append(turn("user", _with_notes(record, number, round.user)))
            messages.append(turn("assistant", solutions[number - 1]))
        messages.append(turn("user", _with_notes(record, record.next_round, message)))
        return await self._solve_with_agents(messages, chat, peers)

    async def _solve_with_agents(
        self, messages: list[Message], chat: Chat | None, peers: list[Peer]
    ) -> str:
        transcript = Transcript("")
        for attempts_left in range(MOST_CALLS, -1, -1):
            completion = await self._complete(messages, SOLUTION_TOKENS)
            said = completion.text.strip()
            if not (chat and peers and _is_call(said)):
                return f"{said}\n(Cut off at the length limit.)" if completion.cut_off else said
            step = read_step(completion, transcript, list(map(Tool.of, peers)))
            if isinstance(step, Finish):
                return step.answer
            if not attempts_left:
                break
            if isinstance(step, Act):
                # The call is rewritten, so that the model never sees an output that it made up.
                transcript.actions.append(action := step.actions[0])
                said = _json(Action=action.tool.name, ActionInput=action.input)
                try:
                    action.output = (
                        await chat.ask(action.tool.name.lower(), action.input, action.thoughts)
                    ).text
                    feedback = _json(ActionOutput=action.output[:LONGEST_OUTPUT])
                except CallFailed as failure:
                    feedback = _json(Error=str(failure))
            else:
                feedback = _json(Error=step.problem)
            last = "\nNote: Ask no more. Give your solution." if attempts_left == 1 else ""
            messages += [turn("assistant", said), turn("user", feedback + last)]
        return ""

    async def _review(
        self, name: str, record: Record, fields: Mapping[str, Any], **values: object
    ) -> dict[str, Any]:
        """Asks the model to check a solution, and returns the fields of its answer.

        The check is skipped while replaying a journal from a version without reviews, since the
        next recorded answer belongs to another call.
        """
        journal = self._budget.journal

        async def is_new() -> bool:
            return not journal.has("model")

        if not await journal.once("review", is_new):
            return {}
        return (await self._ask(name, record, fields, **values))[1]

    async def _ask(
        self, name: str, record: Record, fields: Mapping[str, Any], **values: object
    ) -> tuple[str, dict[str, Any]]:
        return await self._complete_fields(
            [turn("user", self._render(name, record, **values))], fields
        )

    async def _complete_fields(
        self, messages: Sequence[Message], fields: Mapping[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        """Returns the reply's text, and its JSON object if that has any of the fields.

        Both are empty if the reply was cut off.
        """
        completion = await self._complete(messages, TURN_TOKENS, strict_object(fields))
        said = "" if completion.cut_off else completion.text.strip()
        with suppress(Unreadable):
            for before, found in objects(said):
                if found.keys() & fields.keys() and not find_label("instruction", before):
                    return said, found
        return said, {}

    async def _complete(
        self, messages: Sequence[Message], tokens: int, schema: Mapping[str, Any] | None = None
    ) -> Completion:
        said = await self._model.complete(messages, self._budget, max_tokens=tokens, schema=schema)
        if said.refusal:
            raise ModelError(f"the model declined: {said.refusal}")
        return said

    def _render(self, name: str, record: Record, **values: object) -> str:
        setting = _prompt("setting").render(record=record).strip()
        return _prompt(name).render(record=record, setting=setting, persona=self._persona, **values)


@cache
def _prompt(name: str) -> Template:
    return load_prompt(__file__, f"{name}.jinja")


def _is_call(said: str) -> bool:
    """Whether a reply calls another agent, as opposed to being a solution that contains JSON."""
    call = re.search(r"""\{.*?["']action_?input["']\s*:""", said, re.I | re.S)
    if not call:
        return False
    label = find_label("solution", said[: call.start()])
    return not (label and said[label.end() : call.start()].strip())


def _abridged(solutions: list[str], limit: int) -> list[str]:
    """Shortens the oldest solutions, so that those left whole fit in `limit` characters.

    It frees half of the limit at a time, since every change invalidates the cached prompt.
    """
    whole_from = 0
    for end in range(1, len(solutions) + 1):
        if sum(map(len, solutions[whole_from:end])) > limit:
            while whole_from < end - 1 and sum(map(len, solutions[whole_from:end])) > limit // 2:
                whole_from += 1
    return [
        f"{text[:ABRIDGED_LENGTH]} [abridged]"
        if index < whole_from and text[ABRIDGED_LENGTH:]
        else text
        for index, text in enumerate(solutions)
    ]


def _with_notes(record: Record, round: int, message: str) -> str:
    return "\n".join([*(f"Note: {note}" for note in record.notes_before(round)), message])


def _texts(found: Mapping[str, Any], name: str) -> list[str]:
    """Returns a field's value or values as a list of texts."""
    values = value if isinstance(value := found.get(name), list) else [value]
    return [str(each).strip() for each in values if each]


def _text(found: Mapping[str, Any], name: str) -> str:
    return "\n".join(_texts(found, name))


def _json(**fields: str) -> str:
    return json.dumps(fields, ensure_ascii=False)
