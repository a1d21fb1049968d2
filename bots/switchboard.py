"""Puts each result through to the call that is waiting for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord


class Line:
    """One call. It listens before the call is sent, since a reply can overtake `send`."""

    def __init__(self, callee_id: int) -> None:
        self.callee_id = callee_id
        self.call_id = 0  # of the message, once it is sent
        self.early: list[discord.Message] = []
        self.result: asyncio.Future[discord.Message] = asyncio.get_running_loop().create_future()


class Switchboard:
    def __init__(self) -> None:
        self._dialling: set[Line] = set()
        self._open: dict[int, Line] = {}

    @contextmanager
    def line(self, callee_id: int) -> Iterator[Line]:
        self._dialling.add(line := Line(callee_id))
        try:
            yield line
        finally:
            self._dialling.discard(line)
            self._open.pop(line.call_id, None)

    def sent(self, line: Line, call_id: int) -> None:
        self._dialling.remove(line)
        self._open[call_id], line.call_id = line, call_id
        while line.early:
            self._put_through(line.early.pop(0))

    def hear(self, message: discord.Message) -> bool:
        """Whether the message replies to an open call, and so is no request, whoever wrote it."""
        if self._put_through(message):
            return True
        for line in self._dialling:
            if message.reference and message.author.id == line.callee_id:
                line.early.append(message)
        return False

    def _put_through(self, message: discord.Message) -> bool:
        line = self._open.get(getattr(message.reference, "message_id", 0))
        if line and message.author.id == line.callee_id and not line.result.done():
            line.result.set_result(message)
        return bool(line)
