"""Plain calculation, and its variants: percentages, fractions and conversion."""

import re
from dataclasses import replace

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.angles import RESULT_IN_DEGREES
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.parser import parse
from agents.wolfram.engine.notation.rewriting import match
from agents.wolfram.engine.notation.terms import Term
from agents.wolfram.engine.notation.tokens import CURRENCIES
from agents.wolfram.engine.notation.units import parse_units
from agents.wolfram.engine.partial_results import partial_results
from agents.wolfram.engine.quantities import Quantity, name
from agents.wolfram.engine.readings import settle
from agents.wolfram.engine.refusals import NoExchangeRates, Refusal, Unreadable

forms = Forms()
PERCENT = "(?:percent(?:age)?|per cent|%)"
MOST_SPLITS = 4  # "in" is a unit too, so the last one need not be where the target begins
SCIENTIFIC = re.compile(r"\d × 10\^|\d[eE][-+]?\d|[a-zA-Z]_|\b[chGħ]\b")


def calculate(text: str) -> Answer:
    if "±" in text or "∓" in text:
        both = [calculate(text.translate(str.maketrans("±∓", signs))) for signs in ("+-", "-+")]
        return Answer(" or ".join(a.input for a in both), " or ".join(str(a.result) for a in both))
    term = parse_with_conversion(text)
    value = term.value
    if value.amount.is_Symbol and len(text) == 1:
        raise Refusal("There is nothing to work out in that.")
    if not value.amount.is_Rational:
        amount = sympy.expand(value.amount) if value.amount.has(sympy.I) else value.amount
        value = Quantity(sympy.simplify(amount), value.units)
    in_decimals = bool(re.search(r"[.%$€£]", text))
    is_scientific = bool(SCIENTIFIC.search(term.shown))
    result = display.quantity(value, in_decimals, is_scientific)
    notes = [] if is_scientific else partial_results(term)
    return Answer(
        term.shown, result, notes, latex=display.latex_if_hard(value.amount), kind="value"
    )


@forms.handles_call("(?-i:N)|evalf|float")
def numeric_value(arguments: list[str]) -> Answer | None:
    return in_form(arguments[0], "decimal") if len(arguments) == 1 else None


@forms.handles(
    f"what {PERCENT} of {{B}} is {{A}}",
    f"{{A}} is (?:what|how many|how much) {PERCENT} of {{B}}",
    f"{{A}} (?:as|in) (?:a )?{PERCENT} of {{B}}",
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


@forms.handles("{A} (?:as|to|in|into) (?:a )?(?P<W>fraction|decimal|mixed number)s?(?: form)?")
def in_form(a: str, w: str) -> Answer:
    term = parse(re.sub(r"^(?:write|express) ", "", a, flags=re.IGNORECASE))
    value = term.value.plain()
    if w.lower() == "decimal":
        return Answer(f"{term.shown} as a decimal", display.number(value, prefer_decimal=True))
    if not value.is_Rational:
        raise Refusal("That is not a fraction of two whole numbers.")
    whole = int(value) if w.lower() == "mixed number" and value.q > 1 else 0
    result = f"{whole} {abs(value - whole)}" if whole else display.formula(value)
    return Answer(f"{term.shown} as a {w.lower()}", result)


def parse_with_conversion(text: str) -> Term:
    """Parses an expression, and converts it to any units that the text asks for."""
    asked = match(
        "how (?:many|much) {U} (?:are there in|are in|is there in|in|is|are|make) {A}", text
    )
    splits = [(asked["A"], asked["U"])] if asked else []
    for word in reversed(list(re.finditer(r" (?:to|into|in|as|->)(?= )", text, re.IGNORECASE))):
        splits.append((text[: word.start()], text[word.end() :].strip()))
    if inverse := match(r"{U} in (?P<A>[\d.].*)", text):  # feet in 1 mile
        splits.append((inverse["A"], inverse["U"]))
    for source, target in splits[:MOST_SPLITS]:
        if units := parse_units(target):
            settle(RESULT_IN_DEGREES, False)  # or asin(0.5) would be converted twice
            term = parse(source, has_units=True)
            return Term(term.value.to(units), f"{term.shown} in {name(units)}")
    if splits and _is_money(splits[0][1]) and _is_money(splits[0][0]):
        raise NoExchangeRates
    if splits and re.fullmatch(r"[^\W\d]{2,}", splits[0][1]) and _has_units(splits[0][0]):
        raise Unreadable(f'I know no unit "{splits[0][1][:40]}". Try: 5 miles to km')
    term = parse(text)
    return replace(term, value=term.value.simplified())


def _is_money(text: str) -> bool:
    words = re.findall(r"[a-z]+|[$€£¥]", text.lower())
    return any(word in CURRENCIES or word in ("pound", "pounds") for word in words)


def _has_units(text: str) -> bool:
    try:
        return bool(parse(text).value.units)
    except Refusal:
        return False


def _percent(share: Quantity) -> str:
    return display.in_decimals(share.plain() * 100) + "%"
