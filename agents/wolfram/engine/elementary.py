"""Functions of numbers that need more than SymPy gives: a convention, or a limit of size."""

from collections.abc import Callable

import sympy
from sympy import Expr

from agents.wolfram.engine.quantities import raised
from agents.wolfram.engine.readings import Ambiguity, reads
from agents.wolfram.engine.refusals import MOST_DIGITS, Refusal, TooLarge, Undefined
from agents.wolfram.engine.restrictions import require

MOST_NESTED_FLOORS = 4
MOST_ROUNDED_DIGITS = 1100
BASE_10 = Ambiguity("log", "the logarithm to base 10", "the natural logarithm")


def whole(number: Expr, at_most: int | None = None, at_least: int | None = None) -> int:
    if not number.is_Integer or (at_least is not None and number < at_least):
        floor = "" if at_least is None else f" of at least {at_least}"
        raise Refusal(f"That needs a whole number{floor}.")
    if at_most is not None and abs(number) > at_most:
        limit = f"{at_most:,}" if at_most < 10**12 else f"{len(str(at_most)) - 1} digits"
        raise Refusal(f"That is too large: I go up to {limit} here.")
    return int(number)


def floor(number: Expr) -> Expr:
    """SymPy gives up at about a hundred digits, or searches for a proof without end."""
    _check_nesting(number)
    if number.is_number and not number.is_Rational and number.is_finite:
        size = abs(number.evalf())
        if size > 1e50:
            digits = int(sympy.log(size, 10).evalf())
            if digits > MOST_ROUNDED_DIGITS or number.has(sympy.Float):
                raise Refusal("That is too large: I do not know that many of its digits.")
            return sympy.floor(number.evalf(digits + 30))
    return sympy.floor(number)


def _check_nesting(number: Expr) -> None:
    if number.count(sympy.floor) + number.count(sympy.Mod) > MOST_NESTED_FLOORS:
        raise Refusal("I cannot round or divide that many unknown amounts one inside another.")


def rounded(number: Expr, places: Expr = sympy.S.Zero) -> Expr:
    """Halves round away from zero, as at school."""
    scale = sympy.Integer(10) ** whole(places, at_most=1000)
    return sympy.sign(number) * floor(abs(number) * scale + sympy.S.Half) / scale


def remainder(number: Expr, divisor: Expr) -> Expr:
    if divisor.is_zero:
        raise Undefined("it divides by zero")
    _check_nesting(number)
    if (ratio := number / divisor).is_number and not ratio.is_Rational:
        return number - divisor * floor(ratio)
    return sympy.Mod(number, divisor)


def log(number: Expr, base: Expr | None = None) -> Expr:
    if base is None:
        is_plain = number.is_number and not number.has(sympy.E, sympy.exp)
        base = sympy.Integer(10) if reads(BASE_10, likely=is_plain) else sympy.E
    elif base.is_zero or base == 1:
        raise Undefined("a logarithm has no base 0 or 1")
    require(number, ">")
    value = sympy.log(number, base)
    if number.is_Rational and number > 0 and base.is_Rational and base > 0:
        guess = sympy.Rational(value.evalf(30)).limit_denominator(12)  # log(8, 4) is 3/2
        return guess if number**guess.q == base**guess.p else value
    return value


def factorial(number: Expr) -> Expr:
    if number.is_number and abs(number) > 3200:
        raise TooLarge
    if number.is_Integer or not number.is_number:
        return sympy.factorial(number)
    value = sympy.gamma(number + 1)
    return value if (2 * number).is_Integer else value.evalf(60)  # the rest have no exact form


def choices(count: Callable[[Expr, Expr], Expr]) -> Callable[[Expr, Expr], Expr]:
    def counted(n: Expr, k: Expr) -> Expr:
        if not k.is_number:
            return count(n, k)
        taken = whole(k, at_most=20_000 if n.is_number else 50, at_least=0)
        if n.is_number and whole(n, at_least=0).bit_length() * min(k, n - k) > 50 * MOST_DIGITS:
            raise TooLarge
        if sympy.count_ops(n) > 3 and not n.is_number:
            raise Refusal("I choose from a number, or from a short formula such as n + 1.")
        return sympy.expand_func(count(n, taken))

    return counted


def multinomial(*counts: Expr) -> Expr:
    for count in counts:
        whole(count, at_least=0)
    return factorial(sympy.Add(*counts)) / sympy.Mul(*map(factorial, counts))


def _on_integers(function: Callable[..., int]) -> Callable[..., Expr]:
    return lambda *numbers: sympy.Integer(function(*map(whole, numbers)))


def common(
    of_integers: Callable[..., int], of_polynomials: Callable[..., Expr]
) -> Callable[..., Expr]:
    def compute(*values: Expr) -> Expr:
        has_unknowns = any(value.free_symbols for value in values)
        return of_polynomials(values) if has_unknowns else _on_integers(of_integers)(*values)

    return compute


def root(number: Expr, degree: Expr) -> Expr:
    if number.is_negative and degree.is_odd:
        return -raised(-number, 1 / degree)
    return raised(number, raised(degree, sympy.S.NegativeOne))


def digit(number: Expr, place: Expr) -> Expr:
    if not (place.is_positive and sympy.simplify(sympy.log(place, 10)).is_Integer):
        raise Refusal("Give the digit's place as a power of ten, as in digit(4521, 100).")
    return floor(abs(number) / place) % 10
