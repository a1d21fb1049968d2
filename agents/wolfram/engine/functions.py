"""The functions that a query can name."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import sympy
from sympy import Expr

from agents.wolfram.engine.quantities import Quantity, raised
from agents.wolfram.engine.refusals import Refusal, TooLarge, Undefined

MOST_ARGUMENTS = 10_000


@dataclass(frozen=True)
class Function:
    name: str  # as the Input line shows it
    compute: Callable[..., Expr]
    fewest: int = 1
    most: int = 1
    keeps_units: bool = False

    def __call__(self, arguments: Sequence[Quantity]) -> Quantity:
        if not self.fewest <= len(arguments) <= self.most:
            raise Refusal(f"{self.name} cannot take {len(arguments)} value(s).")
        first = arguments[0]
        if first.units and self.name in _UNIT_ROOTS:
            return first.power(sympy.Rational(1, _UNIT_ROOTS[self.name]))
        units = first.units if self.keeps_units else {}
        # In round(2.345 km, 1), only the first value is a length.
        alike = arguments if self.most == MOST_ARGUMENTS else arguments[:1]
        amounts = [argument.to(units).amount for argument in alike]
        value = self.compute(*amounts, *(other.plain() for other in arguments[len(alike) :]))
        if value.has(sympy.zoo, sympy.nan):
            raise Undefined(f"{self.name} has no value there")
        return Quantity(value, units)


def whole(number: Expr, at_most: int | None = None, at_least: int | None = None) -> int:
    if not number.is_Integer or (at_least is not None and number < at_least):
        floor = "" if at_least is None else f" of at least {at_least}"
        raise Refusal(f"That needs a whole number{floor}.")
    if at_most is not None and abs(number) > at_most:
        raise Refusal(f"That is too large: I go up to {at_most:,} here.")
    return int(number)


def rounded(number: Expr, places: Expr = sympy.S.Zero) -> Expr:
    """Halves round away from zero, as at school."""
    scale = sympy.Integer(10) ** whole(places, at_most=1000)
    return sympy.sign(number) * sympy.floor(abs(number) * scale + sympy.S.Half) / scale


def remainder(number: Expr, divisor: Expr) -> Expr:
    if divisor.is_zero:
        raise Undefined("it divides by zero")
    return sympy.Mod(number, divisor)


def _factorial(number: Expr) -> Expr:
    if number.is_number and abs(number) > 3200:
        raise TooLarge
    return sympy.factorial(number) if number.is_Integer or not number.is_number else _gamma(number)


def _gamma(number: Expr) -> Expr:
    return sympy.gamma(number + 1)


def _choices(count: Callable[[int, int], Expr]) -> Callable[[Expr, Expr], Expr]:
    return lambda n, k: count(whole(n, at_least=0), whole(k, at_most=20_000, at_least=0))


def _on_integers(function: Callable[..., int]) -> Callable[..., Expr]:
    return lambda *numbers: sympy.Integer(function(*map(whole, numbers)))


def _root(number: Expr, degree: Expr) -> Expr:
    if number.is_negative and degree.is_odd:
        return -raised(-number, 1 / degree)
    return raised(number, raised(degree, sympy.S.NegativeOne))


def _mean(*values: Expr) -> Expr:
    return sympy.Add(*values) / len(values)


def _median(*values: Expr) -> Expr:
    ordered = sorted(values)
    return _mean(ordered[len(ordered) // 2], ordered[(len(ordered) - 1) // 2])


def _mode(*values: Expr) -> Expr:
    counts = Counter(values)
    top = max(counts.values())
    commonest = [value for value, count in counts.items() if count == top]
    if len(commonest) > 1:
        raise Refusal(f"There is no single mode: {', '.join(map(str, commonest))} are tied.")
    return commonest[0]


def _variance(values: Sequence[Expr], ddof: int) -> Expr:
    mean = _mean(*values)
    return sympy.Add(*((value - mean) ** 2 for value in values)) / (len(values) - ddof)


def _of_list(name: str, compute: Callable[..., Expr], keeps_units: bool = True) -> Function:
    return Function(name, compute, 2, MOST_ARGUMENTS, keeps_units)


_UNIT_ROOTS = {"sqrt": 2, "cbrt": 3}
_SPELLINGS = {
    "sqrt": Function("sqrt", sympy.sqrt),
    "cbrt": Function("cbrt", lambda x: _root(x, sympy.Integer(3))),
    "root": Function("root", _root, 2, 2),
    "pow power": Function("pow", raised, 2, 2),
    "abs": Function("abs", sympy.Abs, keeps_units=True),
    "exp": Function("exp", sympy.exp),
    "ln": Function("ln", sympy.log),
    "log": Function("log", sympy.log, 1, 2),
    "log10 lg": Function("log10", lambda x: sympy.log(x, 10)),
    "log2": Function("log2", lambda x: sympy.log(x, 2)),
    "sin sine": Function("sin", sympy.sin),
    "cos cosine": Function("cos", sympy.cos),
    "tan tangent": Function("tan", sympy.tan),
    "cot": Function("cot", sympy.cot),
    "sec": Function("sec", sympy.sec),
    "csc": Function("csc", sympy.csc),
    "asin arcsin": Function("asin", sympy.asin),
    "acos arccos": Function("acos", sympy.acos),
    "atan arctan": Function("atan", sympy.atan),
    "sinh": Function("sinh", sympy.sinh),
    "cosh": Function("cosh", sympy.cosh),
    "tanh": Function("tanh", sympy.tanh),
    "floor": Function("floor", sympy.floor, keeps_units=True),
    "ceil ceiling": Function("ceiling", sympy.ceiling, keeps_units=True),
    "round": Function("round", rounded, 1, 2, keeps_units=True),
    "factorial": Function("factorial", _factorial),
    "binomial comb ncr combinations": Function("binomial", _choices(sympy.binomial), 2, 2),
    "perm npr permutations": Function("permutations", _choices(sympy.ff), 2, 2),
    "fibonacci fib": Function("fibonacci", lambda n: sympy.fibonacci(whole(n, 47_000))),
    "nthprime": Function("prime", lambda n: sympy.Integer(sympy.prime(whole(n, 10**7, 1)))),
    "nextprime": Function("next prime", lambda n: sympy.Integer(sympy.nextprime(whole(n)))),
    "prevprime": Function(
        "prior prime", lambda n: sympy.Integer(sympy.prevprime(whole(n, None, 3)))
    ),
    "totient": Function("totient", lambda n: sympy.totient(whole(n, at_least=1))),
    "mod remainder": Function("mod", remainder, 2, 2),
    "gcd gcf hcf": _of_list("gcd", _on_integers(sympy.igcd), keeps_units=False),
    "lcm": _of_list("lcm", _on_integers(sympy.ilcm), keeps_units=False),
    "sum total": _of_list("sum", sympy.Add),
    "product": _of_list("product", sympy.Mul, keeps_units=False),
    "difference": Function("difference", lambda a, b: abs(a - b), 2, 2),
    "min minimum smallest": _of_list("min", sympy.Min),
    "max maximum largest": _of_list("max", sympy.Max),
    "range": _of_list("range", lambda *values: max(values) - min(values)),
    "mean average avg": _of_list("mean", _mean),
    "geomean": _of_list(
        "geometric mean", lambda *v: sympy.root(sympy.Mul(*v), len(v)), keeps_units=False
    ),
    "median": _of_list("median", _median),
    "mode": _of_list("mode", _mode),
    "variance var": _of_list("sample variance", lambda *v: _variance(v, 1), keeps_units=False),
    "pvariance": _of_list("population variance", lambda *v: _variance(v, 0), keeps_units=False),
    "stdev stddev std sd": _of_list(
        "sample standard deviation", lambda *v: sympy.sqrt(_variance(v, 1))
    ),
    "pstdev": _of_list("population standard deviation", lambda *v: sympy.sqrt(_variance(v, 0))),
}
FUNCTIONS = {word: function for words, function in _SPELLINGS.items() for word in words.split()}
