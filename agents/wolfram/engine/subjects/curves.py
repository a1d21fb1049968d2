"""The shape of a function: extrema, inflection points, tangents, domain, range and inverse."""

import re

import sympy
from sympy import Expr, S, Set, Symbol
from sympy.calculus.util import continuous_domain, function_range

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, operators, solving
from agents.wolfram.engine.forms import LETTER, Forms
from agents.wolfram.engine.notation.brackets import split_list, unwrapped
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.readings import state
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.restrictions import noting_restrictions
from agents.wolfram.engine.subjects.calculus import NAMING, function_of
from agents.wolfram.engine.subjects.equations import read_relations

forms = Forms()
NEARBY = sympy.Rational(1, 10**9)
RANGE = (
    rf"(?:,? (?:(?:on|in|over|/) (?:interval )?\["
    rf"|(?:for {LETTER} )?(?:from|between) (?:{LETTER} ?= ?)?|for )"
    rf"(?P<L>[^,]+?)(?:, ?| to | and | ?<= ?{LETTER} ?<= ?)(?P<H>[^,\]]+)\]?)?"
)
OF = r"(?: points?| values?)?(?: of| for)? {A}"


@forms.handles(
    rf"(?:(?P<S>local|relative)|absolute|global)? ?(?P<W>max|min)(?:imum|ima|imi[sz]e)?{OF}{RANGE}",
    example="maximum of 4x - x^2 on [0, 5]",
)
def extreme(s: str, w: str, a: str, l: str, h: str) -> Answer | None:  # noqa: E741
    if not _is_function(a):
        return None
    a, _, condition = a.partition(" for ")
    formula, shown, x = function_of(a, "")
    kind, sign = ("maximum", 1) if w.lower() == "max" else ("minimum", -1)
    domain, where = _domain(formula, x, l, h)
    if condition:
        relations = read_relations([condition], [x.name])
        domain &= solving.solution_set([each for each, _ in relations], x)
        where += f" for {', '.join(text for _, text in relations)}"
    read = f"{'local ' * bool(s)}{kind} of {shown}{where}"
    points = _critical_points(formula, x, domain)
    local = [point for point in points if _kind(formula, x, point) == f"local {kind}"]
    if s:
        return Answer(read, "; ".join(_point(formula, x, p, "") for p in local) or "none")
    ends = [end for part in _intervals(domain) for end in (part.start, part.end)]
    values = {p: operators.value_at(formula, x, p) for p in {*points, *ends} if p in domain}
    approached = [
        operators.one_sided_limits(formula, x, end, side)[0]
        for part in _intervals(domain)
        for end, side in ((part.start, "+"), (part.end, "-"))
        if end not in domain
    ]
    best = max(values.values(), key=lambda value: sign * value, default=-sign * sympy.oo)
    if not values or any(sign * value > sign * best for value in approached):
        notes = [_point(formula, x, point, f"local {kind}").capitalize() + "." for point in local]
        return Answer(read, f"no overall {kind}", notes)
    places = sympy.FiniteSet(
        *(p for p, value in values.items() if sympy.simplify(value - best) == 0)
    )
    return Answer(read, f"{display.number(sympy.simplify(best))} at {solving.describe(places, x)}")


@forms.handles(
    rf"(?:local )?(?:extrema|extreme|critical|stationary|turning|vertex){OF}{RANGE}",
    example="extrema of x^3 - 3x",
)
def extrema(a: str, l: str, h: str) -> Answer:  # noqa: E741
    surface, shown = parse_algebra(NAMING.sub("", a))
    if sorted(map(str, surface.free_symbols)) == ["x", "y"]:
        return Answer(f"critical points of {shown}", _on_surface(surface))
    formula, shown, x = function_of(a, "")
    domain, where = _domain(formula, x, l, h)
    found = [
        _point(formula, x, p, _kind(formula, x, p)) for p in _critical_points(formula, x, domain)
    ]
    return Answer(f"critical points of {shown}{where}", "; ".join(found) or "none")


