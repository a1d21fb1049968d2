"""The functions that a query can name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import sympy
from sympy import Expr

from agents.wolfram.engine import angles, distributions, elementary, matrices, operators, statistics
from agents.wolfram.engine.elementary import remainder, rounded, whole
from agents.wolfram.engine.quantities import Quantity, check_size, exponential, raised
from agents.wolfram.engine.refusals import Mismatch, Refusal, TooLarge, Undefined

MOST_ARGUMENTS = 10_000


@dataclass(frozen=True)
class Function:
    name: str  # as the Input line shows it
    compute: Callable[..., Expr]
    fewest: int = 1
    most: int = 1
    keeps_units: bool = False
    takes: Literal["numbers", "real numbers", "an angle", "a list", "matrices"] = "numbers"

    def __call__(self, arguments: Sequence[Quantity]) -> Quantity:
        if self.takes == "a list":
            arguments = [entry for argument in arguments for entry in argument.entries()]
        elif self.takes == "matrices" and self.most == 1 < len(arguments):  # norm(3, 4)
            arguments = [Quantity(matrices.from_items([each.plain() for each in arguments]))]
        self._check(arguments)
        first = arguments[0]
        if first.units and self.name in _UNIT_ROOTS:
            return first.power(sympy.Rational(1, _UNIT_ROOTS[self.name]))
        units = first.units if self.keeps_units else {}
        # In round(2.345 km, 1), only the first value is a length.
        alike = arguments if self.takes == "a list" else arguments[:1]
        amounts = [argument.to(units).amount for argument in alike]
        if self.takes == "an angle":
            amounts = [angles.in_radians(first)]
        try:
            value = self.compute(*amounts, *(other.plain() for other in arguments[len(alike) :]))
        except OverflowError:
            raise TooLarge from None
        except (TypeError, ValueError, ArithmeticError, NotImplementedError):
            # Such as the median of unknowns, or of complex numbers, which have no order.
            raise Refusal(f"{self.name} cannot take those values.") from None
        if value.has(*operators.NO_VALUE):
            raise Undefined(f"{self.name} has no value there")
        check_size(value := value.as_immutable() if matrices.is_matrix(value) else value)
        return Quantity(value, units)

    def _check(self, arguments: Sequence[Quantity]) -> None:
        if not self.fewest <= len(arguments) <= self.most:
            more = " or more" if self.most == MOST_ARGUMENTS else f" to {self.most}"
            count = f"{self.fewest}{more if self.most > self.fewest else ''}"
            raise Mismatch(f"{self.name} takes {count} value(s), and not {len(arguments)}.")
        if self.takes != "matrices" and any(matrices.is_matrix(a.amount) for a in arguments):
            raise Mismatch(f"{self.name} takes numbers, and not a vector or a matrix.")
        is_real = (each.amount.is_number and each.amount.is_extended_real for each in arguments)
        if self.takes == "real numbers" and not all(is_real):
            raise Mismatch(f"{self.name} takes real numbers, and no unknowns.")


def _of_list(name: str, compute: Callable[..., Expr], keeps_units: bool = True) -> Function:
    return Function(name, compute, 2, MOST_ARGUMENTS, keeps_units, "a list")


def _of_matrix(name: str, compute: Callable[..., Expr], count: int = 1) -> Function:
    return Function(name, compute, count, count, takes="matrices")


def _of_angle(name: str) -> Function:
    return Function(name, getattr(sympy, name), takes="an angle")


def _to_angle(name: str) -> Function:
    def compute(ratio: Expr) -> Expr:
        matrices.check_squares(ratio)
        if name != "atan" and ratio.is_number and ratio.is_real and abs(ratio) > 1:
            raise Undefined(f"{name} takes values from -1 to 1")
        return angles.as_result(getattr(sympy, name)(ratio))

    return Function(name, compute)


def _bounded(name: str) -> Function:
    """For a function that grows as e^x does."""
    return Function(name, lambda x: exponential(x, getattr(sympy, name)))


def _spread(title: str, is_sample: bool | None, is_root: bool) -> Function:
    power = sympy.S.Half if is_root else sympy.S.One
    return _of_list(title, lambda *v: raised(statistics.variance(v, is_sample), power), is_root)


_UNIT_ROOTS = {"sqrt": 2, "cbrt": 3}
_LARGEST_PRIME = 10**300
_OPERATORS = {
    "diff derivative": Function("diff", operators.diff_call, 2, 9, takes="matrices"),
    "integrate integral": Function("integrate", operators.integrate_call, 2, 4, takes="matrices"),
    "limit": Function("limit", operators.limit, 3, 3),
    "summation": _of_matrix(
        "sum", lambda f, k: operators.summation(f, *operators.with_bounds(k)), 2
    ),
    "prod": _of_matrix("product", lambda f, k: operators.product(f, *operators.with_bounds(k)), 2),
}
_SPELLINGS = {
    "sqrt": Function("sqrt", lambda x: raised(x, sympy.S.Half)),
    "cbrt": Function("cbrt", lambda x: elementary.root(x, sympy.Integer(3))),
    "root": Function("root", elementary.root, 2, 2),
    "pow power": Function("pow", raised, 2, 2),
    "rational": Function("rational", lambda p, q: p * raised(q, sympy.S.NegativeOne), 2, 2),
    "abs modulus": Function("abs", matrices.absolute, keeps_units=True, takes="matrices"),
    "sign sgn": Function("sign", sympy.sign),
    "re": Function("re", sympy.re),
    "im": Function("im", sympy.im),
    "conjugate conj": Function("conjugate", sympy.conjugate),
    "arg argument": Function("arg", lambda z: angles.as_result(sympy.arg(z))),
    "ln": Function("ln", lambda x, base=sympy.E: elementary.log(x, base), 1, 2),
    "log": Function("log", elementary.log, 1, 2),
    "log10 lg": Function("log10", lambda x: elementary.log(x, sympy.Integer(10))),
    "log2": Function("log2", lambda x: elementary.log(x, sympy.Integer(2))),
    "sin sine": _of_angle("sin"),
    "cos cosine": _of_angle("cos"),
    "tan tangent": _of_angle("tan"),
    "cot": _of_angle("cot"),
    "sec": _of_angle("sec"),
    "csc cosec": _of_angle("csc"),
    "asin arcsin": _to_angle("asin"),
    "acos arccos": _to_angle("acos"),
    "atan arctan": _to_angle("atan"),
    "atan2": Function("atan2", lambda y, x: angles.as_result(sympy.atan2(y, x)), 2, 2),
    "radians": Function("radians", lambda x: x * sympy.pi / 180),
    **{name: _bounded(name) for name in ("exp", "sinh", "cosh", "tanh", "sech", "erf", "erfc")},
    "asinh arcsinh arsinh": Function("asinh", sympy.asinh),
    "acosh arccosh arcosh": Function("acosh", sympy.acosh),
    "atanh arctanh artanh": Function("atanh", sympy.atanh),
    "floor": Function("floor", elementary.floor, keeps_units=True),
    "ceil ceiling": Function(
        "ceiling",
        lambda x: -elementary.floor(-x) if x.is_number else sympy.ceiling(x),
        keeps_units=True,
    ),
    "round": Function("round", rounded, 1, 2, keeps_units=True),
    "digit": Function("digit", elementary.digit, 2, 2),
    "factorial": Function("factorial", elementary.factorial),
    "gamma": Function("gamma", lambda x: elementary.factorial(x - 1)),
    "binomial binom comb ncr combinations": Function(
        "binomial", elementary.choices(sympy.binomial), 2, 2
    ),
    "perm npr permutations": Function("permutations", elementary.choices(sympy.ff), 2, 2),
    "multinomial": _of_list("multinomial", elementary.multinomial, keeps_units=False),
    "derangements subfactorial": Function(
        "derangements", lambda n: sympy.subfactorial(whole(n, 3000, 0))
    ),
    "catalan": Function("catalan", lambda n: sympy.catalan(whole(n, 10_000, 0))),
    "fibonacci fib": Function("fibonacci", lambda n: sympy.fibonacci(whole(n, 47_000))),
    "nthprime": Function("prime", lambda n: sympy.Integer(sympy.prime(whole(n, 10**7, 1)))),
    "nextprime": Function(
        "next prime", lambda n: sympy.Integer(sympy.nextprime(whole(n, _LARGEST_PRIME)))
    ),
    "prevprime": Function(
        "prior prime", lambda n: sympy.Integer(sympy.prevprime(whole(n, _LARGEST_PRIME, 3)))
    ),
    "totient": Function("totient", lambda n: sympy.totient(whole(n, 10**40, 1))),
    "mod remainder": Function("mod", remainder, 2, 2),
    "gcd gcf hcf": _of_list(
        "gcd", elementary.common(sympy.igcd, sympy.gcd_list), keeps_units=False
    ),
    "lcm": _of_list("lcm", elementary.common(sympy.ilcm, sympy.lcm_list), keeps_units=False),
    "sum total": _of_list("sum", sympy.Add),
    "product": _of_list("product", sympy.Mul, keeps_units=False),
    "difference": Function("difference", lambda a, b: abs(a - b), 2, 2),
    "min minimum smallest": _of_list("min", sympy.Min),
    "max maximum largest": _of_list("max", sympy.Max),
    "nthsmallest": _of_list("nthsmallest", lambda n, *v: statistics.ranked(n, v, False), False),
    "nthlargest": _of_list("nthlargest", lambda n, *v: statistics.ranked(n, v, True), False),
    "closest": _of_list("closest", statistics.nearest),
    "range": _of_list("range", lambda *values: max(values) - min(values)),
    "mean average avg": _of_list("mean", statistics.mean),
    "geomean": _of_list(
        "geometric mean", lambda *v: raised(sympy.Mul(*v), sympy.Rational(1, len(v))), False
    ),
    "median": _of_list("median", statistics.median),
    "mode": _of_list("mode", statistics.mode),
    "lowerquartile": _of_list("lower quartile", lambda *v: statistics.quartile(1, v)),
    "upperquartile": _of_list("upper quartile", lambda *v: statistics.quartile(3, v)),
    "iqr": _of_list("iqr", lambda *v: statistics.quartile(3, v) - statistics.quartile(1, v)),
    "variance var": _spread("variance", None, is_root=False),
    "svariance": _spread("sample variance", True, is_root=False),
    "pvariance": _spread("population variance", False, is_root=False),
    "stdev stddev std sd": _spread("standard deviation", None, is_root=True),
    "sstdev": _spread("sample standard deviation", True, is_root=True),
    "pstdev": _spread("population standard deviation", False, is_root=True),
    "det determinant": _of_matrix("det", lambda m: sympy.expand(matrices.square(m).det())),
    "inverse inv": _of_matrix("inverse", matrices.inverse),
    "transpose": _of_matrix("transpose", lambda m: matrices.matrix(m).T),
    "trace tr": _of_matrix("trace", lambda m: matrices.square(m).trace()),
    "rank": _of_matrix("rank", lambda m: sympy.Integer(matrices.matrix(m).rank())),
    "rref": _of_matrix("rref", lambda m: matrices.matrix(m).rref()[0]),
    "adjugate adj": _of_matrix("adjugate", lambda m: matrices.square(m).adjugate()),
    "matrix array": _of_matrix("matrix", matrices.matrix),
    "eye identity": Function("identity", matrices.identity),
    "dot": _of_matrix("dot", matrices.dot, 2),
    "cross": _of_matrix("cross", matrices.cross, 2),
    "norm magnitude length": Function(
        "norm", matrices.absolute, keeps_units=True, takes="matrices"
    ),
    "normalize normalise": _of_matrix("unit vector", matrices.unit_vector),
    "angle": _of_matrix(
        "angle", lambda a, b: angles.as_result(sympy.acos(matrices.cosine_between(a, b))), 2
    ),
    "projection proj": _of_matrix("projection", matrices.projection, 2),
    "distance": _of_matrix("distance", lambda a, b: matrices.absolute(matrices.added(a, -b)), 2),
    "midpoint": _of_matrix("midpoint", lambda a, b: matrices.added(a, b) / 2, 2),
}
_CALCULATOR = {  # the distributions, as a graphing calculator has them
    "normalcdf normcdf": Function("normalcdf", distributions.normal_between, 1, 4),
    "invnorm": Function(
        "invNorm",
        lambda p, m=sympy.S.Zero, s=sympy.S.One: m + s * distributions.STANDARD.quantile(p),
        most=3,
    ),
    "invt": Function("invT", lambda p, n: distributions.student(n).quantile(p), 2, 2),
    "binompdf": Function("binompdf", lambda n, p, k: distributions.binomial(n, p).mass(k), 3, 3),
    "binomcdf": Function("binomcdf", lambda n, p, k: distributions.binomial(n, p).at_most(k), 3, 3),
    "poissonpdf": Function("poissonpdf", lambda m, k: distributions.poisson(m).mass(k), 2, 2),
    "poissoncdf": Function("poissoncdf", lambda m, k: distributions.poisson(m).at_most(k), 2, 2),
    "geometpdf": Function("geometpdf", lambda p, k: distributions.geometric(p).mass(k), 2, 2),
    "geometcdf": Function("geometcdf", lambda p, k: distributions.geometric(p).at_most(k), 2, 2),
}
_SPELLINGS |= {words: replace(each, takes="real numbers") for words, each in _CALCULATOR.items()}
OPERATORS = [word for words in _OPERATORS for word in words.split()]
FUNCTIONS = {
    word: function
    for words, function in (_SPELLINGS | _OPERATORS).items()
    for word in words.split()
}
