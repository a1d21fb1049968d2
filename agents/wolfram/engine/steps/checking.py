"""Whether two formulas are the same function."""

import sympy
from sympy import Expr, Rational

from agents.wolfram.engine.steps import WrongStep

POINTS = (Rational(37, 100), Rational(83, 100), Rational(191, 100), Rational(433, 100))


def check_equal(one: Expr, other: Expr, action: str) -> None:
    """To 20 digits at several points, since SymPy cannot always simplify a difference to 0."""
    symbols = sorted(one.free_symbols | other.free_symbols, key=str)
    compared = 0
    for point in POINTS:
        values = {symbol: point + Rational(index, 7) for index, symbol in enumerate(symbols)}
        a, b = (side.subs(values).evalf(40) for side in (one, other))
        if a.is_finite and b.is_finite:
            if abs(a - b) > 1e-20 * (1 + abs(a)):
                raise WrongStep(action)
            compared += 1
    if not compared or any(side.has(sympy.Integral, sympy.Derivative) for side in (one, other)):
        raise WrongStep(action)
