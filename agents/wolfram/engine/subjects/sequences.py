"""Sequences that are given by their first terms, or by a recurrence."""

import re
from dataclasses import dataclass
from itertools import pairwise

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, operators
from agents.wolfram.engine.elementary import whole
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.brackets import split, split_list
from agents.wolfram.engine.notation.definitions import defining
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.quantities import Quantity, raised
from agents.wolfram.engine.refusals import Refusal, Unreadable

forms = Forms()
N = sympy.Symbol("n")
MOST_TERMS = 50
FURTHEST = 10**6
LIST = r"(?: of| in| for)?(?: arithmetic| geometric)?(?: sequence| series)?:? (?P<A>.+,.+)"
EXAMPLE = "next term of 2, 5, 10, 17"
TERM = r"([a-zA-Z])(?:_?\(([^()]+)\)|_(n|\d+))"


@dataclass(frozen=True)
class Sequence:
    terms: list[sympy.Expr]
    rule: sympy.Expr  # in N, which counts from 1
    kind: str

    def term(self, place: int) -> sympy.Expr:
        for power in self.rule.atoms(sympy.Pow):
            raised(power.base.subs(N, place), power.exp.subs(N, place))  # refuses a huge one
        return sympy.expand(self.rule.subs(N, place))

    def answer(self, wanted: str, value: sympy.Expr) -> Answer:
        given = ", ".join(map(display.formula, self.terms))
        note = f"I took it as {self.kind}, whose nth term is {display.formula(self.rule)}."
        return Answer(f"{wanted} of {given}, …", display.number(value), [note])


@forms.handles(rf"next(?: term| number)?{LIST}", r"(?P<A>[^a-z,]+,.+), ?⋯", example=EXAMPLE)
def next_term(a: str) -> Answer:
    sequence = _read(split(",", a))
    return sequence.answer("next term", sequence.term(len(sequence.terms) + 1))


@forms.handles(rf"(?:n-?th|general|(?P<N>\d+)(?:st|nd|rd|th)) term{LIST}", example=EXAMPLE)
def nth_term(a: str, n: str) -> Answer:
    sequence = _read(split(",", a))
    if not n:
        return sequence.answer("nth term", sequence.rule)
    return sequence.answer(f"term {n}", sequence.term(_place(n)))


@forms.handles(
    rf"sum (?:of )?(?:first )?(?P<N>\d+|n) terms{LIST}",
    rf"sum to (?P<N>infinity){LIST}",
    example="sum of the first 20 terms of 3, 7, 11",
)
def sum_of_terms(a: str, n: str) -> Answer:
    sequence = _read(split(",", a))
    if n.isdigit():
        sequence.term(_place(n))
    wanted = "sum to infinity" if n == "infinity" else f"sum of the first {n} terms"
    return sequence.answer(wanted, _total(sequence, parse_algebra(n)[0]))


@forms.handles(
    r"(?:sum(?: of)? )?(?P<A>.+)[-+,] ?⋯(?: ?(?P<B>[-+,].+))?", example="1 + 2 + 3 + ... + 100"
)
def sum_with_dots(a: str, b: str) -> Answer:
    sequence = _read(split(r"[+,]", re.sub(r"(?<=[\w)]) ?- ?", " + -", a)))
    if not b:
        return sequence.answer("sum to infinity", _total(sequence, sympy.oo))
    last = parse_algebra(b.lstrip(", "))[0]
    count = N if sympy.simplify(last - sequence.rule) == 0 else _place_of(last, sequence)
    return sequence.answer(f"sum of the first {count} terms", _total(sequence, count))


