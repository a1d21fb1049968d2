"""Equations, inequalities, substitution, and rewriting a formula."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.parser import parse, parse_algebra
from agents.wolfram.engine.quantities import check_size
from agents.wolfram.engine.refusals import Refusal, Undefined

forms = Forms()
RELATION = re.compile(r"(<=|>=|(?<= )!=|=|<|>)")
LETTERS = r"[a-z](?:(?:, ?| and )[a-z])*"
REWRITES = {
    "expand": lambda formula: sympy.expand(formula, trig=True),
    "simplify": sympy.simplify,
    "factor": sympy.factor,
    "partial fractions": sympy.apart,
}


@forms.handles(r"(?P<W>expand|simplify|factor|partial fractions)(?:s|i[sz]e)?\b(?: of|:)?{A}")
def rewrite(w: str, a: str) -> Answer:
    formula, shown = parse_algebra(a)
    result = REWRITES[w.lower()](formula)
    if w.lower() == "simplify" and result.is_Rational:
        return Answer(f"simplify {shown}", display.formula(result))
    return Answer(f"{w.lower()} {shown}", display.number(result))


@forms.handles(r"{A},? (?:at|when|where|for|with|if|given) (?P<B>[a-z] ?=.+)")
def substitute(a: str, b: str) -> Answer | None:
    pairs = [part.partition("=") for part in split_list(b)]
    if RELATION.search(a) or not all(re.fullmatch(r"[a-zA-Z] ?", name) for name, _, _ in pairs):
        return None
    names = [name.strip() for name, _, _ in pairs]
    formula, shown = parse_algebra(a, *names)
    if formula.is_Symbol:
        return None  # "x if x = 2x - 4" is an equation to solve
    values = {name: parse_algebra(pair[2].strip()) for name, pair in zip(names, pairs, strict=True)}
    result = value_at(formula, {sympy.Symbol(name): value for name, (value, _) in values.items()})
    given = ", ".join(f"{name} = {text}" for name, (_, text) in values.items())
    return Answer(f"{shown} where {given}", display.number(result, "." in a + b))


@forms.handles(
    rf"solve for (?P<V>{LETTERS})(?::|,| in| if| when| given)? {{A}}",
    rf"(?:solve:? )?{{A}},? (?:solve )?for (?P<V>{LETTERS})",
    rf"(?P<V>{LETTERS}) (?:if|when|given|in|such that) (?P<A>.+=.+)",
    r"if (?P<A>.+=.+),? (?:then )?(?:what is|find) (?P<V>[a-z])",
    r"(?:solve|roots of|zeros of|solutions? (?:of|to))\b:?(?: equations?| system)?:?{A}(?P<V>)",
)
def solve(a: str, v: str) -> Answer:
    names = re.findall(r"\b[a-zA-Z]\b", v)
    parts = split_list(re.sub(r"^\{(.*)\}$|^\((.*=.*)\)$", r"\1\2", a))
    if len(parts) > 1 and re.fullmatch("[a-z]", parts[-1]):  # solve(x^2 = 4, x)
        names.append(parts.pop())
    relations = [relation for part in parts for relation in _relations(part, names)]
    shown = ", ".join(text for _, text in relations)
    present = sorted(set().union(*(r.free_symbols for r, _ in relations)), key=str)
    if not present:
        return compare(a) if RELATION.search(a) else _evaluate(a)
    unknowns = [sympy.Symbol(name) for name in names] or present
    if not set(unknowns) <= set(present):
        raise Refusal(f"{v} does not appear in that.")
    if len(relations) == 1 and len(unknowns) > 1:
        unknowns = [next((symbol for symbol in unknowns if symbol.name == "x"), unknowns[0])]
    elif len(relations) >= len(present):
        unknowns = present
    if len(unknowns) == len(present) == 1:
        result = _solve_for_one([relation for relation, _ in relations], unknowns[0])
    else:
        result = _solve_system([relation for relation, _ in relations], unknowns)
    return Answer(f"solve {shown} for {', '.join(map(str, unknowns))}", result)


@forms.handles(r"(?:is )?(?P<A>.*[=<>].*)")
def relation(a: str) -> Answer:
    sides = [side.strip() for part in split_list(a) for side in RELATION.split(part)[::2]]
    has_unknowns = any(parse(side).value.amount.free_symbols for side in sides)
    return solve(a, "") if has_unknowns else compare(a)


@forms.handles(r"is {A} (?P<W>greater|bigger|larger|more|less|smaller) than {B}")
def comparison(a: str, w: str, b: str) -> Answer:
    return compare(f"{a} {'<' if w.lower() in ('less', 'smaller') else '>'} {b}")


def compare(text: str) -> Answer:
    if len(pieces := RELATION.split(text)) != 3:
        raise Refusal("I compare two values at a time.")
    left, sign, right = parse(pieces[0].strip()), pieces[1], parse(pieces[2].strip())
    gap = sympy.simplify((left.value + -right.value).amount)
    holds = bool(sympy.Rel(gap, 0, "==" if sign == "=" else sign))
    values = [(side.shown, display.quantity(side.value, True)) for side in (left, right)]
    notes = [f"{shown} = {value}" for shown, value in values if shown != value]
    return Answer(f"{left.shown} {sign} {right.shown}", "true" if holds else "false", notes)


def value_at(formula: sympy.Expr, values: dict[sympy.Symbol, sympy.Expr]) -> sympy.Expr:
    result = formula.subs(values, simultaneous=True)
    if result.has(sympy.zoo, sympy.nan):
        raise Undefined("it has no value there")
    check_size(result)
    return result


def split_list(text: str) -> list[str]:
    """Splits at "and", semicolons and commas, but not in brackets or between thousands."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(r"[([{]|[)\]}]|,? and |;|,(?!\d{3}\b)|(?<!\d),", text):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if not depth and found[0] not in ")]}":
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in [*parts, text[start:]] if part.strip()]


