"""Asks Wolfram|Alpha. Nothing is cached, since its terms forbid that."""

import asyncio
import time
from dataclasses import replace
from urllib.parse import urlsplit

import aiohttp

from agents.wolfram.answer import AlphaError, Answer
from agents.wolfram.pods import read_reply
from parley.certificates import trust

LARGEST_REPLY = 4_000_000
RETRY_AFTER_REFUSAL = 600  # seconds; a bad app id or a spent quota would fail again at once
# Unless told where the asker is, Wolfram|Alpha goes by the host's address, and tells it to anyone
# who asks. All three ways to say so are used. The address is one reserved for documentation.
STAND_IN_PLACE = {"ip": "192.0.2.1", "latlong": "51.4779,0.0", "location": "Greenwich, London"}


class Alpha:
    def __init__(self, url: str, app_id: str, seconds: float = 20) -> None:
        self._url = url
        self._app_id = app_id
        self._seconds = seconds
        self._http: aiohttp.ClientSession | None = None
        self._retry_at = 0.0

    async def answer(self, query: str) -> Answer:
        """Returns Wolfram|Alpha's answer, with its plots. Raises AlphaError."""
        if time.monotonic() < self._retry_at:
            raise AlphaError("it refused the app id, or its quota is spent")
        params = {"appid": self._app_id, "input": query, "format": "plaintext,image"}
        body = await self._fetch(self._url, params | STAND_IN_PLACE, self._seconds)
        parsed = await asyncio.to_thread(read_reply, query, body)
        plots = await asyncio.gather(*map(self._plot, parsed.plot_urls))
        answer = replace(parsed.answer, pictures=[plot for plot in plots if plot])
        if not all(plots):
            return replace(answer, notes=[*answer.notes, "A plot did not load. It is at the link."])
        return answer

    async def close(self) -> None:
        if self._http:
            await self._http.close()

    async def _plot(self, url: str) -> bytes | None:
        """Downloads a plot, but only from Wolfram's own hosts or the configured one."""
        address = urlsplit(url)
        ours = (address.hostname or "").endswith(".wolframalpha.com")
        if not ours and address.netloc != urlsplit(self._url).netloc:
            return None
        try:
            return await self._fetch(url, {}, self._seconds / 4)
        except AlphaError:
            return None

    async def _fetch(self, url: str, params: dict[str, str], seconds: float) -> bytes:
        self._http = self._http or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=trust())
        )
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.get(url, params=params, allow_redirects=bool(params)) as response,
            ):
                if params and response.status in (401, 403, 429):
                    self._retry_at = time.monotonic() + RETRY_AFTER_REFUSAL
                    raise AlphaError("it refused the app id, or its quota is spent")
                if response.status != 200:
                    raise AlphaError(f"HTTP {response.status}")
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > LARGEST_REPLY:
                        raise AlphaError("its reply is too large")
                return bytes(body)
        except TimeoutError:
            raise AlphaError("it did not reply in time") from None
        except aiohttp.ClientError:  # its text is dropped, since it quotes the URL with the app id
            raise AlphaError("it cannot be reached") from None
