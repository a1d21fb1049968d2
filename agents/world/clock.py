"""The world's time. No process ticks it: it is real time plus an offset."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

DAY = 86_400
DAWN, DUSK = 6, 21


@dataclass
class Clock:
    real: float  # when the world was loaded; in a private world it stands still
    offset: float = 0

    @property
    def now(self) -> float:
        return self.real + self.offset

    @property
    def moment(self) -> datetime:
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=self.now)

    @property
    def hour(self) -> float:
        return self.now % DAY / 3600

    @property
    def is_night(self) -> bool:
        return not DAWN <= self.hour < DUSK

    @property
    def daylight(self) -> float:
        """The light level, from 0 to 1. It changes over the two hours around dawn and dusk."""
        return max(0, min(1, (min(self.hour - DAWN, DUSK - self.hour) + 1) / 2))

    def advance(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise ValueError("the clock only goes forwards")
        self.offset += seconds

    def advance_to(self, hour: float) -> None:
        """Advances the clock to the next time that it is this hour of the day."""
        self.advance((hour * 3600 - self.now) % DAY)

    def __str__(self) -> str:
        return f"{self.moment:%A %H:%M}"