@forms.handles(
    r"(?:r?solve:? )?(?P<A>[a-z](?:_?\(n[^()]*\)|_n) ?=.*[a-z](?:_?\(n[^()]*\)|_n).*)",
    example="solve a(n) = 2a(n-1) + 1, a(1) = 1",
)
def recurrence(a: str) -> Answer:
    rule, *conditions = split_list(re.sub(r" (?:with|where|given) ", ", ", a))
    name = rule[0]
    function = sympy.Function(name)
    terms: dict[str, sympy.Expr] = {}

    def stand_in(found: re.Match[str]) -> str:
        if found[1] != name:
            return found[0]
        terms[letter := f"t_{len(terms)}"] = function(parse_algebra(found[2] or found[3], "n")[0])
        return f" ({letter})"

    sides = [re.sub(TERM, stand_in, part).partition("=")[::2] for part in (rule, *conditions)]
    if not all(right for _, right in sides):
        raise Unreadable("Each starting value needs an equals sign.")
    with defining({letter: Quantity(value) for letter, value in terms.items()}):
        (left, right), *starts = [[parse_algebra(each, "n")[0] for each in pair] for pair in sides]
    try:
        found = sympy.rsolve(left - right, function(N), dict(map(tuple, starts)) or None)
    except (ValueError, NotImplementedError):
        found = None
    # rsolve can drop a part that it cannot solve, so the formula is put back into the rule.
    gap = (left - right).replace(function, lambda k: (found or sympy.S.Zero).subs(N, k))
    if found is None or any(sympy.simplify(gap.subs(N, k)) != 0 for k in (3, 4, 7)):
        raise Refusal("I cannot find a formula for that recurrence.")
    return Answer(f"solve {a.replace('*', ' × ')}", f"{name}(n) = {display.formula(found)}")


def _read(items: list[str]) -> Sequence:
    """Takes the simplest rule that more terms bear out than it takes to fix it."""
    terms = [parse_algebra(item)[0] for item in items if item not in ("⋯", "?")]
    if not 3 <= len(terms) <= MOST_TERMS or not all(term.is_number for term in terms):
        raise Refusal(f"Give from 3 to {MOST_TERMS} numbers of the sequence.")
    first, gaps = terms[0], _differences(terms)
    if len(set(gaps)) == 1:
        return Sequence(terms, sympy.expand(first + gaps[0] * (N - 1)), "an arithmetic sequence")
    if ratio := _common_ratio(terms):
        return Sequence(terms, first * ratio ** (N - 1), "a geometric sequence")
    row = gaps
    while len(row := _differences(row)) > 1:
        if len(set(row)) == 1:
            rule = sympy.expand(sympy.interpolate(terms, N))
            return Sequence(terms, rule, f"a polynomial of degree {sympy.degree(rule, N)}")
    if ratio := _common_ratio(gaps):
        rule = first - gaps[0] / (ratio - 1) + gaps[0] / (ratio - 1) * ratio ** (N - 1)
        return Sequence(terms, rule, "a geometric sequence plus a constant")
    if len(terms) > 4 and gaps[1:] == terms[:-2]:
        rule = first * sympy.fibonacci(N - 2) + terms[1] * sympy.fibonacci(N - 1)
        return Sequence(terms, rule, "a sequence in which each term is the sum of the last two")
    raise Refusal("I see no rule that those terms bear out. Give more of them, or a formula.")


def _differences(terms: list[sympy.Expr]) -> list[sympy.Expr]:
    return [sympy.expand(after - before) for before, after in pairwise(terms)]


def _common_ratio(terms: list[sympy.Expr]) -> sympy.Expr | None:
    if len(terms) < 3 or not all(terms):
        return None
    ratios = {sympy.simplify(after / before) for before, after in pairwise(terms)}
    return ratios.pop() if len(ratios) == 1 else None


def _place(text: str) -> int:
    return whole(sympy.Integer(int(text)), at_most=FURTHEST, at_least=1)


def _place_of(last: sympy.Expr, sequence: Sequence) -> sympy.Expr:
    if sequence.rule.is_polynomial(N):
        places = sympy.solve(sequence.rule - last, N)
    else:
        places = [sympy.Integer(k) for k in range(1, 500) if sequence.term(k) == last]
    if not (later := [k for k in places if k.is_Integer and k >= len(sequence.terms)]):
        raise Refusal(f"{display.formula(last)} is not a term of that sequence.")
    return min(later)


def _total(sequence: Sequence, count: sympy.Expr) -> sympy.Expr:
    k = sympy.Dummy()
    return operators.summation(sequence.rule.subs(N, k), k, sympy.S.One, count)
