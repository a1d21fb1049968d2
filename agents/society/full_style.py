"""How a capable model is prompted: each side has a conversation of its own, with its own rules."""

import json
import re
from collections.abc import Sequence
from functools import cache

from jinja2 import Template

from agents.society.record import Record
from agents.society.style import MOST_CALLS, SPECIFIED_WORDS, Style, carry_out
from agents.society.turns import find_label
from parley.agent import Chat, Peer
from parley.completions import Message
from parley.prompts import load_prompt
from react.reading import read_step
from react.steps import Act, Finish
from react.transcript import Transcript

TURN_TOKENS = 800
SOLUTION_TOKENS = 2000
# Characters of the latest solutions that each side reads whole. With all of them in every prompt,
# ten honest rounds would not fit in a request's tokens.
USER_MEMORY = 4000
ASSISTANT_MEMORY = 8000
ABRIDGED = 300
LONGEST_OUTPUT = 4000  # characters of another agent's reply
# These would hand the work back to the society.
NOT_TOOLS = ("society", "controller")


class FullStyle(Style):
    async def choose_roles(self, record: Record) -> tuple[str, str]:
        said = await self._ask("roles", record)
        user, assistant = (
            re.search(rf"\b{side}(?:[ _]role)?[*\"]*:[ *\"]*([^\n*\",;}}]+)", said, re.I)
            for side in ("user", "assistant")
        )
        return user[1] if user else "", assistant[1] if assistant else ""

    async def specify(self, record: Record) -> str:
        return await self._ask("specifier", record, words=SPECIFIED_WORDS)

    async def plan(self, record: Record) -> str:
        return await self._ask("planner", record)

    async def judge(self, record: Record, options: Sequence[str]) -> str:
        return await self._ask("critic", record, options=options)

    async def instruct(self, record: Record, correction: str, others: Sequence[str]) -> str:
        heard = ["Give your first instruction.", *_solutions(record, USER_MEMORY)]
        messages = [_turn("system", self._render("user", record))]
        for number, round in enumerate(record.rounds, 1):
            messages.append(_turn("user", heard[number - 1], *_notes(record, number)))
            messages.append(_turn("assistant", round.user))
        asides = _notes(record, record.next_round)
        if correction:
            asides.append(f"Note: {correction}")
        if others:
            asides += ["Note: Offer a different next step from these:", *others]
        messages.append(_turn("user", heard[-1], *asides))
        return (await self._complete(messages, TURN_TOKENS)).text.strip()

    async def solve(self, record: Record, message: str, chat: Chat | None) -> str:
        team = await chat.peers() if chat else []
        peers = [peer for peer in team if not peer.absence and peer.kind not in NOT_TOOLS]
        messages = [_turn("system", self._render("assistant", record, peers=peers))]
        solutions = _solutions(record, ASSISTANT_MEMORY)
        for number, round in enumerate(record.rounds, 1):
            messages.append(_turn("user", *_notes(record, number), round.user))
            messages.append(_turn("assistant", solutions[number - 1]))
        messages.append(_turn("user", *_notes(record, record.next_round), message))
        return await self._work(messages, chat, peers)

    async def _work(self, messages: list[Message], chat: Chat | None, peers: list[Peer]) -> str:
        transcript = Transcript("")
        for attempts_left in range(MOST_CALLS, -1, -1):
            completion = await self._complete(messages, SOLUTION_TOKENS)
            said = completion.text.strip()
            if not (chat and peers and _is_call(said)):
                return f"{said}\n(Cut off at the length limit.)" if completion.cut_off else said
            step = read_step(said, transcript, peers)
            if isinstance(step, Finish):
                return step.answer
            if not attempts_left:
                break
            if isinstance(step, Act):
                # Written out anew, so that the model never sees an output that it made up.
                transcript.actions.append(action := step.actions[0])
                said = _json(Action=action.agent, ActionInput=action.input)
                await carry_out(action, chat)
                output = action.output[:LONGEST_OUTPUT]
                news = _json(Error=action.failure) if action.failure else _json(ActionOutput=output)
            else:
                news = _json(Error=step.problem)
            last = ["Note: Ask no more. Give your solution."] * (attempts_left == 1)
            messages += [_turn("assistant", said), _turn("user", news, *last)]
        return ""

    async def _ask(self, name: str, record: Record, **values: object) -> str:
        messages = [_turn("user", self._render(name, record, **values))]
        return (await self._complete(messages, TURN_TOKENS)).text.strip()

    def _render(self, name: str, record: Record, **values: object) -> str:
        setting = _prompt("setting").render(record=record).strip()
        return _prompt(name).render(record=record, setting=setting, persona=self._persona, **values)


@cache
def _prompt(name: str) -> Template:
    return load_prompt(__file__, f"{name}.jinja")


def _is_call(said: str) -> bool:
    """A solution may well be JSON, or hold some."""
    call = re.search(r"""\{.*?["']action_?input["']\s*:""", said, re.I | re.S)
    if not call:
        return False
    label = find_label("solution", said[: call.start()])
    return not (label and said[label.end() : call.start()].strip())


def _solutions(record: Record, room: int) -> list[str]:
    kept: list[str] = []
    for round in reversed(record.rounds):
        room -= len(text := round.assistant)
        is_whole = room >= 0 or not kept or len(text) <= ABRIDGED
        kept.append(text if is_whole else f"{text[:ABRIDGED]} [abridged]")
    return kept[::-1]


def _notes(record: Record, round: int) -> list[str]:
    return [f"Note: {note}" for note in record.notes_before(round)]


def _turn(role: str, *lines: str) -> Message:
    return {"role": role, "content": "\n".join(lines)}


def _json(**fields: str) -> str:
    return json.dumps(fields, ensure_ascii=False)
