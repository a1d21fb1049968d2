"""A result to some decimal places, significant figures, or the nearest step."""

import re
from collections.abc import Callable
from dataclasses import replace

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.elementary import rounded, whole
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.parser import parse
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.refusals import Mismatch, Refusal, Unreadable
from agents.wolfram.engine.subjects.arithmetic import parse_with_conversion
from agents.wolfram.engine.subjects.claims import Equality

forms = Forms()
Inner = Callable[[str], Answer]
Rounding = Callable[[sympy.Expr], str]
STEPS = {"whole number": "1", "integer": "1", "dollar": "1", "cent": "0.01", "tenth": "0.1"}
STEPS |= {"hundredth": "0.01", "thousandth": "0.001", "hundred": "100", "thousand": "1000"}
STEPS |= {"million": "1000000"}
ROUND = r"(?:round )?{A},? (?:rounded |correct )?to "
MOST_DIGITS_OF_OTHERS = 8  # a result that is not a plain calculation comes with 12


@forms.handles(rf"{ROUND}(?P<N>\d+) ?(?:decimals?(?: places?)?|places?|d\.?p)")
def to_places(a: str, n: str, inner: Inner) -> Answer:
    def rounding(value: sympy.Expr) -> str:
        result = rounded(value, sympy.Integer(int(n)))
        return _written(result) if int(n) < display.DIGITS else display.decimal(result, int(n))

    return _answer(a, f"to {n} decimal places", rounding, inner, int(n))


@forms.handles(rf"{ROUND}nearest (?P<N>{'|'.join(STEPS)}|[\d.,]+)")
def to_nearest(a: str, n: str, inner: Inner) -> Answer:
    step = parse(STEPS.get(n.lower(), n))

    def rounding(value: sympy.Expr) -> str:
        return _written(rounded((Quantity(value) / step.value).amount) * step.value.amount)

    return _answer(a, f"to the nearest {step.shown}", rounding, inner, len(step.shown) - 2)


@forms.handles(
    rf"{ROUND}(?P<N>\d+) ?(?:digits|sig(?:nificant)? (?:fig(?:ure)?s?|digits?)|s\.?f)",
    r"(?:first )?(?P<N>\d+) digits of {A}",
)
def to_digits(a: str, n: str, inner: Inner) -> Answer:
    digits = whole(sympy.Integer(int(n)), at_most=1000, at_least=1)

    def rounding(value: sympy.Expr) -> str:
        exact = value if value.is_Rational else sympy.Rational(value.evalf(digits + 20))
        places = digits - 1 - sympy.floor(sympy.log(abs(exact) or 1, 10).evalf(digits + 30))
        if digits <= display.DIGITS and abs(places) > 14:
            return display.scientific(rounded(exact, places))
        return display.decimal(rounded(exact, places), max(int(places), 0))

    return _answer(a, f"to {digits} significant digits", rounding, inner, digits)


@forms.handles(r"{A} (?:in|to|as) (?:scientific notation|standard form)")
def in_scientific_notation(a: str, inner: Inner) -> Answer:
    return _answer(a, "in scientific notation", display.scientific, inner, 0)


def _written(value: sympy.Expr) -> str:
    return display.number(value, prefer_decimal=True)


def _answer(text: str, how: str, rounding: Rounding, inner: Inner, digits: int) -> Answer:
    try:
        term = parse_with_conversion(text)
    except (Unreadable, Mismatch):  # such as an equation, whose solutions are to be rounded
        found = inner(text)
        if isinstance(found, Equality):
            return found.when_rounded(how, rounding)
        if digits > MOST_DIGITS_OF_OTHERS or not found.result:
            return found
        result = re.sub(
            r"(?:[=≈] )?(-?\d+\.\d+)(?: × 10\^(-?\d+))?",
            lambda m: "≈ " * (m[0][0] in "=≈") + rounding(sympy.Rational(f"{m[1]}e{m[2] or 0}")),
            found.result,
        )
        return replace(found, input=f"{found.input} {how}", result=result)
    if not (term.value.amount.is_number and term.value.amount.is_real):
        raise Refusal("I can round only a real number.")
    units = name(term.value.units, several=term.value.amount != 1)
    result = f"{rounding(term.value.amount)} {units}".strip()
    return Answer(f"{term.shown} {how}", re.sub(" °$", "°", result))
