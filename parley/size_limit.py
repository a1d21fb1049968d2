"""Limits what an httpx2 client reads of a reply."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import httpx2

Refusal = Callable[[], Exception]


def size_limit(most_bytes: int, refusal: Refusal) -> Callable[[httpx2.Response], Awaitable[None]]:
    """A response hook, since an SDK reads the body before we see it. Ask for no compression."""

    async def limit(response: httpx2.Response) -> None:
        response.stream = _Limited(response.stream, most_bytes, refusal)

    return limit


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: Any, most_bytes: int, refusal: Refusal) -> None:
        self._stream = stream
        self._most_bytes = most_bytes
        self._refusal = refusal

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > self._most_bytes:
                raise self._refusal()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
