"""Equations, systems, inequalities and rearranging a formula."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, solving
from agents.wolfram.engine.angles import DEGREES
from agents.wolfram.engine.elementary import BASE_10
from agents.wolfram.engine.forms import LETTER, Explainable, Forms
from agents.wolfram.engine.matrices import added, is_matrix
from agents.wolfram.engine.notation.brackets import split_list, unwrapped
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.notation.words import SYMPY_LETTERS
from agents.wolfram.engine.readings import Ambiguity, lean, reads, settle, state
from agents.wolfram.engine.refusals import Refusal, UnknownWord, Unreadable
from agents.wolfram.engine.restrictions import noting_restrictions
from agents.wolfram.engine.steps.equations import solution_steps
from agents.wolfram.engine.subjects.arithmetic import calculate, parse_with_conversion
from agents.wolfram.engine.subjects.claims import RELATION, judge

forms = Forms()
NAME = rf"{LETTER}\d?"
NAMES = rf"{NAME}(?:(?:, ?|,? and ){NAME})*"
DEGREES_RANGE = re.compile(r"^[^(]*<=? ?\d+ ?°$")
EXAMPLE = "solve 2x + y = 7, x - y = 2"
CONSTANT_OR_NOT = {
    "i": Ambiguity("i", "a variable", "the imaginary unit"),
    "e": Ambiguity("e", "a variable", "Euler's number"),
}
Relation = tuple[sympy.Rel, str]  # with how it was read


@forms.handles(
    rf"(?:solve:? )?{{A}},? (?:for (?P<V>{LETTER}) )?(?:in|on|over) (?:interval )?"
    r"(?P<O>[\[(])(?P<L>[^,]+),(?P<H>[^,]+)(?P<C>[\])])",
    rf"solve:? {{A}},? (?:for (?P<V>{LETTER}) )?(?:from|between) {{L}} (?:to|and) {{H}}"
    r"(?P<O>)(?P<C>)",
)
def solve_in_range(a: str, v: str, o: str, l: str, h: str, c: str) -> Answer | None:  # noqa: E741
    if not RELATION.search(a):
        return None
    v = v or next(iter(re.findall(r"(?<![a-z])[xθt](?![a-z])", a)), "x")
    return solve(f"{a}, {l} {'<' if o == '(' else '<='} {v} {'<' if c == ')' else '<='} {h}", v)


@forms.handles(
    rf"solve for (?P<V>{NAMES})(?::|,| in| if| when| given)? {{A}}",
    rf"make (?P<V>{NAME}) subject(?: of| in|:|,)(?: formula)? {{A}}",
    rf"(?:rearrange:? )?{{A}},? (?:to )?make (?P<V>{NAME}) subject",
    rf"(?:(?:solve|rearrange):? )?{{A}},? (?:solve )?for (?P<V>{NAMES})",
    rf"(?P<V>{NAMES}) (?:if|when|given|in|such that) (?P<A>.+=.+)",
    r"if (?P<A>.+=.+),? (?:then )?(?:what is|find) (?P<V>[a-z])",
    r"(?:solve(?:set)?|roots of|zeros of|solutions? (?:of|to))\b:?"
    r"(?: equations?| system| inequality)?:?{A}(?P<V>)",
    example=EXAMPLE,
)
def solve(a: str, v: str) -> Answer:
    parts, names = _take_apart(a, v)
    lean(BASE_10, not re.search(r"(?<![a-z])e(?![a-z])|exp", a))
    if "E^" not in a:  # in an equation, these capitals are energy and current
        settle(SYMPY_LETTERS["E"], False)
    settle(SYMPY_LETTERS["I"], False)
    with noting_restrictions() as restrictions:
        relations = read_relations(parts, [*names, *_constants_as_variables(parts, names)])
    written = [*restrictions, *(each for each, _ in relations)]
    present = sorted(set().union(*(each.free_symbols for each in written)), key=str)
    if not present:
        return judge(a) if RELATION.search(a) else calculate(a)
    if missing := [name for name in names if sympy.Symbol(name) not in present]:
        raise Refusal(f"{missing[0]} does not appear in that.")
    wanted = [sympy.Symbol(name) for name in names]
    shown, plain = ", ".join(text for _, text in relations), [each for each, _ in relations]
    if len(plain) == 1 and len(wanted) != 1:
        wanted = [min(wanted or present, key=lambda symbol: symbol.name != "x")]
    wanted = wanted or present
    read = f"solve {shown} for {', '.join(map(str, wanted))}"
    if len(present) == 1:
        result, notes, latex = _solve_for_one(plain, restrictions, present[0]), list[str](), ""
    else:
        result, notes, latex = _solve_system(plain, wanted, present)
    # Steps start from the simplified equation, which may have lost a restriction.
    unknowns = [] if restrictions and len(present) == 1 else present if len(plain) > 1 else wanted
    return Explainable(
        read, result, notes, latex=latex, explain=lambda: solution_steps(plain, unknowns, shown)
    )


@forms.handles(r"(?:is )?(?P<A>.*[=<>].*)", example=EXAMPLE)
def relation(a: str) -> Answer:
    sides = [
        side.strip() for part in split_list(unwrapped(a)) for side in RELATION.split(part)[::2]
    ]
    if any(re.fullmatch(r"[a-zA-Z]", side) and side not in "ei" for side in sides):
        return solve(a, "")
    try:
        has_unknowns = any(parse_with_conversion(side).value.amount.free_symbols for side in sides)
    except UnknownWord:  # it may be a product of letters, which only algebra has
        has_unknowns = True
    return solve(a, "") if has_unknowns else judge(a)


@forms.handles(r"is {A} (?P<W>greater|bigger|larger|more|less|smaller) than {B}")
def comparison(a: str, w: str, b: str) -> Answer:
    return judge(f"{a} {'<' if w.lower() in ('less', 'smaller') else '>'} {b}")


def _take_apart(text: str, named: str) -> tuple[list[str], list[str]]:
    """The relations, and the names of the unknowns."""
    names = [name for name in re.split(r",? and |, ?", named) if name]
    text = re.sub(r" (?:for|where|with|if|given) (?=[^=]*[<>])| ?&& ?", ", ", text)
    parts = [each for part in split_list(unwrapped(text)) for each in _equations_in(part)]
    while len(parts) > 1 and re.fullmatch(NAME, parts[-1], re.IGNORECASE):  # solve(x^2 = 4, x)
        names.insert(0, parts.pop())
    if len(parts) > 1 and any(part.isdigit() for part in parts):
        raise Unreadable("I read commas only between thousands. Write decimals with a point.")
    if any(map(DEGREES_RANGE.search, parts)) and re.search(r"sin|cos|tan|cot|sec|csc", text):
        settle(DEGREES, True)
        parts = [part.replace("°", "") if DEGREES_RANGE.search(part) else part for part in parts]
    return parts, names


def _equations_in(part: str) -> list[str]:
    """SymPy and Wolfram put the equations in one list, and the unknowns in another."""
    return split_list(unwrapped(part)) if part[0] in "[{(" and unwrapped(part) != part else [part]


def _constants_as_variables(parts: list[str], names: list[str]) -> list[str]:
    """The letters i and e are variables if there would be too few unknowns without them."""
    text = " ".join(parts)
    others = set(re.findall(r"(?<![a-zA-Z])[a-df-hj-zA-Zθ](?![a-zA-Z])", text))
    equations = sum("<" not in part and ">" not in part for part in parts) or 1
    is_short, is_formula = len(others) < equations, len(others) > equations
    return [
        letter
        for letter, ambiguity in CONSTANT_OR_NOT.items()
        if letter not in names
        and re.search(rf"(?<![a-zA-Z\d.]){letter}(?![a-zA-Z])|\d{letter}(?![-+]?\w)", text)
        and not re.search(rf"{letter}\^(?!\d+(?![a-z]))", text)
        and (letter == "i" or is_short)
        and reads(ambiguity, likely=is_short or is_formula)
    ]


def read_relations(parts: list[str], names: list[str]) -> list[Relation]:
    """One relation for each sign, so 1 < x < 3 gives two. No sign means "= 0"."""
    relations = []
    for text in parts:
        pieces = RELATION.split(text) if RELATION.search(text) else [text, "=", "0"]
        sides = [parse_algebra(side.strip(), *names) for side in pieces[::2]]
        for (a, left), sign, (b, right) in zip(sides, pieces[1::2], sides[1:], strict=False):
            operator, shown = "==" if sign == "=" else sign, f"{left} {sign} {right}"
            if is_matrix(a) or is_matrix(b):
                rows = [sympy.Rel(gap, 0, operator, evaluate=False) for gap in added(a, -b)]
                relations += [(row, f"{display.formula(row.lhs)} {sign} 0") for row in rows]
            else:
                relations.append((sympy.Rel(a, b, operator, evaluate=False), shown))
    return relations


def _solve_for_one(
    relations: list[sympy.Rel], restrictions: list[sympy.Rel], unknown: sympy.Symbol
) -> str:
    """A range such as 0 ≤ x < 360 shows that an angle is in degrees."""
    ends = [side for r in relations if r.rel_op != "==" for side in r.args if side.is_number]
    is_angle = any(solving.has_angle(each, unknown) for each in relations)
    if is_angle and ends and not any(end.has(sympy.pi) for end in ends):
        if reads(DEGREES, likely=bool(max(map(abs, ends)) >= 45)):
            relations = [_in_degrees(each, unknown) for each in relations]
    elif is_angle and not ends:
        state(f"That is in radians. For degrees, add a range: 0 <= {unknown} < 360")
    found = solving.where_defined(solving.solution_set(relations, unknown), restrictions, unknown)
    return solving.describe(found, unknown)


def _in_degrees(relation: sympy.Rel, unknown: sympy.Symbol) -> sympy.Rel:
    calls = [call for call in relation.atoms(*solving.TRIGONOMETRY) if call.has(unknown)]
    converted = {}
    for call in calls:  # a term with π in it, such as 30°, is in radians already
        terms = sympy.Add.make_args(sympy.expand(call.args[0]))
        converted[call] = call.func(
            sum(t if t.has(sympy.pi) else t * sympy.pi / 180 for t in terms)
        )
    sides = (side.xreplace(converted) for side in relation.args)
    return sympy.Rel(*sides, relation.rel_op, evaluate=False)


def _solve_system(
    relations: list[sympy.Rel], wanted: list[sympy.Symbol], present: list[sympy.Symbol]
) -> tuple[str, list[str], str]:
    """Gives the result, notes and LaTeX."""
    if len(relations) == 1 and relations[0].rel_op != "==":
        return solving.isolated(relations[0], wanted[0]), [], ""
    equations = [each.lhs - each.rhs for each in relations if each.rel_op == "=="]
    conditions = [each for each in relations if each.rel_op != "=="]
    # Each equation beyond those for the wanted unknowns determines another letter.
    others = [each for each in present if each not in wanted][
        : max(len(equations) - len(wanted), 0)
    ]
    solutions = solving.system_solutions(equations, conditions, [*wanted, *others])

    def written(unknowns: list[sympy.Symbol]) -> str:
        cases = [
            ", ".join(display.equation(u, found[u]) if u in found else f"any {u}" for u in unknowns)
            for found in solutions
        ]
        return " or ".join(dict.fromkeys(cases)) or "no solution"

    notes = [f"In full: {written(sorted([*wanted, *others], key=str))}"] if others else []
    values = [found.get(wanted[0], wanted[0]) for found in solutions] if len(wanted) == 1 else []
    template = r" \quad\text{or}\quad ".join([f"{display.latex(wanted[0])} = %s"] * len(values))
    latex = display.latex_if_hard(*values, template=template) if values else ""
    return written(wanted), notes, latex
