"""What a session asks of a model. How the model is prompted for it is the style's business."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from agents.society.record import Record
from parley.agent import Chat
from parley.budget import Budget
from parley.completions import Completion, Message
from parley.errors import CallFailed, ModelError
from parley.model import Model
from react.transcript import Action

MOST_CALLS = 3  # to other agents, for one solution
SPECIFIED_WORDS = 50


class Style(ABC):
    """One model, in one part. A `correction` says what was wrong with its last attempt."""

    needs_plan = False  # whether, as the user, it cannot tell without one when the task is done

    def __init__(self, model: Model, budget: Budget, persona: str = "") -> None:
        self._model = model
        self._budget = budget
        self._persona = persona

    @abstractmethod
    async def choose_roles(self, record: Record) -> tuple[str, str]:
        """The user's and the assistant's. Either is empty if the model named none."""

    @abstractmethod
    async def specify(self, record: Record) -> str: ...

    @abstractmethod
    async def plan(self, record: Record) -> str: ...

    @abstractmethod
    async def instruct(self, record: Record, correction: str, others: Sequence[str]) -> str:
        """The user's next message, which is to differ from the `others` put to the critic."""

    @abstractmethod
    async def judge(self, record: Record, options: Sequence[str]) -> str:
        """Text with the number of the best option, from 1."""

    @abstractmethod
    async def solve(self, record: Record, message: str, chat: Chat | None) -> str:
        """The assistant's reply. `chat` leads to the other agents, where there are any."""

    async def _complete(
        self, messages: Sequence[Message], max_tokens: int, extra: Mapping[str, Any] | None = None
    ) -> Completion:
        completion = await self._model.complete(
            messages, self._budget, max_tokens=max_tokens, extra=extra
        )
        if completion.refusal:
            raise ModelError(f"the model declined: {completion.refusal}")
        return completion


async def carry_out(action: Action, chat: Chat) -> None:
    try:
        action.output = (await chat.ask(action.agent, action.input, action.thoughts)).text
    except CallFailed as failure:
        action.failure = str(failure)
