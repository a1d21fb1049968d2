"""Writes values for people. A rounded value is always marked with ≈."""

import re
from decimal import Decimal

import sympy
from sympy.printing.str import StrPrinter

from agents.wolfram.engine.quantities import Quantity, check_size, name

DIGITS = 12
LONGEST_DECIMAL = 30  # places; past this a fraction is the shorter way to be exact


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Exp1(self, _: sympy.Expr) -> str:
        return "e"

    def _print_ImaginaryUnit(self, _: sympy.Expr) -> str:
        return "i"


def formula(value: sympy.Basic) -> str:
    """Writes a formula as 3x^2 and not as 3*x**2, which Markdown would take for emphasis."""
    text = _Printer().doprint(value).replace("**", "^")
    for theirs, ours in {"log": "ln", "Abs": "abs", "pi": "π", "oo": "∞"}.items():
        text = re.sub(rf"\b{theirs}\b", ours, text)
    text = re.sub(r"(?<![\^\d/])(\d+)\*(?!\d)|(\))\*(?=\()", r"\1\2", text)
    return re.sub(r"\*(?=\d)", " × ", text).replace("*", " ")


def number(value: sympy.Expr, prefer_decimal: bool = False) -> str:
    check_size(value)
    if value.is_Integer or not value.is_number or not value.is_finite:
        return formula(value)
    if decimal := _exact_decimal(value):
        if prefer_decimal or value.q > 100 or abs(value) > 10:
            return decimal
        return f"{formula(value)} = {decimal}"
    if all(part.is_Rational for part in value.as_real_imag()) and not value.is_Rational:
        return formula(sympy.expand(value))
    return f"{formula(value)} ≈ {approximate(value)}"


def quantity(value: Quantity, prefer_decimal: bool = False) -> str:
    if not value.units:
        return number(value.amount, prefer_decimal)
    units = name(value.units, several=value.amount != 1)
    return re.sub(r" °$", "°", f"{in_decimals(value.amount)} {units}")


def in_decimals(value: sympy.Expr) -> str:
    """Writes a decimal and never a fraction, as suits measurements and percentages."""
    if not value.is_Rational:
        return number(value)
    check_size(value)
    return _exact_decimal(value) or f"≈ {approximate(value)}"


def decimal(value: sympy.Rational, places: int) -> str:
    return format(Decimal(f"{value.p * 10**places // value.q}e-{places}"), "f")


def approximate(value: sympy.Expr) -> str:
    real, imaginary = value.evalf(DIGITS + 60).as_real_imag()
    if imaginary and abs(imaginary) > abs(real) * 1e-40:
        sign = "-" if imaginary < 0 else "+"
        return f"{approximate(real)} {sign} {approximate(abs(imaginary))}i"
    if not real:
        return "0"
    if not 1e-6 < abs(real) < 1e50:
        return str(sympy.Float(real, DIGITS)).replace("e+", "e").replace("e", " × 10^")
    # Every digit before the point is kept, and some after it.
    places = max(DIGITS - Decimal(str(real)).adjusted() - 1, 4)
    text = f"{Decimal(str(real)):.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _exact_decimal(value: sympy.Expr) -> str | None:
    if not value.is_Rational or 10**LONGEST_DECIMAL % value.q:
        return None
    return decimal(value, LONGEST_DECIMAL).rstrip("0").rstrip(".")
