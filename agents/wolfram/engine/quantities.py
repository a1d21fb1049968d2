"""Exact amounts with units. SymPy holds the amount, and Pint gives the conversion factors."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any

import pint
import sympy

from agents.wolfram.engine import matrices
from agents.wolfram.engine.readings import Ambiguity, reads, state
from agents.wolfram.engine.refusals import (
    MOST_DIGITS,
    MOST_ROOTED_DIGITS,
    Mismatch,
    Refusal,
    TooLarge,
    TooLargeForRoot,
    Undefined,
)
from agents.wolfram.engine.restrictions import require
from agents.wolfram.engine.unit_names import LABELS, Units, units_of

_PINT: Any = pint.UnitRegistry(non_int_type=Fraction)
SCALES_WITH_OFFSET = {"degree_Celsius", "degree_Fahrenheit"}
# Pint's year is the astronomer's 365.25 days. People mean the common one.
YEARS_IN = {"month": Fraction(1, 12), "year": Fraction(1)}
YEARS_IN |= {"decade": Fraction(10), "century": Fraction(100)}
REAL_ROOT = Ambiguity("the root of a negative number", "the real root", "the complex root")
HIGHEST_EXACT_ROOT = 10_000  # to compare a root, SymPy builds a polynomial of that degree
_COHERENT = "kg,m,m^2,m^3,s,mol,K,m s^-1,m s^-2,Hz,N,J,W,Pa,V,A,ohm,coulomb,farad,J K^-1"


@dataclass(frozen=True)
class Quantity:
    amount: sympy.Expr
    units: Units = field(default_factory=dict)

    def plain(self) -> sympy.Expr:
        """The amount, for work that takes no units. An angle counts in radians."""
        return self.to({}).amount

    def entries(self) -> list["Quantity"]:
        """Those of a vector or a matrix, or else the quantity itself."""
        amounts = self.amount if matrices.is_matrix(self.amount) else [self.amount]
        return [Quantity(amount, self.units) for amount in amounts]

    def simplified(self) -> "Quantity":
        """In one SI unit, where its units come to one: kg m/s^2 is N, and J/atm is m^3."""
        kinds = [_dimensions({unit: 1}) for unit in self.units]
        is_mixed = len({dimension for kind in kinds for dimension in kind}) > 1  # L/km is no area
        is_familiar = len(kinds) == 2 and (  # km/h, kW hours and N m are best left as they are
            all(len(kind) == 1 for kind in kinds)
            or self.units.keys() & {"hour", "day", "week", *YEARS_IN}
            or self.units == {"newton": 1, "meter": 1}
            or self.units.keys() & {"force_pound"}
        )
        if len(kinds) > 1 and is_mixed and not is_familiar:
            for units in map(units_of, _COHERENT.split(",")):
                if _dimensions(units) == _dimensions(self.units):
                    return self.to(units)
        return self

    def to(self, units: Units) -> "Quantity":
        if units == self.units:
            return self
        kinds = _dimensions(self.units), _dimensions(units)
        angle = not (self.units and units) and {"angle": 1} in kinds
        if kinds[0] != kinds[1] and not (angle and {} in kinds):
            names = [name(side) or "a plain number" for side in (units, self.units)]
            raise Mismatch(f"The units do not match: {' and '.join(sorted(names))}.")
        if SCALES_WITH_OFFSET & {*self.units, *units}:
            return Quantity(_temperature(self, units), units)
        return Quantity(self.amount * _factor(self.units, units), units)

    def __neg__(self) -> "Quantity":
        return Quantity(-self.amount, self.units)

    def __add__(self, other: "Quantity") -> "Quantity":
        _refuse_offsets(self, other)
        return Quantity(matrices.added(self.amount, other.to(self.units).amount), self.units)

    def __mul__(self, other: "Quantity") -> "Quantity":
        return self.times(other)

    def times(self, other: "Quantity", sign: str = "*") -> "Quantity":
        """Units of one kind merge into the first of them, so mph times minutes is miles."""
        _refuse_offsets(self, other)
        amount, units = matrices.multiplied(self.amount, other.amount, sign), dict(self.units)
        for unit, power in other.units.items():
            kind = _dimensions({unit: 1})
            kept = next((mine for mine in units if _dimensions({mine: 1}) == kind), unit)
            amount *= _factor({unit: power}, {kept: power})
            units[kept] = units.get(kept, 0) + power
        check_size(amount)
        product = Quantity(amount, {unit: power for unit, power in units.items() if power})
        return product if _dimensions(product.units) else product.to({})

    def __truediv__(self, other: "Quantity") -> "Quantity":
        if matrices.is_matrix(other.amount):
            raise Mismatch("I cannot divide by a vector or a matrix. Multiply by its inverse.")
        return self * other.power(sympy.Integer(-1))

    def power(self, exponent: sympy.Expr) -> "Quantity":
        _refuse_offsets(self)
        if matrices.is_matrix(exponent):
            raise Mismatch("An exponent cannot be a vector or a matrix.")
        if not all((power * exponent).is_Integer for power in self.units.values()):
            self = _in_si_base(self)  # the root of J/kg is a speed
        powers = {unit: power * exponent for unit, power in self.units.items()}
        if not all(power.is_Integer and abs(power) < 100 for power in powers.values()):
            raise Refusal(f"I cannot raise {name(self.units)} to that power.")
        units = {unit: int(power) for unit, power in powers.items() if power}
        return Quantity(raised(self.amount, exponent), units)


def raised(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    if matrices.is_matrix(base):
        return matrices.power(base, exponent)
    if base.is_zero and exponent.is_negative:
        raise Undefined("it divides by zero")
    if base.is_zero and exponent.is_zero:
        raise Undefined("zero to the power of zero has no agreed value")
    if exponent.is_negative:
        require(base, "!=")
    if exponent.is_Rational and exponent.q % 2 == 0:
        require(base, ">=")
    if base is sympy.E:
        return exponential(exponent)
    if exponent.is_number and exponent.is_finite:
        longest = max((max(abs(n.p), n.q) for n in base.atoms(sympy.Rational)), default=2)
        digits = sympy.log(sympy.Float(longest), 10).evalf()
        if base.is_number and base.is_finite and not base.is_Rational and (size := abs(base.n())):
            digits = max(digits, abs(sympy.log(size, 10).evalf()))
        if abs(exponent.evalf()) * digits > MOST_DIGITS:
            raise TooLarge
        if not exponent.is_Integer and digits > MOST_ROOTED_DIGITS:
            raise TooLargeForRoot
    is_odd_root = exponent.is_Rational and exponent.q > 1 and exponent.q % 2
    if is_odd_root and base.is_negative and reads(REAL_ROOT):
        return (-1) ** (exponent.p % 2) * raised(-base, exponent)
    if base.is_number and exponent.is_Rational and exponent.q > HIGHEST_EXACT_ROOT and base != 1:
        return sympy.Pow(base, exponent, evaluate=False).evalf(60)
    return base**exponent


def exponential(x: sympy.Expr, function: Callable[..., sympy.Expr] = sympy.exp) -> sympy.Expr:
    if x.is_number and x.is_finite and abs(x.evalf()) > MOST_DIGITS * 2.3:
        raise TooLarge
    return function(x)


def check_size(amount: sympy.Expr) -> None:
    for number in amount.atoms(sympy.Rational):
        if max(abs(number.p), number.q).bit_length() > MOST_DIGITS * 10 // 3:
            raise TooLarge


def pint_value(constant: str, units: Units) -> Quantity:
    return Quantity(_definition(constant)[0] / _in_base_units(units), units)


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
        raise Mismatch("Arithmetic on °C and °F is ambiguous. Use kelvin or plain numbers.")


def _temperature(quantity: Quantity, units: Units) -> sympy.Expr:
    if [*quantity.units.values(), *units.values()] != [1, 1]:
        raise Refusal("I convert °C and °F only on their own.")
    zero, one = (
        sympy.Rational(_PINT.Quantity(Fraction(mark), *quantity.units).to(*units).magnitude)
        for mark in (0, 1)
    )
    return zero + (one - zero) * quantity.amount


def _factor(source: Units, target: Units) -> sympy.Expr:
    years = [sum(side.get(unit, 0) for unit in YEARS_IN) for side in (source, target)]
    if years[0] != years[1]:
        state("A year is taken as 365 days, and a month as a twelfth of that.")
    return _in_base_units(source) / _in_base_units(target)


def _in_si_base(quantity: Quantity) -> Quantity:
    bases = {next(iter(_dimensions({unit: 1}))): unit for unit in units_of("kg m s A K mol")}
    if not (kinds := _dimensions(quantity.units)).keys() <= bases.keys():
        return quantity
    return quantity.to({bases[kind]: int(power) for kind, power in kinds.items()})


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