def _evaluate(text: str) -> Answer:
    term = parse(text)
    return Answer(term.shown, display.quantity(term.value, "." in text))


def _relations(text: str, names: list[str]) -> list[tuple[sympy.Rel, str]]:
    """Parses one relation for each sign, so 1 < x < 3 gives two. No sign means "= 0"."""
    pieces = RELATION.split(text) if RELATION.search(text) else [text, "=", "0"]
    sides = [parse_algebra(side.strip(), *names) for side in pieces[::2]]
    return [
        (sympy.Rel(a, b, "==" if sign == "=" else sign, evaluate=False), f"{left} {sign} {right}")
        for (a, left), sign, (b, right) in zip(sides, pieces[1::2], sides[1:], strict=False)
    ]


def _solve_for_one(relations: list[sympy.Rel], unknown: sympy.Symbol) -> str:
    """Polynomials get their complex roots too. Everything else is solved in the real numbers."""
    gaps = [(relation.lhs - relation.rhs, relation.rel_op) for relation in relations]
    algebraic = all(sign == "==" and gap.is_rational_function(unknown) for gap, sign in gaps)
    domain = sympy.S.Complexes if algebraic else sympy.S.Reals
    periodic = any(gap.has(sympy.sin, sympy.cos, sympy.tan) and sign != "==" for gap, sign in gaps)
    solutions = sympy.Intersection(
        *(
            sympy.solveset(sympy.Rel(sympy.expand(gap), 0, sign), unknown, domain)
            for gap, sign in gaps
        )
    )
    if periodic or solutions.has(sympy.ConditionSet):  # SymPy would give only some of them
        raise Refusal("I cannot find all the solutions of that.")
    return _describe(solutions, unknown)


def _describe(solutions: sympy.Set, unknown: sympy.Symbol) -> str:
    if solutions is sympy.S.EmptySet:
        return "no solution"
    if solutions in (sympy.S.Reals, sympy.S.Complexes):
        return f"every value of {unknown}"
    if isinstance(solutions, sympy.Union):
        return " or ".join(_describe(part, unknown) for part in solutions.args)
    if isinstance(solutions, sympy.FiniteSet):
        ordered = sorted(solutions, key=lambda root: (not root.is_real, complex(root).real))
        return " or ".join(_assignment(unknown, root) for root in ordered)
    if isinstance(solutions, sympy.Interval):
        start, end = display.formula(solutions.start), display.formula(solutions.end)
        low, high = ("<" if open else "≤" for open in (solutions.left_open, solutions.right_open))
        if solutions.end is sympy.oo:
            return f"{unknown} {'>' if solutions.left_open else '≥'} {start}"
        return (f"{start} {low} " if solutions.start.is_finite else "") + f"{unknown} {high} {end}"
    if isinstance(solutions, sympy.ImageSet) and solutions.base_sets == (sympy.S.Integers,):
        return f"{unknown} = {display.formula(solutions.lamda(sympy.Symbol('k')))} (k whole)"
    raise Refusal("I cannot put the solutions of that in a simple form.")


def _solve_system(relations: list[sympy.Rel], unknowns: list[sympy.Symbol]) -> str:
    if any(relation.rel_op != "==" for relation in relations):
        raise Refusal("I solve inequalities in one unknown only.")
    solutions = sympy.solve([r.lhs - r.rhs for r in relations], unknowns, dict=True)
    described = [
        ", ".join(_assignment(u, found[u]) if u in found else f"any {u}" for u in unknowns)
        for found in solutions
    ]
    return " or ".join(described) or "no solution"


def _assignment(unknown: sympy.Symbol, value: sympy.Expr) -> str:
    if value.is_number and (value.has(sympy.CRootOf) or len(display.formula(value)) > 60):
        return f"{unknown} ≈ {display.approximate(value)}"
    return f"{unknown} = {display.number(sympy.simplify(value))}"
