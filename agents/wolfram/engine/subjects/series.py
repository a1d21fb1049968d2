"""Sums, products, convergence and Taylor series."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, operators
from agents.wolfram.engine.elementary import whole
from agents.wolfram.engine.forms import LETTER, Forms
from agents.wolfram.engine.notation.brackets import as_call, split, unwrapped
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.notation.rewriting import match
from agents.wolfram.engine.refusals import Refusal, Unreadable
from agents.wolfram.engine.subjects.calculus import BOUNDS, function_of

forms = Forms()
HIGHEST_ORDER = 50
CENTRE = rf",? (?:cent\w+ )?(?:at|around|about) (?:(?P<V>{LETTER}) ?= ?)?(?P<P>[^\s,]+)"
ORDER = (
    r",? (?:(?:up )?to |through |of |with )?(?:(?:order|degree) (?P<N>\d+)|(?P<T>\d+) terms)"
    rf"|,? (?:(?:up )?to|through) (?:term in )?\(?{LETTER}(?: ?[-+] ?\w+\))?\^(?P<M>\d+)(?: term)?"
)


@forms.handles(r"(?:does |is )?(?:series |sum )?(?:of )?{A} (?:converge|convergent|diverge)")
def convergence(a: str) -> Answer:
    name, start = "", "1"
    if (arguments := as_call("summation|sum", a)) and len(arguments) == 2:
        a, (name, start, *_) = arguments[0], split(",", unwrapped(arguments[1]))
    elif found := match(f"{{A}},? {BOUNDS}", a):
        a, name, start = found["A"], found["V"] or found["W"], found["L"]
    term, shown, index = function_of(a, name)
    verdict = (
        "converges" if operators.converges(term, index, parse_algebra(start)[0]) else "diverges"
    )
    return Answer(f"sum of {shown} for {index} from {start} to ∞", f"it {verdict}")


@forms.handles_call("sum|summation")
def sum_call(arguments: list[str]) -> Answer | None:
    return _call("sum", arguments)


@forms.handles_call("prod|product")
def product_call(arguments: list[str]) -> Answer | None:
    return _call("product", arguments)


@forms.handles(
    r"(?P<O>sum|product)(?: of)?(?: all)?(?: integers| whole numbers| numbers)?(?: from)? "
    r"(?P<L>-?[\d,]+) (?:to|through) (?P<H>[\d,]+)(?P<A>)(?P<V>)(?P<W>)",
    r"(?P<O>sum) of first (?P<H>[\d,]+) (?:natural numbers|positive integers)"
    r"(?P<L>)(?P<A>)(?P<V>)(?P<W>)",
    r"(?P<O>sum|product) (?:from |for )?(?P<V>[a-z]) ?= ?(?P<L>\S+) to (?P<H>\S+?),? "
    r"(?:of )?{A}(?P<W>)",
    r"(?P<O>sum|product)\b(?: of)?{A},? (?:from |for )?(?:(?P<V>[a-z]) ?= ?|(?P<W>[a-z]) from )"
    r"{L} to {H}",
    r"(?P<O>sum|product)\b(?: of)?{A} from {L} to {H}(?P<V>)(?P<W>)",
    example="sum of 1/n^2 for n from 1 to infinity",
)
def summation(o: str, a: str, v: str, w: str, l: str, h: str) -> Answer:  # noqa: E741
    formula, shown, variable = function_of(a or "k", v or w)
    (low, start), (high, end) = parse_algebra(l or "1"), parse_algebra(h)
    compute = operators.summation if o.lower() == "sum" else operators.product
    read = f"{o.lower()} of {shown} for {variable} from {start} to {end}"
    return Answer(read, display.number(compute(formula, variable, low, high)))


@forms.handles_call("series", example="series(sin(x), x, 0, 6)")
def series_call(arguments: list[str]) -> Answer | None:
    if len(arguments) == 2 and len(spec := split(",", unwrapped(arguments[1]))) == 3:
        return _taylor(arguments[0], spec[0], spec[1], order=_count(spec[2]))  # Wolfram's form
    if len(arguments) > 4:
        return None
    formula, name, point, below = [*arguments, *["", "", "0", "6"][len(arguments) :]]
    return _taylor(formula, name, point, order=_count(below.rpartition("=")[2]) - 1)


@forms.handles(
    r"(?:first (?P<T>\d+) (?:non-?zero )?terms (?:of|in) )?"
    r"(?:(?P<N>\d+)(?:st|nd|rd|th)[ -](?:order|degree) )?"
    r"(?:(?:taylor|maclaurin|power|binomial) (?:series|expansion|polynomial)"
    r"|taylor|maclaurin|series|expansion)"
    r"(?: expansion)?(?: of| for)? {A}",
    example="taylor series of e^x at 0 up to x^4",
)
def series(a: str, t: str, n: str) -> Answer:
    if order := re.search(ORDER, a, re.IGNORECASE):
        a, n, t = a.replace(order[0], ""), order["N"] or order["M"] or n, order["T"] or t
    name, point = "", "0"
    if centre := re.search(CENTRE, a, re.IGNORECASE):
        a, name, point = a.replace(centre[0], ""), centre["V"] or "", centre["P"]
    a = re.sub(r"^(?:of|for) ", "", a.strip())
    if t:
        return _taylor(a, name, point, order=2 * _count(t) + 1, terms=_count(t))
    return _taylor(a, name, point, order=_count(n or "5"))


def _taylor(text: str, name: str, point: str, order: int, terms: int | None = None) -> Answer:
    formula, shown, variable = function_of(text, name)
    centre, at = parse_algebra(point)
    read = f"series of {shown} at {variable} = {at}"
    if centre.is_infinite:
        return Answer(read, display.formula(sympy.series(formula, variable, centre, order + 1)))
    if formula.has(sympy.Abs, sympy.floor, sympy.ceiling, sympy.sign):
        raise Refusal("I expand only smooth functions, without abs, floor or sign.")
    # One symbol stands for x - a, or SymPy would multiply out its powers.
    offset = sympy.Symbol(f"({display.formula(variable - centre)})") if centre else variable
    found = sympy.series(formula.subs(variable, offset + centre), offset, 0, order + 1)
    if not found.getO() and not found.is_rational_function(offset) and found.has(sympy.exp):
        raise Refusal("That has no power series at that point.")
    listed = sorted(sympy.Add.make_args(found.removeO()), key=lambda t: t.leadterm(offset)[1])
    if terms and len(listed) > terms:
        found += sympy.Order(listed[terms], offset)
    return Answer(read, display.formula(found), latex=display.latex_if_hard(found))


def _call(operation: str, arguments: list[str]) -> Answer | None:
    spec = split(",", unwrapped(arguments[-1]))
    if len(arguments) != 2 or len(spec) != 3 or not re.fullmatch(LETTER, spec[0]):
        return None
    return summation(operation, arguments[0], spec[0], "", spec[1], spec[2])


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise Unreadable("The order of a series must be a whole number.")
    return whole(sympy.Integer(int(text)), at_most=HIGHEST_ORDER)
