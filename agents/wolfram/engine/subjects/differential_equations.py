"""Ordinary differential equations, with primes, dy/dx or SymPy's spelling."""

import re

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.angles import use_radians
from agents.wolfram.engine.elementary import BASE_10
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.brackets import split_list, unwrapped
from agents.wolfram.engine.notation.definitions import defining
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.operators import value_at
from agents.wolfram.engine.quantities import Quantity
from agents.wolfram.engine.readings import lean
from agents.wolfram.engine.refusals import Refusal, Unreadable

forms = Forms()
HIGHEST_ORDER = 9
RATIO = re.compile(r"d(?:\^(?P<order>\d))? ?(?P<y>[a-zA-Zθ]) ?/ ?d(?P<x>[a-z])(?:\^\d)?")
CALL = re.compile(
    r"(?:diff|Derivative)\((?P<y>[a-zA-Z])(?:\([a-z]\))?, ?(?P<x>[a-z])"
    r"(?:, ?(?P<order>\d)|(?P<more>(?:, ?[a-z])*))\)"
)
PRIMED = re.compile(r"([a-zA-Zθ])'(?![a-z])")


@forms.handles(
    r"(?:(?P<W>d?solve)\b:?|(?:general )?solution (?:of|to))?(?: ode| differential equation)?"
    r"(?P<A>.*(?:'|d ?[a-zθ] ?/ ?d|d\^\d|diff\(|derivative\().*)",
    example="solve y'' + 4y = 0, y(0) = 1, y'(0) = 0",
)
def solve(w: str, a: str) -> Answer | None:
    text, variable = _with_primes(unwrapped(a))
    text = re.sub(r"ics ?= ?\{(.*)\}", lambda found: found[1].replace(":", "="), text)
    parts = split_list(re.sub(r",? (?:with|where|given) ", ", ", text))
    equation, *conditions = [each for part in parts for each in split_list(unwrapped(part))]
    names = set(PRIMED.findall(equation))
    is_question = re.search(r"' (?:if|of|for|when|at|in|from) ", text)  # dy/dx if x^2 + y^2 = 1
    if not names or is_question or not ("=" in equation or w.lower() == "dsolve"):
        return None
    if len(names) > 1 or any(PRIMED.match(each) and "(" not in each for each in conditions):
        raise Refusal("I solve one differential equation at a time, for one function.")
    name = names.pop()
    called = re.search(rf"{name}'*[(\[]([a-z])[)\]]", equation)
    is_time = name == "x" or re.search(r"(?<![a-z])t(?![a-z])", equation)
    x = sympy.Symbol(variable or (called[1] if called else "t" if is_time else "x"))
    y = sympy.Function(name)(x)
    use_radians()
    lean(BASE_10, False)
    sides = re.sub(rf"({name}'*)[(\[]{x}[)\]]", r"\1", equation.replace(f" for {name}", "")).split(
        "="
    )
    with defining({name + "'" * n: Quantity(y.diff(x, n)) for n in range(HIGHEST_ORDER + 1)}):
        (left, shown), (right, other) = (parse_algebra(side, x.name) for side in [*sides, "0"][:2])
    given = [_condition(each, y) for each in conditions if "=" in each]
    read = ", ".join([f"{shown} = {other}", *(text for _, _, text in given)])
    values = _solutions(left - right, y, {place: value for place, value, _ in given})
    asked = [each for each in conditions if "=" not in each and each not in (str(y), name, x.name)]
    if asked:  # the value at a point
        found = re.fullmatch(rf"(?:find )?{name}\((.+)\)", asked[0])
        if not found or asked[1:] or len(values) > 1 or values[0].lhs != y:
            raise Unreadable(f'I cannot read "{asked[0][:40]}" as a starting value.')
        point, at = parse_algebra(found[1])
        return Answer(f"{name}({at}) if {read}", display.number(value_at(values[0].rhs, x, point)))
    written = [[side.subs(y, sympy.Symbol(name)) for side in each.args] for each in values]
    result = " or ".join(" = ".join(map(display.formula, sides)) for sides in written)
    latex = display.latex_if_hard(*written[0], template="%s = %s") if len(written) == 1 else ""
    return Answer(f"solve {read} for {y}", result, latex=latex)


def _with_primes(text: str) -> tuple[str, str]:
    """The text with y' for each derivative, and the variable that those name."""
    variables = [found["x"] for pattern in (RATIO, CALL) for found in pattern.finditer(text)]

    def primed(found: re.Match[str]) -> str:
        more = found.groupdict().get("more") or ""
        return f" {found['y']}" + "'" * int(found["order"] or 1 + more.count(","))

    return CALL.sub(primed, RATIO.sub(primed, text)).strip(), "".join(variables[:1])


def _condition(text: str, y: sympy.Expr) -> tuple[sympy.Expr, sympy.Expr, str]:
    name, x = y.func.__name__, y.args[0]
    found = re.fullmatch(rf"{name}(?P<primes>'*)[(\[](?P<at>.+?)[)\]] ?= ?(?P<value>.+)", text)
    found = found or re.fullmatch(
        rf"{name}(?P<primes>) ?= ?(?P<value>.+) when {x} ?= ?(?P<at>.+)", text
    )
    if not found:
        raise Unreadable(f'I cannot read "{text[:40]}" as a starting value.')
    (point, at), (value, shown) = parse_algebra(found["at"]), parse_algebra(found["value"])
    place = y.diff(x, len(found["primes"])).subs(x, point)
    return place, value, f"{name}{found['primes']}({at}) = {shown}"


def _solutions(
    gap: sympy.Expr, y: sympy.Expr, starts: dict[sympy.Expr, sympy.Expr]
) -> list[sympy.Eq]:
    try:
        found = sympy.dsolve(gap, y, ics=starts or None)
    except (NotImplementedError, ValueError):
        found = []
    solutions = found if isinstance(found, list) else [found]
    # A series or an unsolved integral would be passed off as the solution.
    if not solutions or any(each.has(sympy.Order, sympy.Integral) for each in solutions):
        raise Refusal(f"I cannot solve that equation{' with those values' if starts else ''}.")
    return solutions
