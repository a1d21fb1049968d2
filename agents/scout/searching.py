"""Searches the web, through the owner's SearXNG or else through ddgs."""

import asyncio
import json
from dataclasses import dataclass

import aiohttp

from agents.scout.fetching import read_capped
from parley.certificates import trust
from parley.errors import CallFailed
from parley.settings import Settings
from parley.threads import in_own_thread

MOST_RESULTS = 6
MOST_SECONDS = 20
LOOK_UP_SECONDS = 3
A_SEARCH_ENGINE = "duckduckgo.com"
NO_JSON = "SearXNG sent no results in JSON. My owner must list json under search.formats"


@dataclass(frozen=True)
class Hit:
    title: str
    link: str
    snippet: str


class WebSearch:
    """Its methods raise CallFailed, whose message goes after "I don't know: "."""

    def __init__(self, settings: Settings) -> None:
        self._searxng = settings.searxng_url
        self._public_web = settings.public_web

    async def check(self) -> None:
        """Without a network, ddgs would try each of its engines in turn before it gave up."""
        if self._searxng:
            return
        if not self._public_web:
            raise CallFailed("my owner has turned off my searching of the web")
        look_up = asyncio.get_running_loop().getaddrinfo(A_SEARCH_ENGINE, 443)
        try:
            await asyncio.wait_for(look_up, LOOK_UP_SECONDS)
        except OSError:
            raise CallFailed("I have no network, so I cannot search the web") from None

    async def search(self, query: str) -> list[Hit]:
        await self.check()
        try:
            async with asyncio.timeout(MOST_SECONDS):
                if self._searxng:
                    return await _ask_searxng(self._searxng, query)
                return await in_own_thread(lambda: _ask_ddgs(query))
        except TimeoutError:
            raise CallFailed(f"the search took over {MOST_SECONDS} seconds") from None


async def _ask_searxng(base: str, query: str) -> list[Hit]:
    # To SearXNG, a word that begins with one of these picks an engine, a language or a redirect.
    words = " ".join(word.lstrip("!:<?") for word in query.split())
    asked = {"q": words, "format": "json", "safesearch": "1"}
    try:
        async with (
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust())) as session,
            session.get(f"{base}/search", params=asked, allow_redirects=False) as response,
        ):
            if response.status not in (200, 403):
                raise CallFailed(f"SearXNG answered with status {response.status}")
            found = json.loads(await read_capped(response))
        results = found["results"][:MOST_RESULTS]
        hits = [Hit(str(r["title"]), str(r["url"]), str(r.get("content") or "")) for r in results]
    except (aiohttp.ClientError, ConnectionError):
        raise CallFailed("I cannot reach SearXNG, so I cannot search the web") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise CallFailed(NO_JSON) from None
    if not hits and found.get("unresponsive_engines"):
        raise CallFailed("SearXNG's engines did not answer. It may have no network")
    return hits


def _ask_ddgs(query: str) -> list[Hit]:
    from ddgs import DDGS
    from ddgs.exceptions import DDGSException

    try:
        results = DDGS().text(query, max_results=MOST_RESULTS)
    except DDGSException:  # it raises the same for no results as for engines that refuse
        raise CallFailed("the search engines gave no results") from None
    return [Hit(each["title"], each["href"], each["body"]) for each in results]
