"""Draws a chart with Matplotlib, in letters that can still be read on a phone."""

import io
import math
import os
import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any

from platformdirs import user_cache_path

# Matplotlib reads these at import. Listing a system's fonts can take longer than a request may, so
# only its own are used, and that short list is kept apart from the one of the user's programs.
os.environ["MPL_IGNORE_SYSTEM_FONTS"] = "1"
os.environ["MPLCONFIGDIR"] = str(user_cache_path("parley") / "matplotlib")

from matplotlib import font_manager, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from parley.charts import Chart, Panel, Series

# A phone shows a picture about 300 pixels wide, so these letters are 11 pixels there.
WIDTH, FONT_SIZE, DPI = 4.5, 12, 210  # inches, points, and pixels an inch
LINE = FONT_SIZE * 1.5 / 72  # inches
LETTERS_A_LINE, MOST_LINES = 32, 3  # of a label
MOST_NAMES = 4  # on the x axis
LETTERS_BESIDE_A_BAR, LETTERS_UNDER_A_POINT = 15, 9
MOST_MARKED = 40  # points of a line
FONT, INK, GRID = "DejaVu Sans", "#343a40", "#dee2e6"
STYLE: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": FONT_SIZE,
    "figure.titlesize": FONT_SIZE,
    "text.parse_math": False,  # a name with dollar signs stays text
    "text.color": INK,
    "axes.axisbelow": True,
    "axes.edgecolor": GRID,
    "axes.formatter.limits": (-4, 5),
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    "grid.color": GRID,
    "xtick.major.pad": 7,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.handlelength": 1,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1,
    "legend.labelspacing": 0.2,
}


def draw(chart: Chart) -> bytes:
    """A PNG. Matplotlib's style is global, so only one thread may call this."""
    with style.context(["default", STYLE]):
        _figure(chart).savefig(file := io.BytesIO(), format="png")
    return file.getvalue()


def _figure(chart: Chart) -> Figure:
    legends = [[_label(series) for series in panel.series] for panel in chart.panels]
    heights = []
    for panel, labels in zip(chart.panels, legends, strict=True):
        lines = math.ceil(sum(label.count("\n") + 1 for label in labels) / _columns(labels))
        heights += [(lines + bool(panel.title) or 1) * LINE, panel.height * WIDTH]
    title = "\n".join(
        _drawable(line, width=LETTERS_A_LINE + 6) for line in chart.title.splitlines()
    )
    title_height = len(title.splitlines()) * LINE
    x: Sequence[Any] = chart.x
    if chart.is_over_time:
        x = [datetime.fromisoformat(str(each)) for each in chart.x]
    figure = Figure((WIDTH, title_height + sum(heights)), DPI, layout="constrained")
    if title:
        figure.suptitle(title, x=0.01, horizontalalignment="left")
    # A legend has a row of its own, where it has the whole width and covers nothing.
    rows = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    for panel, labels, above, row in zip(chart.panels, legends, rows[::2], rows[1::2], strict=True):
        axes = row.subplots()
        marks = PLOTTERS[panel.kind](axes, x, panel)
        axes.set_xlabel(_drawable(chart.x_label))
        if panel.y_range:
            axes.set_ylim(panel.y_range)
        above.legend(
            marks,
            labels,
            title=panel.title or None,
            title_fontproperties={"weight": "bold"},
            alignment="left",
            loc="lower left",
            bbox_to_anchor=(0.02, 0),
            ncols=_columns(labels),
        )
    return figure


def _lines(axes: Axes, x: Sequence[Any], panel: Panel) -> list[Artist]:
    marks: list[Artist] = []
    for series in panel.series:
        marks += axes.plot(x, _with_gaps(series), color=series.colour, linewidth=2)
    axes.set_xlim(x[0], x[-1])
    axes.grid()
    axes.locator_params(axis="x", nbins=4)
    axes.autoscale(False)  # an axis is drawn only if it is in view
    for draw_axis in (axes.axhline, axes.axvline):
        draw_axis(0, color=INK, linewidth=0.8, zorder=1)
    return marks


def _bars(axes: Axes, names: Sequence[Any], panel: Panel) -> list[Artist]:
    places, tops = range(len(names)), [0.0] * len(names)
    marks: list[Artist] = []
    for series in panel.series:
        heights = [value or 0 for value in series.values]
        marks.append(axes.bar(places, heights, bottom=tops, color=series.colour)[0])
        tops = [top + height for top, height in zip(tops, heights, strict=True)]
    every = math.ceil(len(names) / MOST_NAMES)
    axes.set_xticks(places[::every], names[::every])
    axes.set_xlim(-0.6, len(names) - 0.4)
    axes.set_ylim(0, max(1, *tops) * 1.05)
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(axis="y")
    return marks


