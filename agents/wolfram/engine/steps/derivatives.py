"""Steps for a derivative. Each applies a rule to every derivative that is still to be done."""

import sympy
from sympy import Derivative, Expr, Symbol

from agents.wolfram.answer import Step
from agents.wolfram.engine.display import formula, latex
from agents.wolfram.engine.steps.checking import check_equal

MOST_STEPS = 16


def derivative_steps(function: Expr, variables: list[Symbol], result: Expr) -> list[Step]:
    if function.is_Matrix or function.has(sympy.Abs, sympy.sign):
        return []
    steps: list[Step] = []

    def add(action: str, state: Expr, equals: Expr) -> None:
        check_equal(state.doit(), equals.doit(), action)
        steps.append(Step(action, formula(state), latex(state)))

    state = function
    for x in variables:
        state = Derivative(state, x)
        add("Differentiate again" if steps else "Start from", state, state)
        while pending := sorted(state.atoms(Derivative), key=sympy.default_sort_key):
            applied = {each: _apply_rule(each.expr, x) for each in pending}
            before, state = state, state.xreplace({d: new for d, (_, new) in applied.items()})
            add(_caption([rule for rule, _ in applied.values()]), state, before)
            if len(steps) > MOST_STEPS:
                return []
    if state != result:
        add("Simplify", result, state)
    return steps


def _apply_rule(function: Expr, x: Symbol) -> tuple[str, Expr]:
    def d(part: Expr) -> Expr:
        return Derivative(part, x)

    if not function.has(x):
        return "constant", sympy.S.Zero
    if function.is_Add:
        return "sum", sympy.Add(*map(d, function.args))
    if function.is_Mul:
        constant, rest = function.as_independent(x)
        above, below = sympy.fraction(rest)
        if rest.as_base_exp()[0] == x and not rest.as_base_exp()[1].has(x):
            return "power", function.diff(x)
        if constant != 1:
            return "constant factor", constant * d(rest)
        if above.has(x) and below.has(x) and not below.has(sympy.exp):
            return "quotient", (d(above) * below - above * d(below)) / below**2
        first, others = function.as_two_terms()
        return "product", d(first) * others + first * d(others)
    inner = [argument for argument in function.args if argument.has(x)]
    if len(inner) > 1:  # x^x is e^(x ln x)
        return "logarithmic", function * d(function.exp * sympy.log(function.base))
    if inner and inner[0] != x:
        u = sympy.Dummy()
        outer = function.func(*(u if each == inner[0] else each for each in function.args))
        return "chain", outer.diff(u).subs(u, inner[0]) * d(inner[0])
    is_power = function == x or (function.is_Pow and function.base == x)
    name = "exponential" if function.is_Pow else function.func.__name__.replace("log", "ln")
    return "power" if is_power else name, function.diff(x)


def _caption(rules: list[str]) -> str:
    *others, last = dict.fromkeys(rules)
    if len(others) > 2:
        return "Apply the rule for each part"
    return (f"{', '.join(others)} and {last} rules" if others else f"{last} rule").capitalize()
