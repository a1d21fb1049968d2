"""The results on the way to a calculation's own, for whoever writes out its solution.

Without them a model does the long multiplications in its head, and explains a wrong figure.
"""

import re

from agents.wolfram.engine import display
from agents.wolfram.engine.notation.terms import Term
from agents.wolfram.engine.quantities import Quantity

EASY_DIGITS = 4  # significant ones
LARGEST = 10**15
LONGEST_PART = 80  # characters


def partial_results(term: Term) -> list[str]:
    """One note with those that are hard to work out and short to write, or none."""
    lines = [
        f"{part} = {result}"
        for part, value in term.operations
        if value != term.value and len(part) <= LONGEST_PART and (result := _if_hard(value))
    ]
    return [f"On the way: {'; '.join(dict.fromkeys(lines))}"] if lines else []


def _if_hard(value: Quantity) -> str:
    amount = value.amount
    if value.units or not amount.is_Rational or max(abs(amount.p), amount.q) > LARGEST:
        return ""
    written = display.number(amount, prefer_decimal=True)
    is_exact = re.fullmatch(r"-?[\d.]+", written)
    return written if is_exact and len(written.replace(".", "").strip("-0")) > EASY_DIGITS else ""
