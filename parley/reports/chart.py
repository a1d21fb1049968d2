"""A report as a picture: tokens, requests and waiting times, day by day."""

import io
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from PIL import Image, ImageDraw, ImageFont

from parley.reports.report import Dimension, Report, Row
from parley.store.activity import Figures

WIDTH, HEIGHT = 1400, 1100
MARGIN, LEFT, RIGHT = 30, 130, WIDTH - 30
MOST_BARS, MOST_DATES, WIDEST_BAR = 62, 7, 120
# Okabe and Ito's colours, which people with colour blindness can tell apart.
BLUE, SKY, RED = "#0072b2", "#56b4e9", "#d55e00"
COLOURS = (BLUE, "#e69f00", "#009e73", "#cc79a7", SKY)
GREY, INK, GRID = "#adb5bd", "#343a40", "#dee2e6"
LONGEST_LABEL = 32


@dataclass(frozen=True)
class Series:
    label: str
    colour: str
    values: Sequence[float]  # one for each bar


def draw_chart(report: Report, by: Dimension) -> bytes:
    """A PNG, in which the tokens are coloured by that dimension."""
    period = report.period
    days_a_bar = math.ceil(period.days / MOST_BARS)
    starts = [period.first + timedelta(n) for n in range(0, period.days, days_a_bar)]

    def bars(rows: Sequence[Row] | None = None) -> list[Figures]:
        """The figures of these rows of the table, or else all of them."""
        sums, values = [Figures() for _ in starts], {row.value for row in rows or ()}
        for key, figures in report.figures.items():
            if rows is None or getattr(key, by) in values:
                sums[(key.day - period.first).days // days_a_bar].add(figures)
        return sums

    spenders = [row for row in report.rows(by) if row.figures.tokens]
    named = [row for row in spenders if row.value is not None][: len(COLOURS)]
    tokens = [
        Series(_label(row, place), colour, [bar.tokens for bar in bars([row])])
        for place, (row, colour) in enumerate(zip(named, COLOURS, strict=False), 1)
    ]
    if rest := [row for row in spenders if row not in named]:
        label = _label(rest[0], len(named) + 1) if len(rest) == 1 else "others"
        tokens.append(Series(label, GREY, [bar.tokens for bar in bars(rest)]))

    asked = [bar.requests for bar in bars()]
    requests = [
        Series("did not fail", BLUE, [each.count - each.failed for each in asked]),
        Series("failed", RED, [each.failed for each in asked]),
    ]
    waits = [
        Series("median", BLUE, [each.wait(50) or 0 for each in asked]),
        Series(
            "95th percentile", SKY, [(each.wait(95) or 0) - (each.wait(50) or 0) for each in asked]
        ),
    ]

    canvas = _Canvas([f"{day:%b} {day.day}" for day in starts])
    span = "a day" if days_a_bar == 1 else f"{days_a_bar} days"
    canvas.write(MARGIN, 50, f"{period} (UTC). Each bar is {span}.")
    canvas.panel(f"Tokens by {by}", tokens, top=105, bottom=480)
    canvas.panel("Requests", requests, top=575, bottom=760)
    canvas.panel("Seconds waited", waits, top=855, bottom=1040)
    return canvas.png()


class _Canvas:
    def __init__(self, dates: Sequence[str]) -> None:
        self._dates = dates
        self._slot = (RIGHT - LEFT) / len(dates)
        self._image = Image.new("RGB", (WIDTH, HEIGHT), "white")
        self._pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(24)

    def write(self, x: float, y: float, text: str, anchor: str = "ls") -> None:
        self._pen.text((x, y), text, INK, self._font, anchor)

    def panel(self, title: str, stack: Sequence[Series], top: int, bottom: int) -> None:
        """Stacked bars, under a title and a legend."""
        top = self._heading(title, stack, top) + 32
        highest = max(map(sum, zip(*(series.values for series in stack), strict=True)), default=0)
        step = _step(highest, lines=(bottom - top) // 50)
        steps = max(math.ceil(highest / step), 1)
        scale = (bottom - top) / (steps * step)
        for value in range(0, steps * step + 1, step):
            self._pen.line([LEFT, bottom - value * scale, RIGHT, bottom - value * scale], GRID, 2)
            self.write(LEFT - 14, bottom - value * scale, _short(value), "rm")
        half = min(self._slot * 0.8, WIDEST_BAR) / 2
        for index, day in enumerate(self._dates):
            x, base = LEFT + (index + 0.5) * self._slot, float(bottom)
            for series in stack:
                if (height := series.values[index] * scale) > 0:
                    self._pen.rectangle([x - half, base - height, x + half, base], series.colour)
                    base -= height
            if index % math.ceil(len(self._dates) / MOST_DATES) == 0:
                self.write(x, bottom + 34, day, "ms")

    def png(self) -> bytes:
        self._image.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    def _heading(self, title: str, stack: Sequence[Series], y: int) -> int:
        """Gives the baseline of its last line."""
        self._pen.text((MARGIN, y), title, INK, self._font, "ls", stroke_width=0.6)
        x = indent = MARGIN + 250.0
        for series in stack:
            width = 30 + self._pen.textlength(series.label, self._font)
            if x + width > RIGHT:
                x, y = indent, y + 34
            self._pen.rectangle([x, y - 20, x + 20, y], series.colour)
            self.write(x + 30, y, series.label)
            x += width + 30
        return y


def _label(row: Row, place: int) -> str:
    """The font has only ASCII. A name in another script is pointed to in the table instead."""
    letters = unicodedata.normalize("NFKD", row.name)
    kept = " ".join(letters.encode("ascii", "ignore").decode().split())
    if not kept or any(c.isalpha() and not c.isascii() for c in letters):
        return f"row {place} of the table"
    return kept if len(kept) <= LONGEST_LABEL else f"{kept[:16]}...{kept[-13:]}"


def _step(highest: float, lines: int) -> int:
    """A round, whole distance between grid lines."""
    power = 10 ** math.floor(math.log10(max(highest / lines, 1)))
    return next(int(power * n) for n in (1, 2, 5, 10) if power * n * lines >= highest)


def _short(number: int) -> str:
    for size, letter in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return str(number)
