"""Fetches as a crawler should: where robots.txt allows, and no faster than it and we say."""

import asyncio
import time
from collections.abc import Mapping
from http import HTTPStatus

from protego import Protego
from yarl import URL

from agents.scout.fetching import MOST_REDIRECTS, BadStatus, Download, Fetcher
from agents.scout.guard import Guard
from parley.errors import CallFailed

ROBOT = "Parley"
PAUSE = 1.0  # seconds between two requests to a host, at least
LONGEST_PAUSE = 60
LARGEST_ROBOTS = 500 * 1024  # bytes that are read of it, as RFC 9309 asks


class Disallowed(CallFailed):
    pass


class Pace:
    """When each host was last asked, by any visitor."""

    def __init__(self) -> None:
        self._asked_at: dict[str | None, float] = {}

    async def wait_for_turn(self, url: URL, pause: float) -> None:
        now = time.monotonic()
        turn = self._asked_at[url.host] = max(now, self._asked_at.get(url.host, -pause) + pause)
        await asyncio.sleep(turn - now)


class Visitor:
    """For one round, since it reads each robots.txt once. Its methods raise CallFailed."""

    def __init__(self, guard: Guard, pace: Pace) -> None:
        self._guard = guard
        self._fetcher = Fetcher(guard)
        self._pace = pace
        self._rules: dict[URL, Protego] = {}

    async def get(self, link: str, headers: Mapping[str, str] = {}) -> Download | str:
        """The page, or where it redirects to."""
        rules = await self.rules(url := self._guard.check(link))
        if not await asyncio.to_thread(rules.can_fetch, str(url), ROBOT):
            raise Disallowed("its robots.txt does not allow that")
        await self._pace.wait_for_turn(url, max(rules.crawl_delay(ROBOT) or 0, PAUSE))
        return await self._fetcher.fetch_once(link, headers)

    async def follow(self, link: str) -> Download:
        for _ in range(MOST_REDIRECTS + 1):
            if isinstance(got := await self.get(link), Download):
                return got
            link = got
        raise CallFailed(f"it redirects more than {MOST_REDIRECTS} times")

    async def rules(self, url: URL) -> Protego:
        if (origin := url.origin()) not in self._rules:
            rules = await asyncio.to_thread(Protego.parse, await self._robots(origin))
            if (rules.crawl_delay(ROBOT) or 0) > LONGEST_PAUSE:
                raise CallFailed(f"its robots.txt asks for over {LONGEST_PAUSE} s between requests")
            self._rules[origin] = rules
        return self._rules[origin]

    async def _robots(self, origin: URL) -> str:
        """A site that has none allows everything. One that cannot say allows nothing."""
        await self._pace.wait_for_turn(url := origin / "robots.txt", PAUSE)
        try:
            robots = await self._fetcher.fetch(str(url))
        except BadStatus as refusal:
            if is_outage(refusal):
                raise
            return ""
        return robots.data[:LARGEST_ROBOTS].decode("utf-8-sig", "replace")


def is_outage(failure: CallFailed) -> bool:
    """False for what the site says about one address."""
    if isinstance(failure, BadStatus):
        return failure.status == HTTPStatus.TOO_MANY_REQUESTS or failure.status >= 500
    return not isinstance(failure, Disallowed)
