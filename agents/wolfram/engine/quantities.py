"""Exact amounts with units. SymPy holds the amount, and Pint gives the conversion factors."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any

import pint
import sympy

from agents.wolfram.engine.refusals import MOST_DIGITS, Refusal, TooLarge, Undefined
from agents.wolfram.engine.unit_names import LABELS, Units

_PINT: Any = pint.UnitRegistry(non_int_type=Fraction)
SCALES_WITH_OFFSET = {"degree_Celsius", "degree_Fahrenheit"}
# Pint's year is the astronomer's 365.25 days. People mean the common one.
YEARS_IN = {"month": Fraction(1, 12), "year": Fraction(1)}
YEARS_IN |= {"decade": Fraction(10), "century": Fraction(100)}


@dataclass(frozen=True)
class Quantity:
    amount: sympy.Expr
    units: Units = field(default_factory=dict)

    def plain(self) -> sympy.Expr:
        """The amount, for work that takes no units. An angle counts in radians."""
        return self.to({}).amount

    def to(self, units: Units) -> "Quantity":
        if units == self.units:
            return self
        kinds = _dimensions(self.units), _dimensions(units)
        angle = not (self.units and units) and {"angle": 1} in kinds
        if kinds[0] != kinds[1] and not (angle and {} in kinds):
            names = [name(side) or "a plain number" for side in (units, self.units)]
            raise Refusal(f"The units do not match: {' and '.join(sorted(names))}.")
        if SCALES_WITH_OFFSET & {*self.units, *units}:
            return Quantity(_temperature(self, units), units)
        return Quantity(self.amount * _in_base_units(self.units) / _in_base_units(units), units)

    def __neg__(self) -> "Quantity":
        return Quantity(-self.amount, self.units)

    def __add__(self, other: "Quantity") -> "Quantity":
        _refuse_offsets(self, other)
        return Quantity(self.amount + other.to(self.units).amount, self.units)

    def __mul__(self, other: "Quantity") -> "Quantity":
        """Units of one kind merge into the first of them, so mph times minutes is miles."""
        _refuse_offsets(self, other)
        amount, units = self.amount * other.amount, dict(self.units)
        for unit, power in other.units.items():
            kind = _dimensions({unit: 1})
            kept = next((mine for mine in units if _dimensions({mine: 1}) == kind), unit)
            amount *= _in_base_units({unit: power}) / _in_base_units({kept: power})
            units[kept] = units.get(kept, 0) + power
        check_size(amount)
        product = Quantity(amount, {unit: power for unit, power in units.items() if power})
        return product if _dimensions(product.units) else product.to({})

    def __truediv__(self, other: "Quantity") -> "Quantity":
        return self * other.power(sympy.Integer(-1))

    def power(self, exponent: sympy.Expr) -> "Quantity":
        _refuse_offsets(self)
        powers = {unit: power * exponent for unit, power in self.units.items()}
        if not all(power.is_Integer and abs(power) < 100 for power in powers.values()):
            raise Refusal(f"I cannot raise {name(self.units)} to that power.")
        units = {unit: int(power) for unit, power in powers.items() if power}
        return Quantity(raised(self.amount, exponent), units)


def raised(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    if base.is_zero and exponent.is_negative:
        raise Undefined("it divides by zero")
    if base.is_zero and exponent.is_zero:
        raise Undefined("zero to the power of zero has no agreed value")
    if exponent.is_number and exponent.is_finite:
        longest = max((max(abs(n.p), n.q) for n in base.atoms(sympy.Rational)), default=2)
        if abs(exponent) * sympy.log(sympy.Float(longest), 10).evalf() > MOST_DIGITS:
            raise TooLarge
    return base**exponent


def check_size(amount: sympy.Expr) -> None:
    if amount.is_Rational and max(abs(amount.p), amount.q).bit_length() > MOST_DIGITS * 10 // 3:
        raise TooLarge


def name(units: Units, several: bool = True) -> str:
    def written(unit: str, power: int, several: bool) -> str:
        label = LABELS[unit].several if several else LABELS[unit].one
        return label if power == 1 else f"{label}^{power}"

    above = [written(unit, power, several) for unit, power in units.items() if power > 0]
    below = [written(unit, -power, False) for unit, power in units.items() if power < 0]
    if not above:
        return " ".join(f"per {label}" for label in below)
    return "/".join([" ".join(above), *below])


def _refuse_offsets(*quantities: Quantity) -> None:
    if any(SCALES_WITH_OFFSET & quantity.units.keys() for quantity in quantities):
        raise Refusal("Arithmetic on °C and °F is ambiguous. Use kelvin or plain numbers.")


def _temperature(quantity: Quantity, units: Units) -> sympy.Expr:
    if [*quantity.units.values(), *units.values()] != [1, 1]:
        raise Refusal("I convert °C and °F only on their own.")
    zero, one = (
        sympy.Rational(_PINT.Quantity(Fraction(mark), *quantity.units).to(*units).magnitude)
        for mark in (0, 1)
    )
    return zero + (one - zero) * quantity.amount


def _in_base_units(units: Units) -> sympy.Expr:
    return sympy.Mul(*(_definition(unit)[0] ** power for unit, power in units.items()))


def _dimensions(units: Units) -> dict[str, int]:
    total: dict[str, int] = {}
    for unit, power in units.items():
        for dimension, count in _definition(unit)[1].items():
            total[dimension] = total.get(dimension, 0) + count * power
    return {dimension: count for dimension, count in total.items() if count}


@cache
def _definition(unit: str) -> tuple[sympy.Expr, dict[str, int]]:
    """Returns a unit's size in base units, and its dimensions.

    Angles and bits get dimensions here, since Pint gives them none.
    """
    if unit in ("degree", "radian"):
        return sympy.pi / 180 if unit == "degree" else sympy.Integer(1), {"angle": 1}
    if unit in YEARS_IN:
        return sympy.Rational(YEARS_IN[unit] * 365 * 86400), {"[time]": 1}
    base = _PINT.Quantity(Fraction(1), unit).to_base_units()
    return sympy.Rational(base.magnitude), dict(base.dimensionality) or {"information": 1}
