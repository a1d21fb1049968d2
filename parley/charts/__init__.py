"""Charts as plain data. drawing.py makes a picture of one.

The plotting library is large and slow to import, so a bot never loads it: it calls `picture`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from parley.workers import Worker, ask_once

# Okabe and Ito's colours, which people with colour blindness can tell apart.
BLUE, SKY, RED = "#0072b2", "#56b4e9", "#d55e00"
COLOURS = (BLUE, "#e69f00", "#009e73", "#cc79a7", SKY)
GREY = "#adb5bd"
SECONDS = 60


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    values: Sequence[float | None]  # one for each x. None is a gap
    other_label: str = ""  # for when the font lacks a letter of the label


@dataclass(frozen=True)
class Panel:
    """One plot. Its kind is one of:

    lines      curves of functions, with both axes drawn
    bars       stacked bars of whole counts, over names
    rows       bars that lie side by side, each beside its name
    trend      data joined by lines, over numbers, times or names
    points     the same, not joined
    histogram  counts between edges, so there is one more x than there are values
    """

    kind: Literal["lines", "bars", "rows", "trend", "points", "histogram"]
    series: Sequence[Series]
    title: str = ""
    height: float = 0.65  # as a share of the chart's width, without the title and the legend
    y_range: tuple[float, float] | None = None


@dataclass(frozen=True)
class Chart:
    """Panels, one under another, with the same x."""

    x: Sequence[float] | Sequence[str]
    panels: Sequence[Panel]
    title: str = ""
    x_label: str = ""
    is_over_time: bool = False  # whether each x is a moment, in ISO form


async def picture(chart: Chart) -> bytes:
    """A PNG, from a process that lives only as long as that takes. Raises OSError if it fails."""
    return await ask_once(Worker("parley.charts.worker", bytes), chart, seconds=SECONDS)
