"""Graphs of functions of one variable."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import sympy
from PIL import Image, ImageDraw, ImageFont

from agents.wolfram.answer import Answer
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.brackets import split_list
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.operators import with_real_roots
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.subjects.calculus import function_of

forms = Forms()
COLOURS = ("#5865f2", "#e8590c", "#2f9e44", "#c2255c")
SAMPLES = 400
# Drawn at twice the size and scaled down, since Pillow does not smooth lines.
WIDTH, HEIGHT = 1280, 800
LEFT, TOP, RIGHT, BOTTOM = 130, 70, WIDTH - 40, HEIGHT - 70

Curve = list[float | None]
Range = tuple[float, float]


@forms.handles(
    r"(?:plot|graph|draw|sketch)\b(?: (?:a )?(?:graph|plot))?(?: of)?{A}"
    r"(?:,? (?:for [a-z] )?(?:from|between|for) (?:[a-z] ?= ?)?{L} (?:to|and) (?:[a-z] ?= ?)?{H})?",
    example="plot x^2 - 4 from -5 to 5",
)
def plot(a: str, l: str, h: str) -> Answer:  # noqa: E741
    functions = [function_of(part, "") for part in split_list(a)]
    variables = set().union(*(formula.free_symbols for formula, _, _ in functions))
    if len(variables) > 1 or not 0 < len(functions) <= len(COLOURS):
        raise Refusal(f"I plot up to {len(COLOURS)} functions of one variable.")
    (low, start), (high, end) = parse_algebra(l or "-10"), parse_algebra(h or "10")
    if not (low.is_real and high.is_real and low < high):
        raise Refusal("The range must run from a smaller number to a larger one.")
    xs = [float(low + (high - low) * step / SAMPLES) for step in range(SAMPLES + 1)]
    real = [(with_real_roots(formula, variable), variable) for formula, _, variable in functions]
    curves = [[_height(formula, variable, x) for x in xs] for formula, variable in real]
    labels = [shown for _, shown, _ in functions]
    picture = _draw(xs, curves, labels)
    return Answer(
        f"plot {', '.join(labels)} from {start} to {end}", "the plot is attached", (), [picture]
    )


def _height(formula: sympy.Expr, variable: sympy.Symbol, x: float) -> float | None:
    try:
        y = float(formula.xreplace({variable: sympy.Float(x)}))
    except (TypeError, ArithmeticError):  # complex or undefined here
        return None
    return y if abs(y) < 1e300 else None


def _visible_range(curves: Sequence[Curve]) -> Range:
    """Returns the range of y to draw: all values, unless a pole would flatten the rest."""
    ys = sorted(y for curve in curves for y in curve if y is not None)
    if not ys:
        raise Refusal("That has no real values in this range.")
    low, high = ys[len(ys) // 25], ys[-1 - len(ys) // 25]
    if ys[-1] - ys[0] < 4 * (high - low) or low == high:
        low, high = ys[0], ys[-1]
    margin = (high - low) / 12 or abs(low) or 1
    return low - margin, high + margin


def _ticks(low: float, high: float) -> Iterator[float]:
    power = 10.0 ** math.floor(math.log10((high - low) / 8))
    step = next(power * n for n in (1, 2, 5, 10) if (high - low) / (power * n) <= 10)
    return (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))


def _draw(xs: Sequence[float], curves: Sequence[Curve], labels: Sequence[str]) -> bytes:
    low, high = _visible_range(curves)
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(24)

    def across(x: float) -> float:
        return LEFT + (x - xs[0]) / (xs[-1] - xs[0]) * (RIGHT - LEFT)

    def down(y: float) -> float:
        return BOTTOM - (min(max(y, low), high) - low) / (high - low) * (BOTTOM - TOP)

    for x in _ticks(xs[0], xs[-1]):
        pen.line([across(x), TOP, across(x), BOTTOM], "#dee2e6" if x else "#495057", 2)
        pen.text((across(x), BOTTOM + 14), f"{x:g}", "#495057", font, "mt")
    for y in _ticks(low, high):
        pen.line([LEFT, down(y), RIGHT, down(y)], "#dee2e6" if y else "#495057", 2)
        pen.text((LEFT - 14, down(y)), f"{y:g}", "#495057", font, "rm")

    legend = float(LEFT)
    for curve, label, colour in zip(curves, labels, COLOURS, strict=False):
        for (x0, y0), (x1, y1) in pairwise(zip(xs, curve, strict=True)):
            if y0 is not None and y1 is not None and (low <= y0 <= high or low <= y1 <= high):
                pen.line([across(x0), down(y0), across(x1), down(y1)], colour, 5)
        pen.text((legend, TOP - 24), label[:60], colour, font, "ls")
        legend += pen.textlength(label[:60], font) + 40

    png = io.BytesIO()
    image.reduce(2).save(png, "PNG")
    return png.getvalue()
