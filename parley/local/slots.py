"""The engine's slots. Each holds one prompt, and reads only what the next one has in addition."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from parley.local.engine_client import Tokens

SMALL_LOSS = 200  # tokens of an earlier prompt that are not worth keeping a slot for


@dataclass
class Slot:
    id: int
    tokens: Tokens = ()
    is_busy: bool = False
    used_at: float = 0


def shared(one: Tokens, other: Tokens) -> int:
    """How many tokens both begin with."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


class Slots:
    def __init__(self, count: int, at_once: int) -> None:
        self._slots = [Slot(id) for id in range(count)]
        self.at_once = at_once
        self._turns = asyncio.Semaphore(at_once)

    @asynccontextmanager
    async def take(self, prompt: Tokens, on_disk: int) -> AsyncIterator[Slot]:
        """First come, first served. Any slot can have the prompt's first `on_disk` tokens."""
        async with self._turns:
            slot = self._best_for(prompt, on_disk)
            slot.is_busy = True
            try:
                yield slot
            finally:
                slot.is_busy, slot.used_at = False, time.monotonic()

    def _best_for(self, prompt: Tokens, on_disk: int) -> Slot:
        """One that saves reading, unless it holds more of another prompt. Else the oldest."""
        free = [slot for slot in self._slots if not slot.is_busy]
        for slot in sorted(free, key=lambda slot: -shared(slot.tokens, prompt)):
            kept = shared(slot.tokens, prompt)
            gain, loss = kept - on_disk, len(slot.tokens) - kept
            if gain > 0 and loss <= max(gain, SMALL_LOSS):
                return slot
        return min(free, key=lambda slot: slot.used_at)
