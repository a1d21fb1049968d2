"""Matches each incoming result to the call that is waiting for it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bots.speaker import Speaker


class PendingCall:
    """A call that has no result yet. It is made before sending, since a reply can come first."""

    def __init__(self, callee: Speaker, plain_channel_id: int | None) -> None:
        self.callee = callee
        # Outside bots may answer with a plain message in this channel, in place of a reply.
        self.plain_channel_id = plain_channel_id
        self.message_id = 0  # known once the call is sent
        self.early_messages: list[discord.Message] = []  # from the callee, until then
        self.result: asyncio.Future[discord.Message] = asyncio.get_running_loop().create_future()

    def is_answered_by(self, message: discord.Message) -> bool:
        if not self.callee.wrote(message):
            return False
        if message.reference:
            return message.reference.message_id == self.message_id
        is_for_another = message.mentions and not (
            message.guild and message.guild.me in message.mentions
        )
        follows = message.channel.id == self.plain_channel_id and message.id > self.message_id
        return follows and not is_for_another and not message.interaction_metadata


class PendingCalls:
    def __init__(self) -> None:
        self._unsent: set[PendingCall] = set()
        self._by_message: dict[int, PendingCall] = {}
        self._by_channel_and_callee: dict[tuple[int | None, int], PendingCall] = {}

    @contextmanager
    def expect(self, callee: Speaker, plain_channel_id: int | None = None) -> Iterator[PendingCall]:
        self._unsent.add(call := PendingCall(callee, plain_channel_id))
        try:
            yield call
        finally:
            self._unsent.discard(call)
            self._by_message.pop(call.message_id, None)
            self._by_channel_and_callee.pop((plain_channel_id, callee.user_id), None)

    def mark_sent(self, call: PendingCall, message_id: int) -> None:
        self._unsent.remove(call)
        self._by_message[message_id], call.message_id = call, message_id
        if call.plain_channel_id:
            self._by_channel_and_callee[call.plain_channel_id, call.callee.user_id] = call
        while call.early_messages:
            self._match(call.early_messages.pop(0))

    def deliver(self, message: discord.Message) -> bool:
        """True if the message replies to a pending call. It is then no request, from anyone."""
        if self._match(message):
            return True
        for call in self._unsent:
            if call.callee.wrote(message):
                call.early_messages.append(message)
        return False

    def _match(self, message: discord.Message) -> bool:
        if message.reference:
            call = self._by_message.get(message.reference.message_id or 0)
        else:
            call = self._by_channel_and_callee.get((message.channel.id, message.author.id))
        if call and call.is_answered_by(message) and not call.result.done():
            call.result.set_result(message)
        return bool(call)
