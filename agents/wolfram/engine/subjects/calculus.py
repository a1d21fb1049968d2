"""Derivatives, integrals and limits."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, operators
from agents.wolfram.engine.angles import use_radians
from agents.wolfram.engine.elementary import BASE_10, whole
from agents.wolfram.engine.forms import LETTER, Explainable, Forms
from agents.wolfram.engine.matrices import is_matrix
from agents.wolfram.engine.notation.brackets import split, split_list, unwrapped
from agents.wolfram.engine.notation.definitions import defined
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.readings import lean, state
from agents.wolfram.engine.refusals import Refusal, Undefined
from agents.wolfram.engine.steps.derivatives import derivative_steps
from agents.wolfram.engine.steps.integrals import integral_steps

forms = Forms()
WRT = (
    rf"(?:,? (?:with respect to|wrt|w\.r\.t\.?) (?P<V>{LETTER}(?:(?:,|,? and|,? then) {LETTER})*))?"
)
AT = r"(?:,? (?:at|when|where) (?:point )?{P})?"
APPROACHES = rf"(?P<V>{LETTER}) ?(?:->|approaches|goes to|tends to|to) ?"
SIDE = r"(?P<S>\^?[+-]| from (?:left|right|above|below))?"
INTEGRATE = r"(?:integrate|(?:definite |indefinite )?integral(?: of)?|antiderivative(?: of)?)"
DX = r"(?:,? ?d(?P<D>[a-zθ]))?"
BOUNDS = (
    rf"(?:from|between|for) (?:(?P<V>{LETTER}) ?= ?|(?P<W>{LETTER}) from )?{{L}} (?:to|and) "
    rf"(?:{LETTER} ?= ?)?{{H}}"
)
RATIO = r"[d∂](?:\^(?P<N>\d))?(?P<Y>[a-z]) ?/ ?[d∂](?P<V>[a-zθ])(?:\^\d)?"
NAMING = re.compile(rf"^(?P<name>[a-zA-Z])(?:\((?P<variables>{LETTER}(?:, ?{LETTER})*)\))? ?= ?")


@forms.handles_call("diff|derivative|(?-i:D)", example="diff(x^3, x)")
def derivative_call(arguments: list[str]) -> Answer | None:
    rest = [each for argument in arguments[1:] for each in split(",", unwrapped(argument))]
    names: list[str] = []
    for each in rest:
        if each.isdigit() and names:
            names += names[-1:] * (whole(sympy.Integer(each), at_most=100, at_least=1) - 1)
        elif re.fullmatch(LETTER, each, re.IGNORECASE):
            names.append(each)
        else:
            return None
    return derivative(arguments[0], ", ".join(names), "", "")


@forms.handles(
    rf"{RATIO}{AT},? (?:if|of|for|given|when|where|in|from) "
    r"(?P<A>.+?=.+?)(?: at (?:point )?{Q})?",
    rf"(?P<A>.+=.+?)[,;] (?:find )?{RATIO}{AT}(?P<Q>)",
    rf"(?:implicit(?:ly)? (?:derivative|differentiat\w+)|differentiate implicitly)(?: of|:)? {{A}}"
    rf"{AT}(?P<N>)(?P<Y>)(?P<V>)(?P<Q>)",
    example="dy/dx if x^2 + y^2 = 25",
)
def implicit_derivative(a: str, y: str, v: str, n: str, p: str, q: str) -> Answer:
    name, variable, order = y or "y", sympy.Symbol(v or "x"), int(n or 1)
    if (named := NAMING.match(a)) and named["name"] == name and _is_explicit(a):
        return derivative(a, variable.name, n, p or q)
    _use_conventions()
    sides = [parse_algebra(side, name, variable.name) for side in a.split("=", 1)]
    gap, dependent = sides[0][0] - (sides[1][0] if sides[1:] else 0), sympy.Symbol(name)
    if not gap.has(dependent):
        raise Refusal(f"{name} does not appear in that.")
    result = sympy.simplify(sympy.idiff(gap, dependent, variable, order))
    power = f"^{order}" if order > 1 else ""
    read = f"d{power}{name}/d{variable}{power} if {' = '.join(shown for _, shown in sides)}"
    if not (p or q):
        return Answer(read, display.number(result), latex=display.latex_if_hard(result))
    point, at = _point(p or q, [variable, dependent])
    if len(point) == 2 and sympy.simplify(gap.subs(point)).is_nonzero:
        raise Refusal("That point is not on the curve.")
    return Answer(f"{read} at {at}", display.number(_at(result, point)))


@forms.handles(
    r"(?:(?P<N>\d+)(?:st|nd|rd|th) )?(?:partial )?(?:derivative(?: of)?|differentiate|diff)\b"
    rf"(?!\(.*,.*\).){{A}}{WRT}{AT}",
    rf"d(?:\^(?P<N>\d))? ?/ ?d(?P<V>[a-zα-ω])(?:\^\d)?(?: of)?{{A}}{AT}",
    rf"[d∂](?:\^(?P<N>\d))?[a-z] ?/ ?[d∂](?P<V>[a-z])(?:\^\d)? (?:of|for) {{A}}{AT}",
    example="derivative of x^2 sin x",
)
def derivative(a: str, v: str, n: str, p: str) -> Answer:
    if "=" in a and not _is_explicit(a):
        return implicit_derivative(unwrapped(a), "", v, n, p, "")
    names = re.split(r",? (?:and|then) |, ", v)
    formula, shown, first = function_of(a, *names)
    variables = [first, *map(sympy.Symbol, names[1:])]
    if len(variables) == 1:
        variables *= whole(sympy.Integer(int(n or 1)), at_most=100)
    result = formula
    for variable in dict.fromkeys(variables):
        result = operators.differentiate(result, variable, variables.count(variable))
    read = " ".join(
        f"d/d{each}" if (order := variables.count(each)) == 1 else f"d^{order}/d{each}^{order}"
        for each in dict.fromkeys(variables)
    )
    read = f"{read} ({unwrapped(shown) if not is_matrix(formula) else shown})"
    if held := sorted(map(str, formula.free_symbols - set(variables))):
        state(f"Held constant: {', '.join(held)}.")
    if not p:
        return Explainable(
            read,
            display.number(result),
            latex=display.latex_if_hard(result),
            explain=lambda: derivative_steps(formula, variables, result),
        )
    point, at = _point(p, sorted(formula.free_symbols | {first}, key=str), first)
    if not formula.has(sympy.I) and _at(formula, point).is_real is False:
        raise Undefined("the function has no real value there")
    if formula.has(sympy.Abs, sympy.floor, sympy.ceiling) and first in point:
        left, right = operators.one_sided_limits(result, first, point[first], "-+")
        if left != right:
            raise Undefined("it has no derivative there")
    return Explainable(
        f"{read} at {at}",
        display.number(_at(result, point)),
        explain=lambda: derivative_steps(formula, variables, result),
    )


@forms.handles(rf"{RATIO}{AT}")
def of_defined_function(y: str, v: str, n: str, p: str) -> Answer | None:
    return derivative(y, v, n, p) if y in defined() else None


@forms.handles(r"(?P<A>y ?=.+?)[,;] (?:find )?y(?P<N>'+)", r"y(?P<N>'+) (?:if|for) (?P<A>y ?=.+)")
def primed_name(a: str, n: str) -> Answer:
    return derivative(a, "", str(len(n)), "")


@forms.handles(r"(?P<A>\(.+\))(?P<N>'+)")
def primed(a: str, n: str) -> Answer | None:
    return derivative(a, "", str(len(n)), "") if unwrapped(a) != a else None


@forms.handles(rf"grad(?:ient)?\b(?: of)?{{A}}{AT}", example="gradient of x^2 y at (1, 2)")
def gradient(a: str, p: str) -> Answer:
    _use_conventions()
    formula, shown = parse_algebra(NAMING.sub("", a))
    if len(variables := sorted(formula.free_symbols, key=str)) < 2:
        return derivative(a, "", "", p)
    result = sympy.ImmutableMatrix([operators.differentiate(formula, v) for v in variables])
    read = f"gradient of {shown} in {', '.join(map(str, variables))}"
    point, at = _point(p, variables) if p else ({}, "")
    return Answer(f"{read} at {at}" if p else read, display.number(_at(result, point)))


@forms.handles_call("integrate|integral", example="integrate(x^2, (x, 0, 3))")
def integral_call(arguments: list[str]) -> Answer | None:
    if len(arguments) > 2 or re.match(r"(?i)integra\w+\(", arguments[0]):
        _use_conventions()
        formula, shown = parse_algebra(f"integrate({', '.join(arguments)})")
        return Answer(shown, display.number(formula))
    match split(",", unwrapped(arguments[1])) if arguments[1:] else [""]:
        case [variable]:
            return integral(arguments[0], variable, "")
        case [variable, low, high]:
            return definite_integral(arguments[0], variable, "", "", low, high)
    return None


@forms.handles(
    rf"{INTEGRATE} from (?P<L>\S+) to (?P<H>\S+)(?: of)? {{A}}{DX}(?P<V>)(?P<W>)",
    rf"{INTEGRATE}\b{{A}}{DX},? {BOUNDS}(?: d[a-z])?",
    example="integrate x^2 from 0 to 3",
)
def definite_integral(a: str, v: str, w: str, d: str, l: str, h: str) -> Answer:  # noqa: E741
    formula, shown, variable = function_of(a, v or w or d)
    (low, start), (high, end) = parse_algebra(l), parse_algebra(h)
    read = f"integral of {shown} d{variable} from {start} to {end}"
    try:
        result = operators.definite_integral(formula, variable, low, high)
    except operators.Diverges as refusal:
        return Answer(read, notes=[str(refusal)])
    return Explainable(
        read,
        display.number(result),
        explain=lambda: integral_steps(formula, variable, result, (low, high)),
    )


@forms.handles(rf"{INTEGRATE}\b(?!\(.*,.*\).){{A}}{DX}{WRT}", example="integrate x^2 dx")
def integral(a: str, v: str, d: str) -> Answer:
    formula, shown, variable = function_of(a, v or d)
    result = operators.antiderivative(formula, variable)
    return Explainable(
        f"integral of {shown} d{variable}",
        f"{display.formula(result)} + C",
        latex=display.latex_if_hard(result, template="%s + C"),
        explain=lambda: integral_steps(formula, variable, result),
    )


@forms.handles_call("limit", example="limit(sin(x)/x, x, 0)")
def limit_call(arguments: list[str]) -> Answer | None:
    match [arguments[0], *(part for each in arguments[1:] for part in split("->", each))]:
        case [formula, variable, point]:
            return limit(formula, variable, point, "")
        case [formula, variable, point, side] if re.fullmatch(r"(?:dir ?= ?)?\W?[+-]\W?", side):
            return limit(formula, variable, point, "+" if "+" in side else "-")
    return None


@forms.handles(
    rf"lim(?:it)?[ _]?[({{]?(?:as )?{APPROACHES}(?P<P>-? ?[\w./]+){SIDE} ?[)}}]?,? (?:of )?{{A}}",
    rf"lim(?:it)?\b(?: of)?{{A}},? (?:as |when |for )?{APPROACHES}{{P}}{SIDE}",
    example="limit of sin(x)/x as x -> 0",
)
def limit(a: str, v: str, p: str, s: str) -> Answer:
    formula, shown, variable = function_of(a, v)
    point, at = parse_algebra(p)
    side = s and ("+" if s.lower().endswith(("+", "right", "above")) else "-")
    read = f"limit of {shown} as {variable} → {at}{side}"
    found = operators.one_sided_limits(formula, variable, point, side or "-+")
    if any(value.has(*operators.NO_VALUE) for value in found):
        return Answer(read, "does not exist")
    if found[0] != found[-1]:
        left, right = map(display.formula, found)
        return Answer(
            read, "does not exist", [f"It is {left} from the left, {right} from the right."]
        )
    return Answer(read, display.number(found[0]))


def function_of(text: str, name: str, *others: str) -> tuple[sympy.Expr, str, sympy.Symbol]:
    """A formula, how it was read, and its variable: the named one, the only one, or x."""
    _use_conventions()
    if named := NAMING.match(text):
        text, name = text[named.end() :], name or (named["variables"] or "").split(",")[0]
    formula, shown = parse_algebra(text, *filter(None, [name, *others]))
    symbols, x = formula.free_symbols, sympy.Symbol("x")
    if not (name or symbols) and re.search(r"(?<![a-z])i(?![a-z])", text):
        state("I read i as the variable, since there is no other.")
        return function_of(text, "i")
    if not name and len(symbols) > 1 and x not in symbols:
        raise Refusal("Say which variable you mean, as in: with respect to t.")
    only = next(iter(symbols)) if len(symbols) == 1 else x
    variable = sympy.Symbol(name) if name else only
    if variable.name in defined():
        raise Refusal(f"{variable} cannot both vary and have a value. Write: at {variable} = 3")
    return formula, shown, variable


def _use_conventions() -> None:
    use_radians()
    lean(BASE_10, False)


def _is_explicit(equation: str) -> bool:
    """Whether it only names a formula, as y = x^2 does."""
    named = NAMING.match(equation)
    body = re.sub(r"[a-z]{3,}|ln", "", equation[named.end() :]) if named else ""
    return bool(named and named["name"] not in body and (named["name"] != "x" or "y" not in body))


def _point(
    text: str, variables: list[sympy.Symbol], main: sympy.Symbol | None = None
) -> tuple[dict[sympy.Symbol, sympy.Expr], str]:
    """Reads "3", "(3, 4)" or "x = 3, y = 4"."""
    parts = [part.rpartition("=") for part in split_list(unwrapped(text))]
    if len(parts) == 1:
        variables = [main or variables[0]]
    if len(parts) != len(variables) and not all(name for name, _, _ in parts):
        raise Refusal("Name each value, as in: at x = 1, y = 2")
    values = {
        sympy.Symbol(name.strip()) if name else variables[index]: parse_algebra(value.strip())
        for index, (name, _, value) in enumerate(parts)
    }
    shown = ", ".join(f"{symbol} = {read}" for symbol, (_, read) in values.items())
    return {symbol: value for symbol, (value, _) in values.items()}, shown


def _at(formula: sympy.Expr, point: dict[sympy.Symbol, sympy.Expr]) -> sympy.Expr:
    for variable, value in point.items():
        formula = operators.value_at(formula, variable, value)
    return formula
