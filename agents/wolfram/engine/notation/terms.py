"""A term is a value, with a plain statement of how it was read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import sympy

from agents.wolfram.engine import compounds, display, matrices
from agents.wolfram.engine.constants import PHYSICAL
from agents.wolfram.engine.functions import FUNCTIONS
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.readings import state
from agents.wolfram.engine.refusals import MOST_DIGITS, Mismatch, Refusal, TooLarge
from agents.wolfram.engine.unit_names import Units, units_of

ONE = Quantity(sympy.Integer(1))
MOST_OPERATIONS = 6


@dataclass(frozen=True)
class Term:
    value: Quantity
    shown: str
    is_percentage: bool = False
    operations: tuple[tuple[str, Quantity], ...] = ()  # the first few within it, with their values

    def bracketed(self) -> "Term":
        return replace(self, shown=f"({self.shown})")

    def made_from(self, left: "Term", right: "Term") -> "Term":
        operations = (*left.operations, *right.operations, (self.shown, self.value))
        return replace(self, operations=operations[:MOST_OPERATIONS])


def number(text: str) -> Term:
    text = text.replace(",", "")
    if text.startswith(("0x", "0b", "0o")):
        return Term(Quantity(sympy.Integer(int(text, 0))), text)
    if "_" in text:
        digits, _, base = text.partition("_")
        return Term(Quantity(sympy.Integer(in_base(digits, int(base)))), text)
    if abs(int(text.lower().partition("e")[2] or 0)) > MOST_DIGITS:
        raise TooLarge
    return Term(Quantity(sympy.Rational(Fraction(text))), text)


def in_base(digits: str, base: int) -> int:
    if not 2 <= base <= 36:
        raise Refusal("I know the bases from 2 to 36.")
    try:
        return int(digits, base)
    except ValueError:
        raise Refusal(f"{digits[:40]} is not a number in base {base}.") from None


def physical(symbol: str) -> Term:
    constant = PHYSICAL[symbol]
    state(f"{symbol} is {constant.title}: {display.quantity(constant.value, is_scientific=True)}.")
    return Term(constant.value, symbol)


def molar_mass(formula: str) -> Term:
    value = Quantity(compounds.molar_mass(formula), units_of("g mol^-1"))
    return Term(value, f"molar mass of {formula}")


def listed(items: Sequence[Term], is_square: bool) -> Term:
    value = matrices.from_items([item.value.plain() for item in items])
    inside = ", ".join(item.shown for item in items)
    return Term(Quantity(value), f"[{inside}]" if is_square else f"({inside})")


def measured(amount: Term, units: Units) -> Term:
    shown = f"{amount.shown} {name(units, amount.value != ONE)}"
    return Term(Quantity(amount.value.amount, units), re.sub(r" °$", "°", shown))


def adjacent(left: Term, right: Term) -> Term:
    is_coefficient = re.fullmatch(r"-?[\d.]+", left.shown) and not right.shown[0].isdigit()
    joint = " × " if "/" in left.shown or right.shown[0].isdigit() else " " * (not is_coefficient)
    return Term(left.value * right.value, left.shown + joint + right.shown)


def raised(base: Term, exponent: Term) -> Term:
    if base.value.amount.is_number and exponent.value.units and not base.value.units:
        power = base.value.power(exponent.value.amount)  # 10^3 m
        value = Quantity(power.amount, exponent.value.units)
    else:
        value = base.value.power(exponent.value.plain())
    return Term(value, f"{base.shown}^{exponent.shown}")


def combined(left: Term, sign: str, right: Term) -> Term:
    a, b = left.value, right.value
    is_product = sign in ("*", "×", "·")
    operand = f"({right.shown})" if not is_product and "/" in name(b.units) else right.shown
    if is_product:
        value = a.times(b, sign)
        is_dot = matrices.is_matrix(a.amount) and not matrices.is_matrix(value.amount)
        return Term(value, f"{left.shown} {'·' if is_dot else '×'} {operand}")
    match sign:
        case "/" | "per":
            return Term(a / b, f"{left.shown} / {operand}")
        case "//":
            return Term(FUNCTIONS["floor"]([a / b]), f"floor({left.shown} / {operand})")
        case "choose":
            return Term(FUNCTIONS["binomial"]([a, b]), f"{left.shown} choose {operand}")
        case "P":
            return Term(FUNCTIONS["perm"]([a, b]), f"permutations({left.shown}, {operand})")
    if any(matrices.is_matrix(side.amount) or side.amount.is_real is False for side in (a, b)):
        raise Mismatch("mod takes real numbers.")
    rest = Quantity(
        FUNCTIONS["mod"]([Quantity(a.amount), Quantity(b.to(a.units).amount)]).amount, a.units
    )
    return Term(rest, f"{left.shown} mod {operand}")
