"""Rewriting a formula, and the parts of a polynomial."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.angles import as_result
from agents.wolfram.engine.forms import LETTER, Forms
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.refusals import Refusal
from agents.wolfram.engine.subjects.calculus import function_of

forms = Forms()
REWRITES = {
    "expand": lambda formula: sympy.expand(formula, trig=True),
    "simplify": lambda formula: sympy.simplify(
        sympy.expand(formula) if formula.is_number else formula
    ),
    "factor": sympy.factor,
    "partial fractions": sympy.apart,
    "apart": sympy.apart,
    "together": sympy.together,
    "cancel": sympy.cancel,
    "trigsimp": sympy.trigsimp,
    "rational": lambda formula: sympy.together(sympy.expand(sympy.radsimp(formula))),
}


@forms.handles(
    rf"(?P<W>{'|'.join(REWRITES)}(?=i[sz]e))(?:s|i[sz]e)?\b(?: denominator)?(?: of|:)?{{A}}",
    example="expand (x + 2)^3",
)
def rewrite(w: str, a: str) -> Answer:
    formula, shown = parse_algebra(a)
    word = w.lower()
    result = REWRITES[word](formula)
    read = f"{word.replace('rational', 'rationalise')} {shown}"
    if word == "simplify" and result.is_Rational:
        return Answer(read, display.formula(result))
    return Answer(read, display.number(result), latex=display.latex_if_hard(result))


@forms.handles(
    r"complete square(?: of| for| on|:)? {A}", example="complete the square x^2 + 6x + 2"
)
def complete_square(a: str) -> Answer:
    formula, shown, x = function_of(a, "")
    if (polynomial := _polynomial(formula, x)).degree() != 2:
        raise Refusal("Completing the square needs a quadratic.")
    lead, middle, _ = polynomial.all_coeffs()
    shift = middle / (2 * lead)
    square = display.formula(lead * (x + shift) ** 2)
    rest = sympy.simplify(formula.subs(x, -shift))
    written = f"{square} + {display.formula(rest)}".replace("+ -", "- ") if rest else square
    return Answer(f"complete the square of {shown}", written)


@forms.handles(r"discriminant\b(?: of)?{A}", example="discriminant of x^2 - 5x + 6")
def discriminant(a: str) -> Answer:
    left, _, right = a.partition("=")
    formula, shown, x = function_of(f"{left} - ({right})" if right.strip(" 0") else left, "")
    return Answer(
        f"discriminant of {shown}", display.number(_polynomial(formula, x).discriminant())
    )


@forms.handles(r"coefficient of {B} in {A}", example="coefficient of x^2 in (x + 3)^5")
def coefficient(a: str, b: str) -> Answer:
    (formula, shown), (term, power) = parse_algebra(a), parse_algebra(b)
    if term.is_number or term.as_coeff_Mul()[0] != 1 or term.is_Add:
        raise Refusal("Name a power, as in: coefficient of x^2 in (x + 3)^5")
    parts = (each / term for each in sympy.Add.make_args(sympy.expand(formula)))
    found = sympy.Add(*(part for part in parts if not part.has(*term.free_symbols)))
    return Answer(f"coefficient of {power} in {shown}", display.number(found))


@forms.handles(
    rf"(?:write|express) {{A}} (?:as|in form) {{B}}(?:,? (?:for|and find) (?P<V>{LETTER}))?",
    example="write x^2 + 6x + 2 as (x + p)^2 + q",
)
def in_given_form(a: str, b: str, v: str) -> Answer | None:
    """Finds the letters of the form by equating coefficients."""
    if not any(sign in b for sign in "+-*/^("):
        return None  # "as a fraction"
    (formula, shown), (form, pattern) = parse_algebra(a), parse_algebra(b, *filter(None, [v]))
    variables = [each for each in form.free_symbols if each.name in a and each.name != v]
    letters = sorted(form.free_symbols - set(variables), key=str)
    if not (variables and letters) or (v and sympy.Symbol(v) not in letters):
        raise Refusal("The form needs new letters, as in: write x^2 + 6x as (x + p)^2 + q")
    gap = sympy.numer(sympy.together(formula - form))
    solutions = sympy.solve(_polynomial(gap, *variables).coeffs(), letters, dict=True)
    if not solutions:
        raise Refusal("It cannot be written in that form.")
    wanted = [sympy.Symbol(v)] if v else letters
    cases = [
        ", ".join(display.equation(u, found[u]) if u in found else f"any {u}" for u in wanted)
        for found in solutions
    ]
    return Answer(f"{shown} in the form {pattern}", " or ".join(cases))


@forms.handles(
    r"(?:long )?divide {A} by {B}", r"(?:polynomial )?long division(?: of|:)? {A} ?/ ?{B}"
)
def division(a: str, b: str) -> Answer | None:
    if not all(re.search(r"(?<![a-z])x(?! ?\d|[a-z])", side) for side in (a, b)):
        return None
    (above, shown), (below, divisor) = parse_algebra(a), parse_algebra(b)
    x = sympy.Symbol("x")
    if not (below.has(x) and above.is_polynomial(x) and below.is_polynomial(x)):
        return None
    quotient, rest = sympy.div(above, below, x)
    result = display.formula(quotient) + (f", remainder {display.formula(rest)}" if rest else "")
    return Answer(f"({shown}) / ({divisor})", result)


@forms.handles(r"polar form(?: of)? {A}", r"{A} (?:in|to) polar(?: form)?")
def polar_form(a: str) -> Answer:
    number, shown = parse_algebra(a)
    if not number.is_number or number.is_zero:
        raise Refusal("Polar form needs a complex number other than 0, such as 1 + i.")
    size, angle = sympy.simplify(abs(number)), as_result(sympy.arg(sympy.expand(number)))
    result = f"{display.equation('r', size)}, {display.equation('θ', angle)}"
    return Answer(f"{shown} in polar form", result)


def _polynomial(formula: sympy.Expr, *variables: sympy.Symbol) -> sympy.Poly:
    if not formula.is_polynomial(*variables):
        raise Refusal("That needs a polynomial.")
    return sympy.Poly(formula, *variables)
