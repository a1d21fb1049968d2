"""Plain calculation, and its variants: percentages, rounding and conversion."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.functions import rounded, whole
from agents.wolfram.engine.parser import Term, parse, parse_units
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.rewriting import match

forms = Forms()
PERCENT = "(?:percent(?:age)?|per cent|%)"
STEPS = {"whole number": "1", "integer": "1", "dollar": "1", "cent": "0.01", "tenth": "0.1"}
STEPS |= {"hundredth": "0.01", "thousandth": "0.001", "hundred": "100", "thousand": "1000"}
STEPS |= {"million": "1000000"}


def calculate(text: str) -> Answer:
    term = _parse_with_conversion(text)
    value = term.value
    if value.amount.is_Symbol and len(text) == 1:
        raise Refusal("There is nothing to work out in that.")
    if not value.amount.is_Rational:
        value = Quantity(sympy.simplify(value.amount), value.units)
    in_decimals = bool(re.search(r"[.%$€£]", text))
    return Answer(term.shown, display.quantity(value, in_decimals))


@forms.handles(
    f"what {PERCENT} of {{B}} is {{A}}",
    f"{{A}} is (?:what|how many|how much) {PERCENT} of {{B}}",
    f"{{A}} (?:as|in) (?:1 )?{PERCENT} of {{B}}",
    f"(?:what )?{PERCENT} (?:is |of )?{{A}} (?:out )?of {{B}}",
    f"{{A}} out of {{B}} (?:as|in|to) (?:1 |a )?{PERCENT}",
    f"{{A}} (?:as|in|to) (?:1 |a )?{PERCENT}(?P<B>)",
)
def percentage(a: str, b: str) -> Answer:
    part, total = parse(a), parse(b or "1")
    shown = f"{part.shown} as a percentage" + (f" of {total.shown}" if b else "")
    return Answer(shown, _percent(part.value / total.value))


@forms.handles(f"{PERCENT} (?P<W>change|increase|decrease|growth|drop) from {{A}} to {{B}}")
def percentage_change(w: str, a: str, b: str) -> Answer:
    old, new = parse(a), parse(b)
    change = (new.value + -old.value) / Quantity(abs(old.value.amount), old.value.units)
    falling = w.lower() in ("decrease", "drop")
    shown = f"percentage {w.lower()} from {old.shown} to {new.shown}"
    return Answer(shown, _percent(-change if falling else change))


@forms.handles(
    r"(?:round )?{A},? (?:rounded )?to (?P<N>\d+) (?:decimals?(?: places?)?|places?|d\.?p)"
)
def to_places(a: str, n: str) -> Answer:
    term = _parse_with_conversion(a)
    result = Quantity(rounded(term.value.amount, sympy.Integer(int(n))), term.value.units)
    return Answer(f"{term.shown} to {n} decimal places", display.quantity(result, True))


@forms.handles(rf"(?:round )?{{A}},? (?:rounded )?to nearest (?P<N>{'|'.join(STEPS)}|[\d.,]+)")
def to_nearest(a: str, n: str) -> Answer:
    term, step = _parse_with_conversion(a), parse(STEPS.get(n.lower(), n))
    steps = rounded((Quantity(term.value.amount) / step.value).amount)
    result = Quantity(steps * step.value.amount, term.value.units)
    return Answer(f"{term.shown} to the nearest {step.shown}", display.quantity(result, True))


@forms.handles(
    r"(?:round )?{A},? (?:rounded )?to (?P<N>\d+) "
    r"(?:digits|sig(?:nificant)? (?:fig(?:ure)?s|digits))",
    r"(?:first )?(?P<N>\d+) digits of {A}",
)
def to_digits(a: str, n: str) -> Answer:
    term, digits = parse(a), whole(sympy.Integer(int(n)), at_most=1000, at_least=1)
    value = term.value.plain().evalf(digits + 20)
    places = digits - 1 - sympy.floor(sympy.log(abs(value) or 1, 10).evalf(digits + 20))
    result = display.decimal(rounded(sympy.Rational(value), places), max(int(places), 0))
    return Answer(f"{term.shown} to {digits} significant digits", result)


@forms.handles("{A} (?:as|to|in|into) (?:1 )?(?P<W>fraction|decimal)s?(?: form)?")
def in_form(a: str, w: str) -> Answer:
    term = parse(a)
    value = term.value.plain()
    if w.lower() == "decimal":
        return Answer(f"{term.shown} as a decimal", display.number(value, prefer_decimal=True))
    if not value.is_Rational:
        raise Refusal("That is not a fraction of two whole numbers.")
    return Answer(f"{term.shown} as a fraction", display.formula(value))


def _parse_with_conversion(text: str) -> Term:
    """Parses an expression, and converts it to any units that the text asks for."""
    asked = match(
        "how (?:many|much) {U} (?:are there in|are in|is there in|in|is|are|make) {A}", text
    )
    splits = [(asked["A"], asked["U"])] if asked else []
    for word in reversed(list(re.finditer(r" (?:to|into|in|as|->)(?= )", text, re.IGNORECASE))):
        splits.append((text[: word.start()], text[word.end() :].strip()))
    if inverse := match(r"{U} in (?P<A>[\d.].*)", text):  # feet in 1 mile
        splits.append((inverse["A"], inverse["U"]))
    for source, target in splits:
        if units := parse_units(target):
            term = parse(source)
            return Term(term.value.to(units), f"{term.shown} in {name(units)}")
    return parse(text)


def _percent(share: Quantity) -> str:
    return display.in_decimals(share.plain() * 100) + "%"
