"""Downloads one link, within limits, and with the guard's checks at every redirect."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from agents.scout.guard import Guard, NotPublic, public_socket
from parley.certificates import trust
from parley.errors import CallFailed

LARGEST_PAGE = 10_000_000  # bytes, once it is unpacked
MOST_SECONDS = 20
MOST_REDIRECTS = 5
REDIRECTS = (301, 302, 303, 307, 308)
HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Parley)"}
VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


class BadStatus(CallFailed):
    def __init__(self, status: int) -> None:
        super().__init__(f"the site answered with status {status}")
        self.status = status


@dataclass(frozen=True)
class Download:
    url: URL  # after any redirects
    content_type: str
    data: bytes
    charset: str | None = None  # if the header names one
    # Headers with which to ask for it again. The status is then 304 unless it has changed.
    validators: Mapping[str, str] = field(default_factory=dict)


class Fetcher:
    def __init__(
        self, guard: Guard, resolver: AbstractResolver | None = None, seconds: float = MOST_SECONDS
    ) -> None:
        self._guard = guard
        self._resolver = resolver
        self._seconds = seconds

    async def fetch(self, link: str) -> Download:
        """Raises CallFailed, whose message goes after "I did not read the link: "."""
        async with self._within_limits():
            for _ in range(MOST_REDIRECTS + 1):
                if isinstance(got := await self._get(self._guard.check(link), {}), Download):
                    return got
                link = got
        raise CallFailed(f"it redirects more than {MOST_REDIRECTS} times")

    async def fetch_once(self, link: str, headers: Mapping[str, str]) -> Download | str:
        """The page, or where it redirects to. Raises as `fetch` does."""
        async with self._within_limits():
            return await self._get(self._guard.check(link), headers)

    @asynccontextmanager
    async def _within_limits(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._seconds):
                yield
        except TimeoutError:
            raise CallFailed(f"it takes over {self._seconds:g} seconds to load") from None
        except aiohttp.ClientConnectorError as error:
            raise CallFailed(_why_not_connected(error)) from None
        except (aiohttp.InvalidURL, ValueError):
            raise CallFailed("it is not a valid link, or leads to one that is not") from None
        except (aiohttp.ClientError, OSError):
            raise CallFailed("the site broke off, or sent something that is not a page") from None

    async def _get(self, url: URL, headers: Mapping[str, str]) -> Download | str:
        """Each hop has its own session, with no cookies."""
        sockets = None if self._guard.trusts(url) else public_socket
        connector = aiohttp.TCPConnector(
            resolver=self._resolver, socket_factory=sockets, ssl=trust()
        )
        async with (
            aiohttp.ClientSession(connector=connector, headers=HEADERS) as session,
            session.get(url, headers=headers, allow_redirects=False) as response,
        ):
            if response.status in REDIRECTS and (location := response.headers.get("Location")):
                return str(url.join(URL(location)))
            if response.status != 200:
                raise BadStatus(response.status)
            data = await read_capped(response)
            given = ((asking, response.headers.get(name)) for name, asking in VALIDATORS.items())
            validators = {asking: value for asking, value in given if value and value.isascii()}
            return Download(url, response.content_type, data, response.charset, validators)


async def read_capped(response: aiohttp.ClientResponse) -> bytes:
    too_large = CallFailed(f"it is over {LARGEST_PAGE // 10**6} MB")
    if (response.content_length or 0) > LARGEST_PAGE:
        raise too_large
    data = bytearray()
    async for chunk in response.content.iter_chunked(2**16):
        data += chunk
        if len(data) > LARGEST_PAGE:
            raise too_large
    return bytes(data)


def _why_not_connected(error: aiohttp.ClientConnectorError) -> str:
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "there is no site of that name, or I have no network"
    if isinstance(error, aiohttp.ClientSSLError):
        return "its certificate or its encryption is faulty"
    if isinstance(error.os_error, NotPublic):
        return "it is not at a public address, and my owner has not allowed that host"
    return "the site cannot be reached, or I have no network"