@forms.handles(
    rf"(?:points? of )?infle(?:ct|x)ion{OF}{RANGE}", example="inflection points of x^3 - 3x"
)
def inflections(a: str, l: str, h: str) -> Answer:  # noqa: E741
    formula, shown, x = function_of(a, "")
    domain, where = _domain(formula, x, l, h)
    slope = operators.differentiate(formula, x)
    bend = operators.with_real_roots(operators.differentiate(slope, x), x)
    found = [
        _point(formula, x, point, "")
        for point in _critical_points(slope, x, domain)
        if _sign(bend, x, point - NEARBY) * _sign(bend, x, point + NEARBY) < 0
    ]
    return Answer(f"inflection points of {shown}{where}", "; ".join(found) or "none")


@forms.handles(
    r"(?:equation of )?(?P<W>tangent|normal)(?: line)? (?:to|of|for)(?: curve)? "
    rf"{{A}} at (?:{LETTER} ?= ?)?{{P}}",
    example="tangent to x^2 at x = 3",
)
def tangent(w: str, a: str, p: str) -> Answer:
    formula, shown, x = function_of(a, "")
    (point, at), *given = map(parse_algebra, split_list(unwrapped(p)))
    height = operators.value_at(formula, x, point)
    if given and sympy.simplify(given[0][0] - height) != 0:
        raise Refusal("That point is not on the curve.")
    left, slope = operators.one_sided_limits(operators.differentiate(formula, x), x, point, "-+")
    if left != slope or not slope.is_finite:
        raise Refusal("The curve has no slope there.")
    read = f"{w.lower()} to {shown} at {x} = {at}"
    if w.lower() == "normal":
        if slope.is_zero:
            return Answer(read, f"{x} = {display.formula(point)}")
        slope = -1 / slope
    return Answer(read, f"y = {display.formula(sympy.expand(slope * (x - point) + height))}")


@forms.handles(r"(?P<W>domain|range) of {A}", example="domain of sqrt(x - 2)")
def domain_or_range(w: str, a: str) -> Answer | None:
    if not _is_function(a):
        return None
    with noting_restrictions() as restrictions:
        formula, shown, x = function_of(a, "")
    if operators.odd_roots(formula, x):
        raise Refusal(f"I cannot find the {w.lower()} of a function with a cube root.")
    continuous = continuous_domain(formula, x, S.Reals)
    domain = solving.where_defined(continuous, restrictions, x)
    if w.lower() == "domain":
        return Answer(f"domain of {shown}", solving.describe(domain, x))
    found = function_range(formula, x, S.Reals if domain == continuous else domain)
    return Answer(f"range of {shown}", solving.describe(found, Symbol("y")))


@forms.handles(r"inverse(?: function)? of {A}", example="inverse of f(x) = 2x + 3")
def inverse_function(a: str) -> Answer | None:
    if not _is_function(a) or re.search(r"[\[{]", a):
        return None
    formula, shown, x = function_of(a, "")
    if formula.is_Matrix:
        return None
    y, real = sympy.Dummy(real=True), sympy.Dummy(real=True)
    found = [each for each in sympy.solve(formula.subs(x, real) - y, real) if not each.has(sympy.I)]
    if len(found) != 1 or solving.has_angle(formula, x) or formula.has(sympy.Abs):
        raise Refusal("I find no single inverse. A function has one only if it is one-to-one.")
    if formula.is_algebraic_expr(x) and not formula.is_rational_function(x):
        state("It holds for the values that the function takes.")
    inverse = sympy.simplify(found[0].subs(y, x))
    return Answer(f"inverse function of {shown}", display.formula(inverse))


def _is_function(text: str) -> bool:
    """As opposed to a list of numbers or measures."""
    has_variable = re.search(r"(?<![a-zA-Z])[a-df-zθ](?![a-zA-Z])", text)
    return bool(has_variable) and len(split_list(unwrapped(text))) == 1


