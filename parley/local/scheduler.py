"""Gives each request a slot of the engine, with as much of its prompt in it as can be had.

A fixed prompt is read once, when it is first needed or while nobody is asking, and saved. From
then on it is restored from disk.
"""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import aiohttp

from parley.completions import turn
from parley.local.engine_client import EngineClient, Tokens
from parley.local.fixed_prompts import FixedPrompts
from parley.local.saved_prompts import SavedPrompts
from parley.local.slots import Slot, Slots, shared

log = logging.getLogger(__name__)

PIECE = 64  # tokens that are read at a time. A request waits for one piece at most
QUIET = 5  # seconds. The model calls of one request follow each other sooner than that
WORTH_RESTORING = 8  # tokens
SAME_PROMPT = 0.8  # of a fixed prompt's tokens, since its last few differ from a request's


@dataclass(frozen=True)
class Fixed:
    declared: FixedPrompts
    tokens: Tokens


class Scheduler:
    """It lasts as long as one process of the engine. `show` gets what people are waiting for."""

    def __init__(
        self,
        engine: EngineClient,
        slots: Slots,
        saved: SavedPrompts,
        declared: Mapping[str, FixedPrompts],
        show: Callable[[str], None],
    ) -> None:
        self.engine = engine
        self._slots = slots
        self._saved = saved
        self._declared = declared  # by agent. It changes as they come online
        self._show = show
        self._known: dict[str, FixedPrompts] = {}
        self._fixed: list[Fixed] = []
        self._read: set[Tokens] = set()  # also those that could not be saved
        self._requests = 0  # that run or wait
        self._progress = ""  # in reading a fixed prompt, for a request
        self._notice = ""
        self._last_request = -math.inf
        self._reading = asyncio.Lock()  # a fixed prompt, for a request
        self._reading_ahead = asyncio.Lock()

    @asynccontextmanager
    async def slot_for(self, chat: Mapping[str, Any]) -> AsyncIterator[int]:
        """For a chat completion request. Raises aiohttp.ClientError."""
        self._requests += 1
        self._show_wait()
        try:
            async with self._reading_ahead:
                await self._take_in_declarations()
            prompt = await self.engine.tokens_of(chat)
            async with self._slots.take(prompt, self._saved.closest_to(prompt)[1]) as slot:
                await self._restore(prompt, slot)
                if self._unread_start_of(prompt):
                    async with self._reading:  # whoever came before may be reading the same one
                        await self._read_start_of(prompt, slot)
                    await self._restore(prompt, slot)
                slot.tokens = prompt[: shared(slot.tokens, prompt)]  # should it be cut off
                yield slot.id
                slot.tokens = prompt
        finally:
            self._requests, self._last_request = self._requests - 1, time.monotonic()
            self._show_wait()

    async def read_ahead(self) -> None:
        """Returns when nothing is left to read. Raises aiohttp.ClientError."""
        while True:
            if self._requests or time.monotonic() < self._last_request + QUIET:
                await asyncio.sleep(QUIET / 5)
                continue
            async with self._reading_ahead:
                await self._take_in_declarations()
                if not (due := [each for each in self._unread if each.declared.read_ahead]):
                    return
                unread = max(due, key=lambda each: each.declared.comes_first)
                on_disk = self._saved.closest_to(unread.tokens)[1]
                async with self._slots.take(unread.tokens, on_disk) as slot:
                    await self._read_piece(unread, slot)

    async def _take_in_declarations(self) -> None:
        while news := [d for agent, d in self._declared.items() if self._known.get(agent) != d]:
            declared = news[0]
            chats = [{"messages": [*each, turn("user", "")]} for each in declared.prompts]
            prompts = await asyncio.gather(*map(self.engine.tokens_of, chats))
            self._known[declared.agent] = declared
            self._fixed = [each for each in self._fixed if each.declared.agent != declared.agent]
            self._fixed += [Fixed(declared, tokens) for tokens in prompts]
            self._read |= {each for each in prompts if self._saved.closest_to(each)[1] == len(each)}

    @property
    def _unread(self) -> list[Fixed]:
        return [each for each in self._fixed if each.tokens not in self._read]

    def _unread_start_of(self, prompt: Tokens) -> Fixed | None:
        fitting = (
            each
            for each in self._unread
            if shared(each.tokens, prompt) >= SAME_PROMPT * len(each.tokens)
        )
        return max(fitting, key=lambda each: shared(each.tokens, prompt), default=None)

    async def _read_start_of(self, prompt: Tokens, slot: Slot) -> None:
        unread = self._unread_start_of(prompt)
        try:
            while unread and unread in self._unread:
                done = shared(slot.tokens, unread.tokens) / len(unread.tokens)
                agent = unread.declared.agent.capitalize()
                self._progress = (
                    f"The model is reading {agent}'s instructions, once only: {done:.0%}"
                )
                self._show_wait()
                await self._read_piece(unread, slot)
        finally:
            self._progress = ""
            self._show_wait()

    def _show_wait(self) -> None:
        in_line = self._requests - self._slots.at_once
        queue = f"The model is busy. Requests in line: {in_line}" if in_line > 0 else ""
        if (notice := self._progress or queue) != self._notice:
            self._notice = notice
            self._show(notice)

    async def _read_piece(self, unread: Fixed, slot: Slot) -> None:
        await self._restore(unread.tokens, slot)
        slot.tokens = unread.tokens[: shared(slot.tokens, unread.tokens)]
        await self.engine.read(slot.id, tokens := unread.tokens[: len(slot.tokens) + PIECE])
        slot.tokens = tokens
        if tokens == unread.tokens:
            await self._save(slot)
            self._read.add(tokens)

    async def _save(self, slot: Slot) -> None:
        file = self._saved.new_file()
        try:
            if await self.engine.save(slot.id, file) == len(slot.tokens):
                await asyncio.to_thread(self._saved.add, file, slot.tokens)
        except (aiohttp.ClientResponseError, OSError) as failure:
            log.warning("A prompt could not be saved, so it will be read again: %s", failure)
        finally:
            await asyncio.to_thread(self._saved.remove, file)

    async def _restore(self, prompt: Tokens, slot: Slot) -> None:
        """Puts the closest saved prompt into the slot, if that spares any reading."""
        saved, spared = self._saved.closest_to(prompt)
        if not saved or spared < shared(slot.tokens, prompt) + WORTH_RESTORING:
            return
        slot.tokens = ()
        try:
            await asyncio.to_thread(self._saved.check, saved)
            await self.engine.restore(slot.id, saved.file)
        except (aiohttp.ClientResponseError, OSError) as failure:
            log.warning("A saved prompt could not be used, so it is read again: %s", failure)
            await asyncio.to_thread(self._saved.remove, saved.file)
            if not saved.is_new:  # what the engine refuses of its own, it would refuse again
                self._read.discard(saved.tokens)
        else:
            slot.tokens = saved.tokens
