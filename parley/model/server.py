"""Gets a usable reply from one server, and reserves and settles every attempt at its price."""

import asyncio
import json
import logging
import random
import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from parley.budget import Budget
from parley.completions import Completion, LiveText, Message, inert, turn
from parley.errors import ModelError
from parley.local import CONTEXT_TOKENS
from parley.logs import redacted
from parley.model import context, tokens
from parley.model.dialect import Dialect, Prompt
from parley.model.endpoint import USUAL_CONTEXT, Endpoint
from parley.model.failures import (
    Abandoned,
    EmptyReply,
    NoRoomToAnswer,
    Overflow,
    Rejected,
    Transient,
)
from parley.model.host_gateway import through_gateway
from parley.model.replies import ServerReply
from parley.profiles import Price
from parley.store.journal import Change

if TYPE_CHECKING:
    from parley.model.transport import Transport

log = logging.getLogger(__name__)

ATTEMPTS = 4
LONGEST_WAIT = 20  # seconds
FASTEST_WRITING = 500  # tokens a second, for the cost of a call that was stopped
SMALLEST_CONTEXT = 3000  # tokens of a prompt that fit even Ollama's default context


@dataclass
class _Call:
    """One prompt, and what has been tried for it."""

    prompt: Prompt
    budget: Budget | None
    dialect: Dialect  # a copy, which is kept only if the call succeeds
    most_tokens: int | None  # that the prompt may have
    has_overflowed: bool = False
    has_been_empty: bool = False


