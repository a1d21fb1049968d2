"""Puts each result through to the call that is waiting for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord


class Line:
    """One call. It listens before the call is sent, since a reply can overtake `send`."""

    def __init__(self, callee_id: int) -> None:
        self.result: asyncio.Future[discord.Message] = asyncio.get_running_loop().create_future()
        self._callee_id = callee_id
        self._call_id: int | None = None
        self._early: list[discord.Message] = []

    def sent(self, call: discord.Message) -> None:
        self._call_id = call.id
        while self._early:
            self.hear(self._early.pop(0))

    def hear(self, message: discord.Message) -> bool:
        """Whether the message replies to this call. Only the callee's reply is the result."""
        replies = bool(message.reference and message.reference.message_id == self._call_id)
        if message.author.id == self._callee_id and not self.result.done():
            if self._call_id is None:
                self._early.append(message)
            elif replies:
                self.result.set_result(message)
        return replies


class Switchboard:
    def __init__(self) -> None:
        self._lines: dict[int, set[Line]] = {}  # by channel

    @contextmanager
    def line(self, channel_id: int, callee_id: int) -> Iterator[Line]:
        line = Line(callee_id)
        lines = self._lines.setdefault(channel_id, set())
        lines.add(line)
        try:
            yield line
        finally:
            lines.remove(line)
            if not lines:
                del self._lines[channel_id]

    def hear(self, message: discord.Message) -> bool:
        """Whether the message replies to an open call, and so is no request, whoever wrote it."""
        return any(line.hear(message) for line in self._lines.get(message.channel.id, ()))
