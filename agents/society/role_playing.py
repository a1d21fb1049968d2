"""The Python API for a session. Its names follow the CAMEL paper's own library."""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from agents.society.config import DEFAULT_ROUNDS, Critic, InvalidConfig, SessionConfig
from agents.society.document import document, opening
from agents.society.message_format import write_solution
from agents.society.model_pool import Part
from agents.society.player import Player
from agents.society.record import Record
from agents.society.runtime import shared_runtime
from agents.society.session import Session, new_record
from parley.budget import Budget
from parley.errors import STOPPED
from parley.settings import Settings, load_settings
from parley.threads import in_own_thread

T = TypeVar("T")
AgentOptions = Mapping[str, Any] | None
Chooser = Callable[[Sequence[str]], int | None]


class RoleType(StrEnum):
    USER = "user"
    ASSISTANT = "assistant"


@dataclass(frozen=True)
class Message:
    role_name: str
    role_type: RoleType
    content: str  # empty if the session ended before this side spoke


@dataclass(frozen=True)
class Response:
    msg: Message
    terminated: bool
    info: dict[str, Any]


def ask_at_terminal(options: Sequence[str]) -> int | None:
    numbers = [str(number) for number in range(1, len(options) + 1)]
    for number, option in zip(numbers, options, strict=True):
        print(f"\n{number}. {option}", file=sys.stderr)
    while True:
        print(f"Which comes next? [1-{numbers[-1]}] ", end="", file=sys.stderr, flush=True)
        if not (typed := sys.stdin.readline().strip()):
            return None
        if typed in numbers:
            return numbers.index(typed)