class Server:
    def __init__(self, endpoint: Endpoint, backoff: float = 0.5) -> None:
        self.endpoint = endpoint
        self.dialect = Dialect.expected_of(endpoint)
        self.price = Price()
        self.context_tokens = endpoint.context_tokens or USUAL_CONTEXT
        self._backoff = backoff
        self._transport: Transport | None = None
        self._preparing = asyncio.Lock()
        self._overflows_at: int | None = None  # tokens of a prompt that was too long

    async def prepare(self) -> "Transport":
        def load() -> "Transport":
            from parley.model.transport import Transport

            self.price = self.endpoint.find_price() or Price()
            self.context_tokens = self.endpoint.find_context()
            return Transport(replace(self.endpoint, url=through_gateway(self.endpoint.url)))

        if not self._transport:
            async with self._preparing:
                self._transport = self._transport or await asyncio.to_thread(load)
        return self._transport

    async def close(self) -> None:
        if self._transport:
            await self._transport.close()

    async def complete(
        self, prompt: Prompt, budget: Budget | None, may_wait: bool = True
    ) -> tuple[Completion, Change | None]:
        """Gives the reply and its settlement. Without `may_wait`, an outage raises at once."""
        transport = await self.prepare()
        if budget and self.endpoint.is_local:
            with budget.paused():  # its first use includes a download
                await transport.send("get", "/models")
        call = _Call(prompt, budget, replace(self.dialect), self._most_tokens(prompt, budget))
        reply = await self._with_retries(call, ATTEMPTS if may_wait else 1)
        # A request that fails in every form proves nothing about any of them.
        self.dialect = call.dialect
        return reply

    async def count_tokens(self, messages: list[Message]) -> int:
        """How many of these the server says that it read, or 0. Nothing is fitted or retried."""
        body = self.dialect.request(Prompt(messages, 16), messages) | {self.dialect.length_key: 16}
        await (await self.prepare()).complete(body, reply := ServerReply())
        return reply.tokens(messages)[0] if reply.usage else 0

    async def _with_retries(self, call: _Call, attempts: int) -> tuple[Completion, Change | None]:
        for attempt in range(1, attempts):
            try:
                return await self._until_usable(call)
            except Transient as failure:
                wait = failure.wait or self._backoff * 2**attempt * random.uniform(0.5, 1)
                if wait > LONGEST_WAIT:
                    raise
                log.info("Asking again in %.1f seconds, since %s.", wait, failure)
            await asyncio.sleep(wait)
        return await self._until_usable(call)

    async def _until_usable(self, call: _Call) -> tuple[Completion, Change | None]:
        """Each fault that a change to the request can mend is mended once."""
        while True:
            body = call.dialect.request(call.prompt, messages := self._messages(call))
            try:
                return await self._attempt(call, body)
            except Rejected as rejection:
                if not call.dialect.step_down(body, rejection.complaint):
                    log.warning("%s: %s", rejection, redacted(rejection.complaint)[:500])
                    raise
            except Overflow:
                size = tokens.estimate(messages)
                if not call.has_overflowed and context.fit(messages, size // 2) != messages:
                    call.has_overflowed, call.most_tokens = True, size // 2
                    self._overflows_at = size
                elif not call.dialect.shrink_thinking_room():  # which also counts as context
                    raise
            except NoRoomToAnswer:
                if not self._could_have_more_room(call):
                    raise
                call.dialect.thinks = self.dialect.thinks = True
            except EmptyReply:
                if call.has_been_empty:
                    raise
                call.has_been_empty = True

    async def _attempt(self, call: _Call, body: dict[str, Any]) -> tuple[Completion, Change | None]:
        prompt, budget, transport = call.prompt, call.budget, await self.prepare()
        reply = ServerReply(prompt.live.restart() if prompt.live else LiveText())
        most_output = body[call.dialect.length_key]
        form = body.get("tools") or body.get("response_format")
        sent = [*body["messages"], *([turn("system", json.dumps(form))] if form else [])]
        reservation = budget and await budget.reserve(
            tokens.ceiling(sent), most_output, self.price, self.endpoint.model
        )
        began, spent = time.monotonic(), (0, 0)
        try:
            await transport.complete(body, reply)
            said = reply.completion(body["messages"], wants_json=bool(prompt.schema))
            spent = said.prompt_tokens, said.output_tokens
            self._check(call, reply, said)
        except (ModelError, asyncio.CancelledError) as failure:
            was_cut = reply.has_begun or isinstance(failure, Abandoned | asyncio.CancelledError)
            if was_cut and spent == (0, 0):
                could_have_written = round((time.monotonic() - began) * FASTEST_WRITING)
                written = max(could_have_written, reply.tokens(sent)[1])
                spent = tokens.estimate(sent), min(written, most_output)
            if budget and reservation:
                has_failed = isinstance(failure, ModelError)
                await budget.settle(reservation, *spent, "failed" if has_failed else "stopped")
            raise
        settlement = budget.settlement(reservation, *spent) if budget and reservation else None
        return replace(said, model=self.endpoint.model, had_tools="tools" in body), settlement

    def _check(self, call: _Call, reply: ServerReply, said: Completion) -> None:
        """An agent would take an empty reply for the model's mistake, and pay for ten more."""
        if said.refusal:
            return
        is_empty = not (said.text.strip() or said.tool_calls)
        has_thought = reply.shows_thinking(said)
        if said.cut_off and (is_empty or (has_thought and self._could_have_more_room(call))):
            raise NoRoomToAnswer
        if is_empty:
            raise EmptyReply
        call.dialect.thinks |= has_thought and not self.endpoint.is_local

    def _could_have_more_room(self, call: _Call) -> bool:
        with_room = replace(call.dialect, thinks=True).output_tokens(call.prompt)
        return with_room > call.dialect.output_tokens(call.prompt) and not self.endpoint.is_local

    def _most_tokens(self, prompt: Prompt, budget: Budget | None) -> int | None:
        limits = [max(self._overflows_at * 3 // 4, SMALLEST_CONTEXT)] if self._overflows_at else []
        output = self.dialect.output_tokens(prompt)
        if size := self.endpoint.context_tokens:
            limits.append(size - min(output, size // 4))
        if budget:
            affordable = tokens.fitting_reservation(budget.tokens_left - output)
            limits.append(max(affordable, SMALLEST_CONTEXT))
        return min(limits, default=None)

    def _messages(self, call: _Call) -> list[Message]:
        endpoint, messages = self.endpoint, call.dialect.messages(call.prompt)
        if call.most_tokens:
            messages = context.fit(messages, call.most_tokens)
        size = tokens.estimate(messages)
        if size > (endpoint.profile.context_tokens or size):
            raise Overflow  # since the server may cut it short without a word
        if size > SMALLEST_CONTEXT and not (endpoint.context_tokens or endpoint.is_openai):
            messages = context.with_question_last(messages)
        is_small = (endpoint.context_tokens or CONTEXT_TOKENS + 1) <= CONTEXT_TOKENS
        return list(map(inert, messages)) if is_small else messages
