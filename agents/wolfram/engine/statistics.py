"""Statistics of a list of numbers."""

from collections import Counter
from collections.abc import Sequence

import sympy
from sympy import Expr

from agents.wolfram.engine.readings import Ambiguity, reads
from agents.wolfram.engine.refusals import Refusal

SAMPLE = Ambiguity("the numbers", "a sample", "a whole population")
MEDIAN_OF_HALF = Ambiguity(
    "a quartile", "the median of one half", "a spreadsheet's interpolated quartile"
)


def mean(*values: Expr) -> Expr:
    return sympy.Add(*values) / len(values)


def median(*values: Expr) -> Expr:
    ordered = sorted(values)
    return mean(ordered[len(ordered) // 2], ordered[(len(ordered) - 1) // 2])


def mode(*values: Expr) -> Expr:
    counts = Counter(values)
    top = max(counts.values())
    commonest = [value for value, count in counts.items() if count == top]
    if len(commonest) > 1:
        raise Refusal(f"There is no single mode: {', '.join(map(str, commonest))} are tied.")
    return commonest[0]


def variance(values: Sequence[Expr], is_sample: bool | None = None) -> Expr:
    if any(value.is_number and sympy.im(value) != 0 for value in values):
        raise Refusal("I find a variance or a standard deviation of real numbers only.")
    is_sample = reads(SAMPLE) if is_sample is None else is_sample
    centre = mean(*values)
    return sympy.Add(*((value - centre) ** 2 for value in values)) / (len(values) - is_sample)


def quartile(which: int, values: Sequence[Expr]) -> Expr:
    """The first or the third."""
    ordered, half = sorted(values), len(values) // 2
    if reads(MEDIAN_OF_HALF):
        return median(*(ordered[:half] if which == 1 else ordered[-half:]))
    below, quarters = divmod((len(values) - 1) * which, 4)
    return ordered[below] + (ordered[below + 1] - ordered[below]) * quarters / 4


def ranked(place: Expr, values: Sequence[Expr], from_top: bool) -> Expr:
    if not (place.is_Integer and 1 <= place <= len(values)):
        raise Refusal(f"The place in that list must be a whole number from 1 to {len(values)}.")
    return sorted(values, reverse=from_top)[int(place) - 1]


def nearest(target: Expr, *values: Expr) -> Expr:
    gap = min(abs(value - target) for value in values)
    found = {value for value in values if abs(value - target) == gap}
    if len(found) > 1:
        raise Refusal(f"{' and '.join(map(str, sorted(found)))} are equally near.")
    return found.pop()
