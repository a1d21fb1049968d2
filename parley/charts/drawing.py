"""Draws a chart with Matplotlib, in letters that can still be read on a phone."""

import io
import math
import os
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

from platformdirs import user_cache_path

# Matplotlib reads these at import. Listing a system's fonts can take longer than a request may, so
# only its own are used, and that short list is kept apart from the one of the user's programs.
os.environ["MPL_IGNORE_SYSTEM_FONTS"] = "1"
os.environ["MPLCONFIGDIR"] = str(user_cache_path("parley") / "matplotlib")

from matplotlib import font_manager, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from parley.charts import Chart, Panel, Series

# A phone shows a picture about 300 pixels wide, so these letters are 11 pixels there.
WIDTH, FONT_SIZE, DPI = 4.5, 12, 210  # inches, points, and pixels an inch
LINE = FONT_SIZE * 1.5 / 72  # inches
LETTERS_A_LINE, MOST_LINES = 32, 3  # of a label
MOST_NAMES = 4  # on the x axis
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
    title_height = len(chart.title.splitlines()) * LINE
    figure = Figure((WIDTH, title_height + sum(heights)), DPI, layout="constrained")
    if chart.title:
        figure.suptitle(chart.title, x=0.01, horizontalalignment="left")
    # A legend has a row of its own, where it has the whole width and covers nothing.
    rows = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    for panel, labels, above, row in zip(chart.panels, legends, rows[::2], rows[1::2], strict=True):
        axes = row.subplots()
        marks = (_lines if panel.kind == "lines" else _bars)(axes, chart.x, panel)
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
        heights = [math.nan if value is None else value for value in series.values]
        marks += axes.plot(x, heights, color=series.colour, linewidth=2)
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


def _columns(labels: Sequence[str]) -> int:
    """As many as fit side by side, each with its mark."""
    longest = max((len(line) for label in labels for line in label.splitlines()), default=0)
    return max(1, (LETTERS_A_LINE + 6) // (longest + 4))


def _label(series: Series) -> str:
    """What the font lacks would be a box. A sign is left out, but a letter cannot be."""
    text = unicodedata.normalize("NFC", " ".join(series.label.split()))
    kept = "".join(each for each in text if ord(each) in _glyphs() and each.isprintable()).strip()
    if not kept or any(each.isalpha() and ord(each) not in _glyphs() for each in text):
        kept = series.other_label or kept
    return textwrap.fill(kept, LETTERS_A_LINE, max_lines=MOST_LINES, placeholder="…")


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(font_manager.get_font(font_manager.findfont(FONT)).get_charmap())