def _rows(axes: Axes, names: Sequence[Any], panel: Panel) -> list[Artist]:
    thickness = 0.8 / len(panel.series)
    marks: list[Artist] = []
    for number, series in enumerate(panel.series):
        places = [at - 0.4 + (number + 0.5) * thickness for at in range(len(names))]
        bars = axes.barh(places, _with_gaps(series), thickness, color=series.colour)
        axes.bar_label(bars, fmt=_figure_text, padding=3, fontsize=FONT_SIZE - 1)
        marks.append(bars[0])
    axes.set_yticks(range(len(names)), _names(names, LETTERS_BESIDE_A_BAR))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.set_xticks([])  # each bar has its figure
    axes.spines[:].set_visible(False)
    values = [0, *(value for series in panel.series for value in series.values if value)]
    margin = ((max(values) - min(values)) or 1) * (0.6 if min(values) < 0 else 0.3)
    axes.set_xlim(min(values) - margin * (min(values) < 0), max(values) + margin)
    axes.axvline(0, color=INK, linewidth=0.8)
    return marks


def _data(axes: Axes, x: Sequence[Any], panel: Panel, is_joined: bool) -> list[Artist]:
    if isinstance(x[0], str):
        names = list(dict.fromkeys(x))
        every = math.ceil(len(names) / MOST_NAMES)
        axes.set_xticks(range(len(names))[::every], _names(names, LETTERS_UNDER_A_POINT)[::every])
        x = list(map({name: at for at, name in enumerate(names)}.get, x))
    elif isinstance(x[0], datetime):
        axes.xaxis.set_major_locator(days := AutoDateLocator(minticks=2, maxticks=6))  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_formatter(ConciseDateFormatter(days))  # type: ignore[no-untyped-call]
    else:
        is_whole = all(float(each).is_integer() for each in x)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=is_whole, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="x", useOffset=False)  # a year is 2024, and not 4 + 2020
    is_crowded = len(x) > MOST_MARKED
    look: dict[str, Any] = {"marker": "o", "markersize": 5, "linewidth": 2}
    if not is_joined:
        look |= {"linewidth": 0, "markeredgewidth": 0, "alpha": 0.45 if is_crowded else 1}
    marks: list[Artist] = []
    for series in panel.series:
        points = sorted(zip(x, _with_gaps(series), strict=True), key=lambda point: point[0])
        if is_joined and is_crowded:  # a point between two gaps has no line to show it
            look |= {"markersize": 2, "linewidth": 1.2}
        marks += axes.plot(*zip(*points, strict=True), color=series.colour, **look)
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.grid()
    return marks


def _histogram(axes: Axes, edges: Sequence[Any], panel: Panel) -> list[Artist]:
    [series] = panel.series
    width = edges[1] - edges[0]
    look: dict[str, Any] = {"color": series.colour, "edgecolor": "white", "align": "edge"}
    bars = axes.bar(edges[:-1], _with_gaps(series), width, **look)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")
    return [bars[0]]


PLOTTERS: dict[str, Callable[[Axes, Sequence[Any], Panel], list[Artist]]] = {
    "lines": _lines,
    "bars": _bars,
    "rows": _rows,
    "trend": partial(_data, is_joined=True),
    "points": partial(_data, is_joined=False),
    "histogram": _histogram,
}


def _with_gaps(series: Series) -> list[float]:
    return [math.nan if value is None else value for value in series.values]


def _figure_text(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e10 else f"{value:.4g}"


def _names(names: Sequence[str], width: int) -> list[str]:
    return [_drawable(name, f"no. {at}", width, 2) for at, name in enumerate(names, 1)]


def _columns(labels: Sequence[str]) -> int:
    """As many as fit side by side, each with its mark."""
    longest = max((len(line) for label in labels for line in label.splitlines()), default=0)
    return max(1, (LETTERS_A_LINE + 6) // (longest + 4))


def _label(series: Series) -> str:
    return _drawable(series.label, series.other_label)


def _drawable(
    text: str, other: str = "", width: int = LETTERS_A_LINE, most_lines: int = MOST_LINES
) -> str:
    """What the font lacks would be a box. A sign is left out, but a letter cannot be."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    kept = "".join(each for each in text if ord(each) in _glyphs() and each.isprintable()).strip()
    if not kept or not has_letters(text):
        kept = other or kept
    return textwrap.fill(kept, width, max_lines=most_lines, placeholder="…")


def has_letters(text: str) -> bool:
    return all(ord(each) in _glyphs() for each in text if each.isalpha())


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(FONT)).get_charmap())
