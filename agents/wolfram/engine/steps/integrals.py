"""Steps for an integral, from the tree of rules that SymPy's manualintegrate finds."""

import sympy
from sympy import Expr, Integral, Symbol
from sympy.integrals import manualintegrate as rules

from agents.wolfram.answer import Step
from agents.wolfram.engine.display import formula, latex
from agents.wolfram.engine.operators import differentiate, with_absolute_logs
from agents.wolfram.engine.steps.checking import check_equal

MOST_STEPS = 16
CAPTIONS = {
    "PowerRule": "Power rule",
    "ConstantRule": "Integrate the constant",
    "CyclicPartsRule": "By parts twice, then solve",
    "TrigSubstitutionRule": "Trigonometric substitution",
}


def integral_steps(
    integrand: Expr, x: Symbol, result: Expr, bounds: tuple[Expr, Expr] | None = None
) -> list[Step]:
    rule = rules.integral_steps(integrand, x)
    if rule.contains_dont_know():
        return []
    working = _Working(integrand, x, rule)
    while working.state.has(Integral):
        working.advance()
        if len(working.steps) > MOST_STEPS:
            return []
    working.substitute_back()
    found = with_absolute_logs(working.state, integrand, x)
    if bounds:
        low, high = (
            sympy.simplify(sympy.limit(found, x, *end)) for end in zip(bounds, "+-", strict=True)
        )
        check_equal(high - low, result, "Evaluate")
        text = f"({formula(high)}) - ({formula(low)}) = {formula(result)}"
        typeset = rf"\left({latex(high)}\right) - \left({latex(low)}\right) = {latex(result)}"
        return [*working.steps, Step("Upper bound minus lower", text, typeset)]
    check_equal(differentiate(result, x), integrand, "Add the constant")
    action = "Add the constant" if found == result else "Rearrange, with a constant"
    return [*working.steps, Step(action, f"{formula(result)} + C", f"{latex(result)} + C")]


class _Working:
    """The steps so far. The derivative of each must be that of the one before."""

    def __init__(self, integrand: Expr, x: Symbol, rule: rules.Rule) -> None:
        self.steps: list[Step] = []
        self._x, self._slope = x, integrand
        self._pending: dict[Integral, rules.Rule] = {}
        self._meanings: dict[Symbol, Expr] = {}  # of each substituted variable, in terms of x
        self._names: dict[Symbol, Symbol] = {}  # the letters that they are shown as
        self._unused = [s for s in sympy.symbols("u w z p q r s") if not integrand.has(s)]
        self.state = self._to_do(rule)
        self._show("Start from")

    def advance(self) -> None:
        """Applies one rule, and the same rule wherever else it is due."""
        due = {each: self._pending[each] for each in sympy.ordered(self.state.atoms(Integral))}
        first = next((r for r in due.values() if not isinstance(r, rules.AtomicRule)), None)
        if isinstance(first, rules.URule | rules.PartsRule):
            chosen = {each: rule for each, rule in due.items() if rule is first}
        else:
            chosen = {e: rule for e, rule in due.items() if not first or type(rule) is type(first)}
        applied = {each: self._apply(rule) for each, rule in chosen.items()}
        self.state = self.state.xreplace({each: new for each, (_, new) in applied.items()})
        captions = {caption for caption, _ in applied.values()}
        self._show(captions.pop() if len(captions) == 1 else "Integrate each term")

    def substitute_back(self) -> None:
        if self.state.has(*self._meanings):
            self.state = self.state.xreplace(self._meanings)
            self._show("Substitute back")

    def _apply(self, rule: rules.Rule) -> tuple[str, Expr]:
        variable = rule.variable
        if isinstance(rule, rules.AddRule):
            return "Split the sum", sympy.Add(*map(self._to_do, rule.substeps))
        if isinstance(rule, rules.ConstantTimesRule):
            return "Take out the constant", rule.constant * self._to_do(rule.substep)
        if isinstance(rule, rules.RewriteRule):
            return "Rewrite", self._to_do(rule.substep)
        if isinstance(rule, rules.URule):
            self._meanings[rule.u_var] = rule.u_func.xreplace(self._meanings)
            u = self._names[rule.u_var] = self._unused.pop(0)
            self._declare(
                "Substitute", variable, {str(u): rule.u_func}, {str(u): rule.u_func.diff(variable)}
            )
            return "That gives", self._to_do(rule.substep)
        if isinstance(rule, rules.PartsRule) and rule.second_step:
            u = "f" if self._names else "u"
            self._declare("By parts, with", variable, {u: rule.u}, {"v": rule.dv})
            return "That gives", rule.u * rule.v_step.eval() - self._to_do(rule.second_step)
        value = rule.eval()
        value = value.replace(sympy.Piecewise, lambda *cases: cases[0][0])
        return CAPTIONS.get(type(rule).__name__, "Standard integral"), value

    def _to_do(self, rule: rules.Rule) -> Integral:
        while isinstance(rule, rules.AlternativeRule):
            rule = next(each for each in rule.alternatives if not each.contains_dont_know())
        self._pending[integral := Integral(rule.integrand, rule.variable)] = rule
        return integral

    def _declare(
        self, action: str, variable: Symbol, values: dict[str, Expr], slopes: dict[str, Expr]
    ) -> None:
        """Such as u = x^2, du = 2x dx."""
        dx = Symbol(f"d{self._names.get(variable, variable)}")
        (name, value), (other, slope) = *values.items(), *slopes.items()
        value, slope = value.xreplace(self._names), slope.xreplace(self._names)
        brackets = "(%s)" if slope.is_Add else "%s"
        text, typeset = (
            f"{name} = {write(value)},{gap}d{other} = {brackets % write(slope)}{thin}{dx}"
            for write, gap, thin in ((formula, " ", " "), (latex, r"\quad ", r"\, "))
        )
        self.steps.append(Step(action, text, typeset))

    def _show(self, action: str) -> None:
        x, meanings = self._x, self._meanings
        in_x = self.state.xreplace(
            {
                each: Integral(
                    each.function.xreplace(meanings) * meanings.get(each.variables[0], x).diff(x), x
                )
                for each in self.state.atoms(Integral)
            }
        )
        slope = in_x.xreplace(meanings).diff(x)
        check_equal(slope, self._slope, action)
        self._slope, shown = slope, self.state.xreplace(self._names)
        self.steps.append(Step(action, formula(shown), latex(shown)))
