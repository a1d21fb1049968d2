"""Graphs of functions of one variable."""

from collections.abc import Sequence
from itertools import pairwise

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.brackets import split_list
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.operators import with_real_roots
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.subjects.calculus import function_of
from parley.charts import COLOURS, Chart, Panel, Series

forms = Forms()
MOST_FUNCTIONS = 4
SAMPLES = 400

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
    if len(variables) > 1 or not 0 < len(functions) <= MOST_FUNCTIONS:
        raise Refusal(f"I plot up to {MOST_FUNCTIONS} functions of one variable.")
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


def _without_jumps(curve: Curve, visible: Range) -> Curve:
    """Leaves a gap where a curve goes from above the picture to below it, as at a pole."""
    low, high = visible
    reach = high - low  # far beyond the picture, a line's slope no longer shows
    kept = [y if y is None else min(max(y, low - 100 * reach), high + 100 * reach) for y in curve]
    for index, (before, y) in enumerate(pairwise(curve), 1):
        if before is not None and y is not None and min(before, y) < low and high < max(before, y):
            kept[index] = None
    return kept


def _draw(xs: Sequence[float], curves: Sequence[Curve], labels: Sequence[str]) -> bytes:
    from parley.charts.drawing import draw  # slow to import, and most queries need no picture

    visible = _visible_range(curves)
    series = [
        Series(label, colour, _without_jumps(curve, visible))
        for curve, label, colour in zip(curves, labels, COLOURS, strict=False)
    ]
    return draw(Chart(xs, [Panel("lines", series, y_range=visible)]))