class RolePlaying:
    """A session. No model is called before `init_chat` or `step`. See docs/society.md."""

    def __init__(
        self,
        task_prompt: str,
        with_task_specify: bool = True,
        user_role_name: str | None = None,
        assistant_role_name: str | None = None,
        *,
        with_task_planner: bool = False,
        with_critic_in_the_loop: bool = False,
        critic_role_name: str = "critic",
        choose: Chooser = ask_at_terminal,
        task_specify_agent_kwargs: AgentOptions = None,
        task_planner_agent_kwargs: AgentOptions = None,
        user_agent_kwargs: AgentOptions = None,
        assistant_agent_kwargs: AgentOptions = None,
        critic_kwargs: AgentOptions = None,
        round_limit: int = DEFAULT_ROUNDS,
        token_limit: int | None = None,
        guards: bool = True,
        settings: Settings | None = None,
    ) -> None:
        critic: Critic = "person" if critic_role_name.lower() == "human" else "model"
        self._config = SessionConfig(
            task_prompt,
            user_role_name or "",
            assistant_role_name or "",
            round_limit,
            with_task_specify,
            with_task_planner,
            critic if with_critic_in_the_loop else None,
        )
        self._models: dict[Part, str | None] = {
            "specifier": _model_in(task_specify_agent_kwargs),
            "planner": _model_in(task_planner_agent_kwargs),
            "user": _model_in(user_agent_kwargs),
            "assistant": _model_in(assistant_agent_kwargs),
            "critic": _model_in(critic_kwargs),
        }
        if token_limit is not None and token_limit < 1:
            raise InvalidConfig("The token limit must be 1 or more.")
        self._settings = settings or load_settings()
        self._limits = self._settings.model_copy(
            update={"max_tokens": token_limit or self._settings.max_tokens}
        )
        self._choose = choose
        self._guards = guards
        self._notes: list[str] = []
        self._step_lock = asyncio.Lock()
        self._is_stopped = False
        self._budget: Budget | None = None
        self._session: Session | None = None

    @property
    def record(self) -> Record:
        return self._session.record if self._session else new_record(self._config)

    @property
    def task_prompt(self) -> str:
        """The task that is worked on: the specified one, once the chat has begun."""
        return self.record.task

    @property
    def specified_task_prompt(self) -> str | None:
        return self.record.task if self._session and self._config.specify else None

    def document(self) -> str:
        """The result and the transcript of a session that has ended, in Markdown."""
        if not self.record.ending:
            raise RuntimeError("The session has not ended. Go on with step(), or stop() it.")
        return document(self.record)

    def init_chat(self) -> Message:
        """Settles the roles, the task and the plan. Gives the message for the first step."""
        return self._wait_for(self._init_chat())

    def step(self, message: Message | str | None = None) -> tuple[Response, Response]:
        """One round: the assistant's response, then the user's.

        Any `message` but the assistant's last one steers the session, as a person's note.
        """
        return self._wait_for(self._step(message))

    async def ainit_chat(self) -> Message:
        return await asyncio.wrap_future(shared_runtime().start(self._init_chat()))

    async def astep(self, message: Message | str | None = None) -> tuple[Response, Response]:
        return await asyncio.wrap_future(shared_runtime().start(self._step(message)))

    def stop(self) -> None:
        """Ends the session, from any thread. A step that is under way returns at once."""
        self._is_stopped = True
        if self._budget:
            shared_runtime().loop.call_soon_threadsafe(self._budget.end, STOPPED)

    def _wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        future = shared_runtime().start(work)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C, the session must stop spending tokens

    async def _init_chat(self) -> Message:
        async with self._step_lock:
            record = (await self._opened()).record
        return Message(record.assistant_role, RoleType.ASSISTANT, opening(record))

    async def _step(self, message: Message | str | None) -> tuple[Response, Response]:
        async with self._step_lock:
            session = await self._opened()
            record, done = session.record, len(session.record.rounds)
            if record.ending:
                return self._responses("", "")
            text = (message.content if isinstance(message, Message) else message or "").strip()
            own = [opening(record), *(round.assistant for round in record.rounds)]
            if text and text not in map(str.strip, own):
                self._notes.append(text)
            await session.step()
            if len(record.rounds) > done:
                return self._responses(record.rounds[-1].assistant, record.rounds[-1].user)
            last = {f.side: f.said for f in record.faults if f.round == record.next_round}
            user = record.unanswered or last.get("user", "")
            return self._responses(last.get("assistant", ""), user)

    async def _opened(self) -> Session:
        if not self._session:
            self._budget = budget = self._budget or await shared_runtime().budget(self._limits)
            if self._is_stopped:
                budget.end(STOPPED)
            players = (await shared_runtime().model_pool(self._settings)).players(
                self._models, budget
            )
            host = _InProcessHost(players["assistant"], self._notes, self._choose)
            session = Session(self._config, players, host, budget, self._guards)
            await session.open()
            session.record.tokens = budget.tokens
            self._session = session
        return self._session

    def _responses(self, assistant: str, user: str) -> tuple[Response, Response]:
        assert self._budget
        record = self.record
        record.tokens = self._budget.tokens

        def respond(role: str, type: RoleType, content: str) -> Response:
            reasons = [record.ending.value] if record.ending else []
            info = {
                "termination_reasons": reasons,
                "detail": record.detail,
                "tokens": record.tokens,
            }
            return Response(Message(role, type, content), bool(reasons), info)

        return (
            respond(record.assistant_role, RoleType.ASSISTANT, assistant),
            respond(record.user_role, RoleType.USER, user),
        )


@dataclass(frozen=True)
class _InProcessHost:
    """Hosts a session whose two sides both run in this process."""

    assistant: Player
    unread: list[str]
    chooser: Chooser

    async def solve(self, record: Record, message: str) -> str:
        return write_solution(await self.assistant.solve(record, message, None))

    async def notes(self) -> list[str]:
        notes, self.unread[:] = self.unread[:], []
        return notes

    async def choose(self, options: Sequence[str]) -> int | None:
        return await in_own_thread(lambda: self.chooser(options))


def _model_in(options: AgentOptions) -> str | None:
    if unknown := set(options or {}) - {"model_type"}:
        raise InvalidConfig(
            f'An agent takes only "model_type", and not {", ".join(sorted(unknown))}.'
        )
    name = (options or {}).get("model_type")
    return name and str(getattr(name, "value", name))
