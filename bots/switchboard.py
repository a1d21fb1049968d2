"""Puts each result through to the call that is waiting for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord


class Line:
    """One call. It listens before the call is sent, since a reply can overtake `send`."""

    def __init__(self, callee_id: int, plain_in: int | None) -> None:
        self.callee_id = callee_id
        self.plain_in = plain_in  # the channel in which a message that is no reply may answer
        self.call_id = 0  # of the message, once it is sent
        self.early: list[discord.Message] = []
        self.result: asyncio.Future[discord.Message] = asyncio.get_running_loop().create_future()

    def is_answered_by(self, message: discord.Message) -> bool:
        if message.author.id != self.callee_id:
            return False
        if message.reference:
            return message.reference.message_id == self.call_id
        is_for_another = message.mentions and not (
            message.guild and message.guild.me in message.mentions
        )
        follows = message.channel.id == self.plain_in and message.id > self.call_id
        return follows and not is_for_another and not message.interaction_metadata


class Switchboard:
    def __init__(self) -> None:
        self._dialling: set[Line] = set()
        self._open: dict[int, Line] = {}
        self._plain: dict[tuple[int | None, int], Line] = {}  # by channel and callee

    @contextmanager
    def line(self, callee_id: int, plain_in: int | None = None) -> Iterator[Line]:
        self._dialling.add(line := Line(callee_id, plain_in))
        try:
            yield line
        finally:
            self._dialling.discard(line)
            self._open.pop(line.call_id, None)
            self._plain.pop((plain_in, callee_id), None)

    def sent(self, line: Line, call_id: int) -> None:
        self._dialling.remove(line)
        self._open[call_id], line.call_id = line, call_id
        if line.plain_in:
            self._plain[line.plain_in, line.callee_id] = line
        while line.early:
            self._put_through(line.early.pop(0))

    def hear(self, message: discord.Message) -> bool:
        """Whether the message replies to an open call, and so is no request, whoever wrote it."""
        if self._put_through(message):
            return True
        for line in self._dialling:
            if message.author.id == line.callee_id:
                line.early.append(message)
        return False

    def _put_through(self, message: discord.Message) -> bool:
        if message.reference:
            line = self._open.get(message.reference.message_id or 0)
        else:
            line = self._plain.get((message.channel.id, message.author.id))
        if line and line.is_answered_by(message) and not line.result.done():
            line.result.set_result(message)
        return bool(line)
