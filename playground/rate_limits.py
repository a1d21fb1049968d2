"""Discord's rate limits, as fixed windows."""

import time
from collections.abc import Hashable
from dataclasses import dataclass


@dataclass
class Window:
    limit: int
    remaining: int
    ends: float

    @property
    def seconds_left(self) -> float:
        return max(round(self.ends - time.monotonic(), 3), 0.001)


class RateLimit:
    def __init__(self, limit: int, seconds: float) -> None:
        self.limit = limit
        self.seconds = seconds
        self._windows: dict[Hashable, Window] = {}

    def spend(self, key: Hashable) -> Window:
        """Counts a request. It is over the limit if `remaining` is then negative."""
        now = time.monotonic()
        # Windows are equally long, so the oldest is always the first to end.
        while self._windows and self._windows[oldest := next(iter(self._windows))].ends <= now:
            del self._windows[oldest]
        window = self._windows.setdefault(key, Window(self.limit, self.limit, now + self.seconds))
        window.remaining -= 1
        return window
