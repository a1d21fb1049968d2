"""Degrees or radians, where an angle is written without either."""

import sympy
from sympy import Expr

from agents.wolfram.engine.quantities import Quantity
from agents.wolfram.engine.readings import Ambiguity, lean, reads, settle

DEGREES = Ambiguity("the angle", "degrees", "radians")
RESULT_IN_DEGREES = Ambiguity("the angle that is asked for", "degrees", "radians")
INVERSES = (sympy.asin, sympy.acos, sympy.atan)


def in_radians(angle: Quantity) -> Expr:
    """A bare number above one turn, 2π, is likely to be in degrees."""
    amount = angle.plain()
    if angle.units:
        lean(RESULT_IN_DEGREES, "degree" in angle.units)
        return amount
    if not (amount.is_number and amount.is_real) or amount.is_zero:
        return amount
    if amount.has(*INVERSES):
        is_degrees = reads(RESULT_IN_DEGREES, likely=False)
    elif amount.has(sympy.pi):
        return amount
    else:
        is_degrees = reads(DEGREES, likely=bool(abs(amount) > 2 * sympy.pi))
        lean(RESULT_IN_DEGREES, is_degrees)
    return amount * sympy.pi / 180 if is_degrees else amount


def as_result(radians: Expr) -> Expr:
    if radians.is_number and radians.is_real and reads(RESULT_IN_DEGREES, likely=False):
        return radians * 180 / sympy.pi
    return radians


def use_radians() -> None:
    """For calculus, whose rules hold only in radians."""
    settle(DEGREES, False)
    settle(RESULT_IN_DEGREES, False)
