"""What one person's request may spend, however many agents work on it."""

import asyncio
import math
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import NoReturn

from sqlalchemy import Connection

from parley.errors import LimitReached
from parley.people import Asker, Place
from parley.profiles import Price
from parley.settings import Settings
from parley.store import Store
from parley.store.chains import Call, Chain, Spent
from parley.store.journal import Change, Journal
from parley.store.usage import MILLION, CallStatus, Charge, ModelCall, Outcome, today


@dataclass(frozen=True)
class Reservation:
    call: ModelCall
    price: Price
    made_at: float  # on the event loop's clock


class Budget:
    """One agent's view of the chain's limits, with that agent's own clock and journal."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        chain: Chain,
        seconds: float,
        depth: int = 0,
        journal: Journal | None = None,
        agent: str = "",
    ) -> None:
        """`agent` is the name under which usage reports show its model calls."""
        self.chain = chain
        self.depth = depth
        self.journal = journal or Journal(store.database)
        self.ended: str | None = None
        self.tokens = 0  # spent through this budget
        self.on_trouble: Callable[[Exception, Chain], Awaitable[None]] | None = None
        self._agent = agent
        self._settings = settings
        self._chains = store.chains
        self._database = store.database
        self._seconds = seconds
        self._loop = asyncio.get_running_loop()
        self._deadline = self._loop.time() + seconds
        self._alarms: dict[asyncio.Timeout, float] = {}
        self._spent = Spent()  # by the whole chain, as last read from the store
        self._steps_owed = 0
        self._booking = asyncio.Lock()
        self._pauses = 0
        self._paused_at = 0.0

    @classmethod
    async def fresh(
        cls,
        settings: Settings,
        store: Store,
        person: Asker,
        place: Place,
        seconds: float,
        agent: str = "",
    ) -> "Budget":
        """A budget with a new chain, for background work that no message asked for."""
        chain = await store.chains.start(secrets.token_hex(8), person, place)
        return cls(settings, store, chain, seconds, agent=agent)

    @property
    def is_paused(self) -> bool:
        return bool(self._pauses)

    @property
    def share_left(self) -> float:
        """From 0 to 1: what is left of the time, the tokens or the money, whichever is least."""
        limits = self._settings
        used = [self.tokens / limits.max_tokens]
        if limits.max_cost:
            used.append(self._spent.cost / (limits.max_cost * MILLION))
        return max(0, min((self._deadline - self._loop.time()) / self._seconds, 1 - max(used)))

    @property
    def tokens_left(self) -> int:
        """Of the whole chain, as far as this agent has seen."""
        return self._settings.max_tokens - self._spent.tokens

    @property
    def steps_left(self) -> int:
        return self._settings.max_steps - self._spent.steps - self._steps_owed

    async def check(self) -> None:
        """Raises LimitReached if the chain has ended."""
        steps, self._steps_owed = self._steps_owed, 0
        await self._note(await self._chains.count(self.chain.id, steps=steps))

    async def report(self, trouble: Exception) -> None:
        if self.on_trouble:
            await self.on_trouble(trouble, self.chain)

    async def take_step(self) -> None:
        """Counts a step. The count is stored with the next call, which saves a transaction.

        A step from a model call that is only replayed was counted before the restart.
        """
        if not self.journal.replayed("model"):
            self._steps_owed += 1
            await self._note(self._spent)

    async def take_call(self, call: Call | None = None) -> None:
        """Counts a call to another agent. If the call is given, it is stored for the callee."""
        if self.depth >= self._settings.max_depth:
            await self._exceed(LimitReached.of(f"{self._settings.max_depth} calls within calls"))
        await self._book(partial(self._chains.book_call, self.chain, call))

    async def reserve(
        self, prompt_tokens: int, output_tokens: int, price: Price | None = None, model: str = ""
    ) -> Reservation:
        """Books the most that a model call can cost before it is made, so no limit is passed."""
        price = price or Price(self._settings.input_price, self._settings.output_price)
        charge = _charge(prompt_tokens, output_tokens, price)
        run_id = self.journal.run_id
        call = ModelCall(secrets.token_hex(8), today(), self._agent, model, charge, run_id)
        await self._book(partial(self._chains.reserve, self.chain, call))
        return Reservation(call, price, self._loop.time())

    def settlement(
        self,
        reservation: Reservation,
        prompt_tokens: int,
        output_tokens: int,
        status: CallStatus = "answered",
    ) -> Change:
        """The change to the store that replaces a reservation with what the call really cost."""
        charge = _charge(prompt_tokens, output_tokens, reservation.price)
        self.tokens += charge.tokens
        unused = reservation.call.reserved.tokens - charge.tokens
        self._spent = replace(self._spent, tokens=self._spent.tokens - unused)
        outcome = Outcome(charge, status, self._loop.time() - reservation.made_at)
        return partial(self._chains.settle, self.chain, reservation.call, outcome)

    async def settle(
        self,
        reservation: Reservation,
        prompt_tokens: int,
        output_tokens: int,
        status: CallStatus = "answered",
    ) -> None:
        settlement = self.settlement(reservation, prompt_tokens, output_tokens, status)
        await self._database.transact(settlement)

    def end(self, reason: str) -> None:
        """Interrupts the work, because the chain has ended."""
        if not self.ended:
            self.ended = reason
            self._deadline = self._loop.time()
            self._set_alarms()

    @asynccontextmanager
    async def watch(self, grace: float = 0) -> AsyncIterator[None]:
        """Interrupts the block with LimitReached when time runs out or the chain ends.

        An outer watch takes some `grace`, so that an inner one can report what was done so far.
        """
        try:
            async with asyncio.timeout(None) as alarm:
                self._alarms[alarm] = grace
                self._set_alarms()
                try:
                    yield
                finally:
                    del self._alarms[alarm]
        except TimeoutError:
            if not alarm.expired():
                raise
            late = LimitReached.of(f"{self._seconds:g} seconds")
            raise (LimitReached(self.ended) if self.ended else late) from None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the clock, for a wait that is not the agent's doing."""
        if not self._pauses:
            self._paused_at = self._loop.time()
        self._pauses += 1
        self._set_alarms()
        try:
            yield
        finally:
            self._pauses -= 1
            if not self._pauses and not self.ended:
                self._deadline += self._loop.time() - self._paused_at
            self._set_alarms()

    def _set_alarms(self) -> None:
        running = self.ended or not self._pauses
        for alarm, grace in self._alarms.items():
            if not alarm.expired():
                alarm.reschedule(self._deadline + grace if running else None)

    async def _book(self, booking: Callable[[Spent, int, Connection], Spent]) -> None:
        """The booking is given the limits, and the steps that the store has not yet counted."""
        limits = self._settings
        most_cost = round((limits.max_cost or 0) * MILLION)
        most = Spent(limits.max_steps, limits.max_calls, limits.max_tokens, most_cost)
        async with self._booking:  # so that a refusal has ended the chain before a parallel call
            steps, self._steps_owed = self._steps_owed, 0
            try:
                self._spent = await self.journal.commit(partial(booking, most, steps))
            except LimitReached as limit:
                await self.report(limit)
                await self._exceed(limit)

    async def _note(self, spent: Spent) -> None:
        self._spent = spent
        if spent.ended:
            self.ended = spent.ended
            raise LimitReached(spent.ended)
        if spent.steps + self._steps_owed > self._settings.max_steps:
            await self._exceed(LimitReached.of(f"{self._settings.max_steps} steps"))

    async def _exceed(self, limit: LimitReached) -> NoReturn:
        self.ended = str(limit)
        await self._chains.end([self.chain.id], self.ended)
        raise limit


def _charge(prompt_tokens: int, output_tokens: int, price: Price) -> Charge:
    cost = prompt_tokens * price.input + output_tokens * price.output
    return Charge(prompt_tokens + output_tokens, math.ceil(cost))
