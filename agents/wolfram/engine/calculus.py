"""Derivatives, integrals, limits, sums and series."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.algebra import value_at
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.functions import whole
from agents.wolfram.engine.parser import parse_algebra
from agents.wolfram.engine.refusals import Refusal, Undefined

forms = Forms()
WRT = r"(?:,? (?:with respect to|wrt|w\.r\.t\.?) (?P<V>[a-z]))?"
AT = r"(?:,? (?:at|when) (?:[a-z] ?= ?)?{P})?"
APPROACHES = r"(?P<V>[a-z]) ?(?:->|approaches|goes to|tends to|to) ?"
SIDE = r"(?P<S>\^?[+-]| from (?:left|right|above|below))?"
INTEGRATE = r"(?:integrate|(?:definite |indefinite )?integral(?: of)?|antiderivative(?: of)?)"
DX = r"(?:,? ?d(?P<D>[a-z]))?"
BOUNDS = r"(?:from|between|for) (?:(?P<V>[a-z]) ?= ?|(?P<W>[a-z]) from )?{L} (?:to|and) {H}"


@forms.handles(
    r"(?:diff|derivative)\({A}, ?(?P<V>[a-z])(?:, ?(?P<N>\d+))?\)(?P<P>)",
    rf"(?:(?P<N>\d+)(?:st|nd|rd|th) )?(?:derivative(?: of)?|differentiate|diff)\b{{A}}{WRT}{AT}",
    rf"d(?:\^(?P<N>\d))? ?/ ?d(?P<V>[a-z])(?:\^\d)?(?: of)?{{A}}{AT}",
)
def derivative(a: str, v: str, n: str, p: str) -> Answer:
    formula, shown, variable = function_of(a, v)
    order = whole(sympy.Integer(int(n or 1)), at_most=100)
    real = sympy.Dummy(real=True)  # or abs(x) would be taken as a function of a complex number
    result = sympy.diff(formula.subs(variable, real), real, order).subs(real, variable)
    result = min(result, sympy.simplify(result), key=sympy.count_ops)
    read = f"d/d{variable}" if order == 1 else f"d^{order}/d{variable}^{order}"
    if not p:
        return Answer(f"{read} ({shown})", display.number(result))
    point, at = parse_algebra(p)
    if formula.has(sympy.Abs, sympy.floor, sympy.ceiling):
        left, right = (sympy.limit(result, variable, point, side) for side in "-+")
        if left != right:
            raise Undefined("it has no derivative there")
    value = value_at(result, {variable: point})
    return Answer(f"{read} ({shown}) at {variable} = {at}", display.number(value))


@forms.handles(
    r"integrate\({A}, ?\((?P<V>[a-z]), ?{L}, ?{H}\)\)(?P<W>)(?P<D>)",
    rf"{INTEGRATE} from (?P<L>\S+) to (?P<H>\S+)(?: of)? {{A}}{DX}(?P<V>)(?P<W>)",
    rf"{INTEGRATE}\b{{A}}{DX},? {BOUNDS}(?: d[a-z])?",
)
def definite_integral(a: str, v: str, w: str, d: str, l: str, h: str) -> Answer:  # noqa: E741
    formula, shown, variable = function_of(a, v or w or d)
    (low, start), (high, end) = parse_algebra(l), parse_algebra(h)
    read = f"integral of {shown} d{variable} from {start} to {end}"
    result = sympy.integrate(formula, (variable, low, high))
    if result.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.AccumBounds):
        return Answer(read, notes=["That integral does not converge."])
    if result.has(sympy.Integral):
        estimate = result.evalf(15, strict=True)
        if not estimate.is_Float:
            raise Refusal("I cannot find that integral.")
        return Answer(read, f"≈ {display.approximate(estimate)}")
    return Answer(read, display.number(sympy.simplify(result)))


@forms.handles(r"integrate\({A}, ?(?P<V>[a-z])\)(?P<D>)", rf"{INTEGRATE}\b{{A}}{DX}{WRT}")
def integral(a: str, v: str, d: str) -> Answer:
    formula, shown, variable = function_of(a, v or d)
    result = sympy.integrate(formula, variable)
    if result.has(sympy.Integral):
        raise Refusal("I cannot find that integral.")
    return Answer(f"integral of {shown} d{variable}", f"{display.formula(result)} + C")


@forms.handles(
    r"limit\({A}, ?(?P<V>[a-z]), ?{P}\)(?P<S>)",
    rf"lim(?:it)?[ _]?[({{]?(?:as )?{APPROACHES}(?P<P>-?[\w./]+){SIDE}[)}}]?,? (?:of )?{{A}}",
    rf"lim(?:it)?\b(?: of)?{{A}},? (?:as |when |for )?{APPROACHES}{{P}}{SIDE}",
)
def limit(a: str, v: str, p: str, s: str) -> Answer:
    formula, shown, variable = function_of(a, v)
    point, at = parse_algebra(p)
    side = s and ("+" if s.lower().endswith(("+", "right", "above")) else "-")
    read = f"limit of {shown} as {variable} → {at}{side}"
    found = [sympy.limit(formula, variable, point, one) for one in side or "-+"]
    if any(value.has(sympy.Limit) for value in found):
        raise Refusal("I cannot find that limit.")
    if any(value.has(sympy.AccumBounds, sympy.nan, sympy.zoo) for value in found):
        return Answer(read, "does not exist")
    if found[0] != found[-1]:
        left, right = map(display.formula, found)
        return Answer(
            read, "does not exist", [f"It is {left} from the left, {right} from the right."]
        )
    return Answer(read, display.number(found[0]))


@forms.handles(
    r"(?P<O>sum|product)(?: of)?(?: all)?(?: integers| whole numbers| numbers)?(?: from)? "
    r"(?P<L>-?[\d,]+) (?:to|through) (?P<H>[\d,]+)(?P<A>)(?P<V>)(?P<W>)",
    r"(?P<O>sum) of first (?P<H>[\d,]+) (?:natural numbers|positive integers)"
    r"(?P<L>)(?P<A>)(?P<V>)(?P<W>)",
    r"(?P<O>sum|product)\b(?: of)?{A},? (?:from |for )?(?:(?P<V>[a-z]) ?= ?|(?P<W>[a-z]) from )"
    r"{L} to {H}",
    r"(?P<O>sum|product)\b(?: of)?{A} from {L} to {H}(?P<V>)(?P<W>)",
)
def summation(o: str, a: str, v: str, w: str, l: str, h: str) -> Answer:  # noqa: E741
    formula, shown, variable = function_of(a or "k", v or w)
    (low, start), (high, end) = parse_algebra(l or "1"), parse_algebra(h)
    if (high - low).is_negative:
        raise Refusal("That range runs backwards.")
    is_sum = o.lower() == "sum"
    if not is_sum and high.is_Integer:
        whole(high - low, at_most=3000)
    result = (sympy.summation if is_sum else sympy.product)(formula, (variable, low, high))
    read = f"{o.lower()} of {shown} for {variable} from {start} to {end}"
    if result.has(sympy.nan, sympy.zoo, sympy.Sum, sympy.Product):
        raise Refusal(f"I cannot find a value for that {o.lower()}.")
    return Answer(read, display.number(result))


@forms.handles(
    r"(?:taylor |maclaurin |power )?(?:series|expansion)(?: expansion)?(?: of| for)? {A}"
    r"(?: (?:at|around|about) (?:[a-z] ?= ?)?{P})?(?: (?:up )?to order (?P<N>\d+))?"
)
def series(a: str, p: str, n: str) -> Answer:
    formula, shown, variable = function_of(a, "")
    (point, at), order = parse_algebra(p or "0"), whole(sympy.Integer(int(n or 5)), at_most=50)
    result = sympy.series(formula, variable, point, order + 1)
    return Answer(f"series of {shown} at {variable} = {at}", display.formula(result))


def function_of(text: str, name: str) -> tuple[sympy.Expr, str, sympy.Symbol]:
    """A formula, how it was read, and its variable: the named one, the only one, or x."""
    text = re.sub(r"^(?:y|[fgh]\([a-z]\)) ?= ?", "", text)
    formula, shown = parse_algebra(text, *filter(None, [name]))
    symbols, x = formula.free_symbols, sympy.Symbol("x")
    if not name and len(symbols) > 1 and x not in symbols:
        raise Refusal("Say which variable you mean, as in: with respect to t.")
    only = next(iter(symbols)) if len(symbols) == 1 else x
    return formula, shown, sympy.Symbol(name) if name else only