def _domain(formula: Expr, x: Symbol, low: str, high: str) -> tuple[Set, str]:
    if formula.free_symbols != {x}:
        raise Refusal("That needs a function of one variable, with numbers for any other letters.")
    within, where = S.Reals, ""
    if low:
        (start, first), (end, last) = parse_algebra(low), parse_algebra(high)
        within, where = sympy.Interval(start, end), f" on [{first}, {last}]"
    elif solving.has_angle(formula, x):
        if not (period := sympy.periodicity(formula, x)):
            raise Refusal("That has endless turning points. Give a range, as in: on [0, 2pi]")
        state(f"That is one period. It repeats every {display.formula(period)}.")
        within = sympy.Interval.Ropen(0, period)
    plain = operators.with_real_roots(formula, x).replace(sympy.sign, abs)
    return continuous_domain(plain, x, within), where


def _intervals(domain: Set) -> list[sympy.Interval]:
    parts = domain.args if isinstance(domain, sympy.Union) else [domain]
    if not all(isinstance(part, sympy.Interval) for part in parts):
        raise Refusal("I cannot tell where that function is defined.")
    return list(parts)


def _critical_points(formula: Expr, x: Symbol, domain: Set) -> list[Expr]:
    """Where the slope is 0, and where a corner or a cusp leaves it undefined."""
    corners = [each.args[0] for each in formula.atoms(sympy.Abs) | operators.odd_roots(formula, x)]
    slope = operators.differentiate(formula, x).replace(sympy.sign, lambda u: u / abs(u))
    found = sympy.Union(*(solving.zeros(each, x, domain) for each in (slope, *corners)))
    if not found.is_FiniteSet and found is not S.EmptySet:
        raise Refusal("I cannot list the critical points of that.")
    return sorted(found, key=lambda point: sympy.re(point.n(30)))


def _kind(formula: Expr, x: Symbol, point: Expr) -> str:
    slope = operators.with_real_roots(operators.differentiate(formula, x), x)
    signs = _sign(slope, x, point - NEARBY), _sign(slope, x, point + NEARBY)
    return {(1, -1): "local maximum", (-1, 1): "local minimum"}.get(signs, "no extremum")


def _sign(formula: Expr, x: Symbol, point: Expr) -> int:
    value = formula.subs(x, point.n(200, chop=True)).n(200)
    return int(sympy.sign(value)) if value.is_real else 0


def _point(formula: Expr, x: Symbol, point: Expr, kind: str) -> str:
    height = sympy.simplify(operators.value_at(formula, x, point))
    x0, y0 = _short(point), _short(height)
    return f"{kind} at ({x0}, {y0})" if kind else f"({x0}, {y0})"


def _short(value: Expr) -> str:
    written = display.formula(value)
    is_long = value.has(sympy.CRootOf) or len(written) > display.LONGEST_EXACT
    return f"≈ {display.approximate(value)}" if is_long else written


def _on_surface(formula: Expr) -> str:
    """By the second derivative test."""
    x, y = sympy.symbols("x y", real=True)
    formula = formula.subs({Symbol("x"): x, Symbol("y"): y})
    found = []
    for point in sympy.solve([formula.diff(x), formula.diff(y)], [x, y], dict=True):
        if len(point) < 2 or solving.has_angle(formula, x) or solving.has_angle(formula, y):
            raise Refusal("I cannot list the critical points of that.")
        hessian = sympy.hessian(formula, (x, y)).subs(point)
        kind = "local minimum" if hessian[0, 0] > 0 else "local maximum"
        if hessian.det() <= 0:
            kind = "saddle point" if hessian.det() < 0 else "undecided"
        place = ", ".join(_short(each) for each in (point[x], point[y]))
        found.append(f"{kind} at ({place}), of value {_short(sympy.simplify(formula.subs(point)))}")
    return "; ".join(found) or "none"
