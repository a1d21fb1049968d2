"""Failures that tests can inject: failed or slow requests, and lost or repeated events."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from playground.records import Event, User


@dataclass
class Fault:
    """Applies to the next `times` requests whose "METHOD /path" matches `route`."""

    route: str
    status: int | None = None
    code: int = 0
    delay: float = 0  # seconds between doing the work and replying
    after: bool = False  # fail only once the work is done, as a proxy can
    times: int = 1
    retry_after: float = 0.1  # seconds, for a 429


@dataclass
class Faults:
    pending: list[Fault] = field(default_factory=list)
    # How often a bot is sent an event: 0 loses it, and 2 repeats it.
    deliveries: Callable[[User, Event], int] = lambda bot, event: 1

    def take(self, request_line: str) -> Fault | None:
        for fault in self.pending:
            if fault.times and re.search(fault.route, request_line):
                fault.times -= 1
                return fault
        return None
