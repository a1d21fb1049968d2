"""Records whose messages a request is shown, so that their /forget reaches its answer."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from parley.agent import Channel, Quote


@dataclass(frozen=True)
class NotedChannel:
    channel: Channel
    note: Callable[[Iterable[int]], Awaitable[None]]  # takes the ids of the authors

    async def recent(self) -> list[Quote]:
        return await self._noted(await self.channel.recent())

    async def read(self, most: int, since: datetime | None = None) -> list[Quote]:
        return await self._noted(await self.channel.read(most, since))

    async def _noted(self, quotes: list[Quote]) -> list[Quote]:
        await self.note(quote.author_id for quote in quotes)
        return quotes
