"""A request's turn, and the slot that it gives up while it only waits."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Literal

from parley.budget import Budget

SLOW = 0.5  # seconds, past which a request to Discord must be waiting for a rate limit

State = Literal["queued", "running", "aside", "released"]


@dataclass(eq=False)
class Turn:
    """A request's place in the queue, and then among those that are running."""

    person: int
    channel: int
    _on_move: Callable[["Turn", State], None]
    state: State = "queued"
    granted: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_running(self) -> bool:
        return self.state == "running"

    def step_aside(self) -> None:
        """Frees its slot. The person's other requests still wait for this one."""
        if self.state == "running":
            self._on_move(self, "aside")

    def come_back(self) -> None:
        """It never waits for a free slot, since their holders may be waiting for its locks."""
        if self.state == "aside":
            self._on_move(self, "running")

    def release(self) -> None:
        self._on_move(self, "released")


class Waits:
    """What one request is waiting for. It holds no slot then, and its clock stands."""

    def __init__(self, budget: Budget) -> None:
        self.turn: Turn | None = None  # a teammate's call has none
        self._budget = budget
        self._count = self._for_people = 0

    @property
    def is_waiting(self) -> bool:
        return bool(self._count) or self.may_take_long

    @property
    def may_take_long(self) -> bool:
        """Whether it waits for a person or for its turn."""
        return bool(self._for_people or (self.turn and self.turn.state == "queued"))

    def release(self) -> None:
        if self.turn:
            self.turn.release()

    @contextmanager
    def aside(self) -> Iterator[None]:
        self._count += 1
        if self.turn:
            self.turn.step_aside()
        try:
            with self._budget.paused():
                yield
        finally:
            self._count -= 1
            if self.turn and not self._count:
                self.turn.come_back()

    @contextmanager
    def aside_if_slow(self) -> Iterator[None]:
        with ExitStack() as stack:
            timer = asyncio.get_running_loop().call_later(SLOW, stack.enter_context, self.aside())
            try:
                yield
            finally:
                timer.cancel()

    @contextmanager
    def for_a_person(self) -> Iterator[None]:
        """The request leaves the queue for good, so that the person's others can go ahead."""
        self.release()
        self._for_people += 1
        try:
            with self._budget.paused():
                yield
        finally:
            self._for_people -= 1
