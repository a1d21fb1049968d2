"""One request as a tree: each agent's turn, with its model calls and its calls to others."""

import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from bots.outbound.receipts import SMALL_PRINT, split_receipts
from parley.store import Store
from parley.store.history import Record
from parley.store.run_filter import RunStatus, status_of
from react.steps import Act, read_step
from react.tools import Tool, title
from react.transcript import Transcript

Action = Mapping[str, str]  # as in a transcript


@dataclass(frozen=True)
class ModelCall:
    kind: ClassVar[str] = "model"

    model: str
    started_at: float
    seconds: float | None  # None until it ends, and its tokens are then those that were reserved
    status: str | None
    tokens: int
    cost: int


@dataclass(frozen=True)
class Call:
    """To a teammate, which then has a turn, or to a tool that the agent runs itself."""

    kind: ClassVar[str] = "call"

    tool: str
    input: str
    thought: str = ""
    output: str = ""
    observation: str = ""
    turn: "Turn | None" = None


@dataclass
class Turn:
    """One agent's work. In a DM it has none of the words."""

    run: Record
    status: RunStatus
    ended_at: float  # or now
    question: str = ""
    steps: list[ModelCall | Call] = field(default_factory=list)
    thought: str = ""  # its last
    answer: str = ""
    receipts: Sequence[str] = ()

    @property
    def seconds(self) -> float:
        return max(self.ended_at - float(self.run.started_at), 0)

    @property
    def model_calls(self) -> list[ModelCall]:
        return [step for step in self.steps if isinstance(step, ModelCall)]

    def turns(self) -> Iterator["Turn"]:
        """Itself, and all that it set off."""
        yield self
        for step in self.steps:
            if isinstance(step, Call) and step.turn:
                yield from step.turn.turns()


async def read_timeline(store: Store, records: Sequence[Record]) -> Turn:
    """`records` are the runs of one chain."""
    charges = await store.history.model_calls(records)
    runs = sorted(records, key=lambda run: (run.depth, run.started_at))
    actions = [await _actions(store, run, runs) for run in runs]
    callers = [None, *(_caller(run, runs, actions) for run in runs[1:])]

    def turn(index: int) -> Turn:
        run = runs[index]
        called = [turn(other) for other, caller in enumerate(callers) if caller == index]
        model_calls = [
            ModelCall(c.model, c.started_at, c.seconds, c.status, c.tokens, c.cost)
            for c in charges
            if (c.agent, c.run_id) == (run.bot, run.message_id)
        ]
        calls = _calls(actions[index], called, is_hidden=run.server_id is None)
        return _turn(run, in_order(model_calls, calls))

    return turn(0)


async def _actions(store: Store, run: Record, runs: Sequence[Record]) -> list[Action]:
    """A run that is under way has no transcript yet, so its model's replies are read again."""
    if run.transcript or run.owner is None:
        listed = (run.transcript or {}).get("Actions")  # an owner's agent may write anything
        whole = [each for each in listed if isinstance(each, dict)] if type(listed) is list else []
        return [{key: str(value) for key, value in each.items()} for each in whole]
    tools = [Tool(title(name)) for name in {each.bot for each in runs}]
    replies = await store.runs.model_replies(run.bot, run.message_id)
    steps = (read_step(said, Transcript(""), tools) for said in replies)
    return [action.to_json() for step in steps if isinstance(step, Act) for action in step.actions]


def _caller(run: Record, runs: Sequence[Record], actions: Sequence[Sequence[Action]]) -> int:
    """Of the runs one level up that were under way, the one that asked just this, or the latest."""

    def likelihood(index: int) -> tuple[bool, bool, float]:
        began, ended = runs[index].started_at, runs[index].finished_at or time.time()
        has_asked = any(_is_call_of(action, run) for action in actions[index])
        return began <= run.started_at <= ended, has_asked, began

    above = [index for index, other in enumerate(runs) if other.depth == run.depth - 1]
    return max(above, key=likelihood, default=0)


def _is_call_of(action: Action, run: Record) -> bool:
    is_same = action.get("ActionInput", "").split() == (run.question or "").split()
    return is_same and action.get("Action", "").lower() == run.bot


def _calls(actions: Sequence[Action], turns: Sequence[Turn], is_hidden: bool) -> list[Call]:
    """Each action gets the turn with its input, or else that agent's first that is left."""
    left, matched = list(turns), dict[int, Turn]()
    for is_exact in (True, False):
        for index, action in enumerate(actions):
            theirs = [each for each in left if each.run.bot == action.get("Action", "").lower()]
            fitting = [each for each in theirs if not is_exact or _is_call_of(action, each.run)]
            if fitting and index not in matched:
                matched[index] = fitting[0]
                left = [each for each in left if each is not fitting[0]]
    keys = ("ActionInput", "Thoughts", "ActionOutput", "Observation")
    calls = []
    for index, action in enumerate(actions):
        input, thought, output, observation = ("" if is_hidden else action.get(k, "") for k in keys)
        tool = action.get("Action", "")
        calls.append(Call(tool, input, thought, output, observation, matched.get(index)))
    return calls + [Call(title(each.run.bot), each.question, turn=each) for each in left]


def in_order(model_calls: Sequence[ModelCall], calls: Sequence[Call]) -> list[ModelCall | Call]:
    """A tool that the agent ran itself has no time. It follows the model call that is next due."""
    waiting, steps = deque(model_calls), list[ModelCall | Call]()
    for index, call in enumerate(calls):
        times = (each.turn.run.started_at for each in calls[index:] if each.turn)
        limit = next(times, float("inf"))
        if call.turn:
            while waiting and waiting[0].started_at <= limit:
                steps.append(waiting.popleft())
        elif waiting and waiting[0].started_at <= limit:
            is_new_step = not index or (
                len(waiting) > 1 and call.thought != calls[index - 1].thought
            )
            steps += [waiting.popleft()] if is_new_step else []
        steps.append(call)
    return [*steps, *waiting]


def _turn(run: Record, steps: list[ModelCall | Call]) -> Turn:
    ended_at = run.finished_at or (run.started_at if run.owner is None else time.time())
    turn = Turn(run, status_of(run), ended_at, steps=steps)
    if run.server_id is not None:
        transcript = run.transcript or {}
        turn.question, turn.thought = run.question or "", str(transcript.get("FinalThought", ""))
        turn.answer, turn.receipts = (
            split_receipts(run.answer or "")
            if run.depth
            else _split_small_print(run.answer or "", str(transcript.get("FinalAnswer", "")))
        )
    return turn


def _split_small_print(answer: str, models_own: str) -> tuple[str, list[str]]:
    """Small print that the model wrote is part of its answer, and must not pass for a receipt."""
    lines, kept = answer.split("\n"), models_own.count("\n") + 1
    receipts = deque[str]()
    while len(lines) > kept and lines[-1].startswith(SMALL_PRINT):
        receipts.appendleft(lines.pop().removeprefix(SMALL_PRINT))
    return "\n".join(lines), list(receipts)
