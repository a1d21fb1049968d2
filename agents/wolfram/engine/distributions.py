"""The common probability distributions. Discrete ones are exact, and the rest have 30 digits."""

from collections.abc import Callable
from dataclasses import dataclass

import mpmath
import sympy
from sympy import Expr, Rational

from agents.wolfram.engine.refusals import Refusal

MOST_TERMS = 5000
DIGITS = 30
TAIL_DIGITS = 330  # so that 1 - cdf keeps its digits far out in a normal tail


@dataclass(frozen=True)
class Distribution:
    name: str
    mean: Expr
    variance: Expr
    at_most: Callable[[Expr], Expr]  # the cumulative probability
    exactly: Callable[[Expr], Expr] | None = None  # None if it is continuous

    def below(self, x: Expr, or_equal: bool) -> Expr:
        if x.is_infinite:
            return sympy.Integer(int(x is sympy.oo))
        return self.at_most(x) - (0 if or_equal else self.mass(x))

    def mass(self, x: Expr) -> Expr:
        return self.exactly(x) if self.exactly else sympy.S.Zero

    def quantile(self, p: Expr) -> Expr:
        """By bisection, so it is only for continuous distributions."""
        _require(0 < p < 1, "The probability must be between 0 and 1.")
        low, high = Rational(-1), Rational(1)
        while self.at_most(low) > p or self.at_most(high) < p:
            _require(high < 10**30, "That lies too far out in the tail.")
            low, high = low * 16, high * 16
        for _ in range(int(high).bit_length() + 70):
            if (found := self.at_most(middle := (low + high) / 2)) == p:
                return middle
            low, high = (middle, high) if found < p else (low, middle)
        return sympy.Float(low, DIGITS)


def normal(mean: Expr, deviation: Expr) -> Distribution:
    _require(deviation > 0, "The standard deviation must be above 0.")

    def at_most(x: Expr) -> Expr:
        z = (x - mean) / deviation
        tail = (sympy.erfc(abs(z) / sympy.sqrt(2)) / 2).evalf(DIGITS)
        return sympy.S.Half if z.is_zero else tail if z < 0 else 1 - sympy.Float(tail, TAIL_DIGITS)

    name = f"normal with mean {_short(mean)} and standard deviation {_short(deviation)}"
    return Distribution(name, mean, deviation**2, at_most)


def binomial(n: Expr, p: Expr) -> Distribution:
    _require(n.is_Integer and n >= 0, "The number of trials must be a whole number.")
    _require(0 <= p <= 1, "The probability of success must be from 0 to 1.")
    p = _summable(p)
    return _discrete(
        f"binomial with n = {n} and p = {_short(p)}",
        (n * p, n * p * (1 - p)),
        (0, n),
        lambda k: sympy.binomial(n, k) * p**k * (1 - p) ** (n - k),
    )


def poisson(rate: Expr) -> Distribution:
    _require(rate > 0, "The mean must be above 0.")
    rate = _summable(rate)
    return _discrete(
        f"Poisson with mean {_short(rate)}",
        (rate, rate),
        (0, sympy.oo),
        lambda k: sympy.exp(-rate) * rate**k / sympy.factorial(k),
    )


def geometric(p: Expr, counts_trials: bool = True) -> Distribution:
    _require(0 < p <= 1, "The probability of success must be above 0, and at most 1.")
    first, p = int(counts_trials), _summable(p)
    return _discrete(
        f"geometric with p = {_short(p)}",
        ((1 - p) / p + first, (1 - p) / p**2),
        (first, sympy.oo),
        lambda k: (1 - p) ** (k - first) * p,
    )


def exponential(rate: Expr) -> Distribution:
    _require(rate > 0, "The rate must be above 0.")
    name = f"exponential with rate {_short(rate)}"
    return Distribution(name, 1 / rate, 1 / rate**2, lambda x: 1 - sympy.exp(-rate * max(x, 0)))


def uniform(low: Expr, high: Expr) -> Distribution:
    _require(low < high, "The range must run from a smaller number to a larger one.")
    return Distribution(
        f"continuous uniform from {_short(low)} to {_short(high)}",
        (low + high) / 2,
        (high - low) ** 2 / 12,
        lambda x: (min(max(x, low), high) - low) / (high - low),
    )


def student(freedom: Expr) -> Distribution:
    _check_freedom(freedom)

    def at_most(x: Expr) -> Expr:
        tail = _numeric(mpmath.betainc, freedom / 2, sympy.S.Half, 0, freedom / (freedom + x**2))
        return tail / 2 if x < 0 else 1 - tail / 2

    mean = sympy.S.Zero if freedom > 1 else sympy.nan
    variance = freedom / (freedom - 2) if freedom > 2 else sympy.nan
    return Distribution(f"t with {freedom} degrees of freedom", mean, variance, at_most)


def chi_squared(freedom: Expr) -> Distribution:
    _check_freedom(freedom)
    return Distribution(
        f"chi-squared with {freedom} degrees of freedom",
        freedom,
        2 * freedom,
        lambda x: _numeric(mpmath.gammainc, freedom / 2, 0, max(x, sympy.S.Zero) / 2),
    )


def normal_between(*values: Expr) -> Expr:
    """Takes x, or x, mean and deviation. With two or four values, the first two are a range."""
    ends, rest = values[: 2 - len(values) % 2], values[2 - len(values) % 2 :]
    law = normal(*(rest or (sympy.S.Zero, sympy.S.One)))
    low, high = (-sympy.oo, *ends)[-2:]
    return law.below(high, True) - law.below(low, True)


def _discrete(
    name: str, moments: tuple[Expr, Expr], ends: tuple[int, Expr], mass: Callable[[Expr], Expr]
) -> Distribution:
    first, last = ends
    too_many = f"That is too large: I count up to {MOST_TERMS:,} trials or events."
    _require(last is sympy.oo or last <= MOST_TERMS, too_many)

    def exactly(k: Expr) -> Expr:
        _require(min(k, last) <= MOST_TERMS, too_many)
        return mass(k) if k.is_Integer and first <= k <= last else sympy.S.Zero

    def at_most(x: Expr) -> Expr:
        _require((top := min(sympy.floor(x), last)) <= MOST_TERMS, too_many)
        return sympy.Add(*(mass(sympy.Integer(k)) for k in range(first, top + 1)))

    return Distribution(name, *moments, at_most, exactly)


def _numeric(function: Callable[..., object], *arguments: Expr) -> Expr:
    with mpmath.workdps(2 * DIGITS):
        values = [mpmath.mpf(sympy.N(each, 2 * DIGITS)) for each in arguments]
        try:
            return sympy.Float(function(*values, regularized=True), 2 * DIGITS)
        except mpmath.libmp.NoConvergence:
            raise Refusal("That lies too far out in the tail.") from None


def _check_freedom(freedom: Expr) -> None:
    _require(0 < freedom <= MOST_TERMS, f"I take degrees of freedom above 0, up to {MOST_TERMS:,}.")


def _summable(parameter: Expr) -> Expr:
    """The exact powers of a number such as π/6 would add up to a formula of a thousand terms."""
    if not parameter.is_Rational:
        return parameter.evalf(DIGITS)
    is_short = max(parameter.p, parameter.q) < 10**DIGITS
    _require(is_short, f"That is too large: I take a probability or mean of up to {DIGITS} digits.")
    return parameter


def _short(value: Expr) -> str:
    return f"{float(value):.10g}"


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise Refusal(problem)


STANDARD = normal(sympy.S.Zero, sympy.S.One)
