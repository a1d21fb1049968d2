"""The one model client, for OpenAI, compatible servers and the local model alike.

`Model`, here, falls back along a bot's profiles. `server.py` gets a usable reply from one of them,
through `transport.py`. `dialect.py` writes the request, `replies.py` reads the reply, and
`failures.py` names what went wrong. `context.py` and `tokens.py` make a prompt fit.
"""

import asyncio
import logging
import time
from collections.abc import Mapping, Sequence
from typing import Any

from parley import tracing
from parley.budget import Budget
from parley.completions import Completion, LiveText, Message
from parley.errors import ModelError
from parley.local import CONTEXT_TOKENS
from parley.local.fixed_prompts import FixedPrompts, declare
from parley.model.dialect import Prompt
from parley.model.endpoint import find_endpoint
from parley.model.failures import rest_after
from parley.model.server import Server
from parley.profiles import ModelChoice, names_in
from parley.settings import Settings
from parley.store.journal import Change
from parley.store.usage import MILLION

log = logging.getLogger(__name__)

# A request sends its prompt several times, so one text may take only a part of what it can spend.
SPENDING_SHARE = 5
CONTEXT_SHARE, SMALL_CONTEXT_SHARE = 3, 5


class Model:
    def __init__(self, settings: Settings, name: ModelChoice = None, backoff: float = 0.5) -> None:
        """`name` is a profile, a model of the default profile's server, or a list of these."""
        endpoints = [find_endpoint(settings, each) for each in names_in(name)]
        self._servers = [Server(endpoint, backoff) for endpoint in endpoints]
        self._resting_until = dict.fromkeys(self._servers, 0.0)
        first = endpoints[0]
        self.name, self.is_local, self.can_see = first.model, first.is_local, first.can_see
        self.has_aids = first.has_aids
        self._settings = settings

    @property
    def context_tokens(self) -> int:
        """The published size is known once the model is prepared."""
        return self._servers[0].context_tokens

    @property
    def room(self) -> int:
        """Tokens of files, or of one step's results, within the context and the owner's limits."""
        limits, size, price = self._settings, self.context_tokens, self._servers[0].price.input
        spendable: list[float | None] = [limits.max_tokens, limits.tokens_for_a_person]
        if price:
            money = limits.max_cost, limits.cost_for_a_person
            spendable += [most * MILLION / price for most in money if most]
        share = SMALL_CONTEXT_SHARE if size <= CONTEXT_TOKENS else CONTEXT_SHARE
        return min(size // share, int(min(filter(None, spendable))) // SPENDING_SHARE)

    async def complete(
        self,
        messages: Sequence[Message],
        budget: Budget | None,
        *,
        max_tokens: int = 2000,
        schema: Mapping[str, Any] | None = None,
        tools: Sequence[Mapping[str, Any]] = (),
        live: LiveText | None = None,
    ) -> Completion:
        """Raises ModelError or LimitReached. The reply has text, tool calls or a refusal.

        A server that takes native tools is offered the `tools` in place of the `schema`. With
        `live`, the reply is streamed into it.
        """
        prompt = Prompt(messages, max_tokens, schema, tools, live)
        if budget is None:
            return (await self._first_reply(prompt, None))[0]

        async def ask() -> tuple[dict[str, Any], Change | None]:
            said, settlement = await self._first_reply(prompt, budget)
            return vars(said), settlement

        return Completion(**await budget.journal.once_with("model", ask))

    async def prepare(self) -> None:
        """Loads the SDK and the prices now, so that the first request does not wait for them."""
        for server in self._servers:
            await server.prepare()

    async def declare_fixed(
        self, agent: str, prompts: Sequence[Sequence[Message]], comes_first: bool = False
    ) -> None:
        """Tells the local model how the agent's prompts begin, so that it reads that only once.

        They are saved to disk, so they must hold no person's words.
        """
        if self.is_local:
            options = {"read_ahead": self._settings.warm_up, "comes_first": comes_first}
            fixed = FixedPrompts.model_validate({"agent": agent, "prompts": prompts, **options})
            await declare(fixed, self._servers[0].endpoint.url, self._servers[0].endpoint.key)

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers))

    async def _first_reply(
        self, prompt: Prompt, budget: Budget | None
    ) -> tuple[Completion, Change | None]:
        """A server that has just failed is tried last, so the next person does not wait for it."""
        now = time.monotonic()
        in_order = sorted(self._servers, key=lambda server: self._resting_until[server] > now)
        causes = []
        for server in in_order:
            is_last = server is in_order[-1]
            try:
                with tracing.model_span(server.endpoint.model):
                    reply = await server.complete(prompt, budget, may_wait=is_last)
                    tracing.note_completion(reply[0])
            except ModelError as failure:
                self._resting_until[server] = time.monotonic() + rest_after(failure)
                if budget:
                    await budget.report(failure)
                if len(in_order) == 1:
                    raise
                causes.append(f"{server.endpoint.name}: {failure}")
                log.warning("The model failed. %s", causes[-1])
            else:
                self._resting_until[server] = 0
                return reply
        raise ModelError(f"every model failed ({'; '.join(causes)})")
