"""A request's turn, and the slot that it gives up while it only waits."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from typing import Literal

from parley.budget import Budget

SLOW = 0.5  # seconds, past which a request to Discord must be waiting for a rate limit

State = Literal["queued", "running", "aside", "returning", "over"]


@dataclass(eq=False)
class Turn:
    """A request's place in the queue, and then among those that are running."""

    person: int
    channel: int
    _on_move: Callable[["Turn", State], None]
    state: State = "queued"
    granted: asyncio.Event = field(default_factory=asyncio.Event)
    holds_person: bool = False  # whether the person's other requests wait for this one

    @property
    def is_running(self) -> bool:
        return self.state == "running"

    def step_aside(self, frees_person: bool = False) -> None:
        if self.state in ("running", "aside", "returning"):
            self.holds_person &= not frees_person
            self._on_move(self, "aside")

    async def come_back(self) -> None:
        if self.state == "aside":
            self._on_move(self, "returning")
            await self.granted.wait()

    def release(self) -> None:
        self._on_move(self, "over")


class Waits:
    """What one request is waiting for. It holds no slot then, and its clock stands."""

    def __init__(self, budget: Budget) -> None:
        self.turn: Turn | None = None  # a teammate's call has none
        self.for_people = 0
        self._budget = budget
        self._count = 0

    @property
    def is_waiting(self) -> bool:
        return bool(self._count or (self.turn and not self.turn.is_running))

    @property
    def may_take_long(self) -> bool:
        """Whether it waits for a person or for its first turn."""
        return bool(self.for_people or (self.turn and self.turn.state == "queued"))

    @contextmanager
    def aside(self, for_a_person: bool = False) -> Iterator[None]:
        """Call `resume` before any further work."""
        self._count, self.for_people = self._count + 1, self.for_people + for_a_person
        if self.turn:
            self.turn.step_aside(frees_person=for_a_person)
        try:
            with self._budget.paused():
                yield
        finally:
            self._count, self.for_people = self._count - 1, self.for_people - for_a_person

    async def resume(self) -> None:
        if self.turn and self.turn.state == "aside" and not self._count:
            with self._budget.paused():
                await self.turn.come_back()

    @asynccontextmanager
    async def aside_if_slow(self) -> AsyncIterator[None]:
        with ExitStack() as stack:
            timer = asyncio.get_running_loop().call_later(SLOW, stack.enter_context, self.aside())
            stack.callback(timer.cancel)
            yield
        await self.resume()
