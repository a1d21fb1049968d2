"""Steps for linear and quadratic equations, and for linear systems."""

from collections.abc import Sequence

import sympy
from sympy import Expr, Symbol

from agents.wolfram.answer import Step
from agents.wolfram.engine.display import formula, latex
from agents.wolfram.engine.steps import WrongStep

MOST_UNKNOWNS = 4
Equation = tuple[Expr, Expr]
Case = Sequence[Equation]  # equations that hold together. Of several cases, any may hold


class Working:
    """The steps so far. Each must have the solutions of the one before."""

    def __init__(self, equations: Case, unknowns: list[Symbol]) -> None:
        self.steps: list[Step] = []
        self._unknowns = unknowns
        self._solutions = self._solve([equations])

    def add(self, action: str, *cases: Case, shown: tuple[str, str] | None = None) -> None:
        """`shown` is the text and the LaTeX, if they are not simply those of the cases."""
        if self._solve(cases) != self._solutions:
            raise WrongStep(action)
        text = " or ".join(", ".join(map(_text, case)) for case in cases)
        typeset = r" \quad\text{or}\quad ".join(
            r",\quad ".join(map(_latex, case)) for case in cases
        )
        self.steps.append(Step(action, *(shown or (text, typeset))))

    def _solve(self, cases: Sequence[Case]) -> set[tuple[Expr, ...]]:
        return {
            tuple(
                sympy.expand(sympy.radsimp(sympy.simplify(found.get(u, u)))) for u in self._unknowns
            )
            for case in cases
            for found in sympy.solve([(a - b).doit() for a, b in case], self._unknowns, dict=True)
        }


def solution_steps(relations: list[sympy.Rel], unknowns: list[Symbol], shown: str) -> list[Step]:
    """None for any other kind of problem."""
    gaps = [relation.lhs - relation.rhs for relation in relations]
    sides = [side for relation in relations for side in relation.args]
    is_polynomial = all(side.is_polynomial(*unknowns) for side in sides)
    if any(relation.rel_op != "==" for relation in relations) or not (is_polynomial and unknowns):
        return []
    degree = max(sympy.Poly(gap, *unknowns).total_degree() for gap in gaps)
    working = Working([relation.args for relation in relations], unknowns)
    if len(relations) == len(unknowns) == 1 and degree in (1, 2):
        left, right = map(sympy.expand, relations[0].args)
        is_as_given = sorted(shown.replace(" ", "")) == sorted(
            _text((left, right)).replace(" ", "")
        )
        working.add("Start from" if is_as_given else "Simplify each side", [(left, right)])
        (_linear if degree == 1 else _quadratic)(working, left, right, unknowns[0])
    elif degree == 1 and len(relations) == len(unknowns) <= MOST_UNKNOWNS:
        _system(working, gaps, unknowns)
    return working.steps


def _linear(working: Working, left: Expr, right: Expr, x: Symbol) -> None:
    def on_both_sides(action: str, new_left: Expr, new_right: Expr) -> Equation:
        sides = sympy.expand(new_left), sympy.expand(new_right)
        working.add(action, [sides])
        return sides

    terms = [*sympy.Add.make_args(left), *sympy.Add.make_args(right)]
    if (multiple := sympy.lcm([term.as_coeff_Mul()[0].q for term in terms])) != 1:
        left, right = on_both_sides(f"Multiply by {multiple}", left * multiple, right * multiple)
    if not left.has(x):
        left, right = on_both_sides("Swap the sides", right, left)
    if term := right.as_independent(x, as_Add=True)[1]:
        left, right = on_both_sides(_removing(term), left - term, right - term)
    if term := left.as_independent(x, as_Add=True)[0]:
        left, right = on_both_sides(_removing(term), left - term, right - term)
    if (factor := sympy.factor(left / x)) != 1:
        working.add(f"Divide by {formula(factor)}", [(x, sympy.simplify(right / factor))])


def _removing(term: Expr) -> str:
    return (
        f"Add {formula(-term)}" if term.could_extract_minus_sign() else f"Subtract {formula(term)}"
    )


def _quadratic(working: Working, left: Expr, right: Expr, x: Symbol) -> None:
    zero, gap = sympy.S.Zero, sympy.expand(left - right)
    if right != 0:
        working.add("Move everything to the left", [(gap, zero)])
    content, _ = gap.as_content_primitive()
    if (scale := -content if gap.coeff(x, 2).is_negative else content) != 1:
        gap = sympy.expand(gap / scale)
        action = f"Divide by {scale}" if scale.is_Integer else f"Multiply by {1 / scale}"
        working.add(action, [(gap, zero)])
    factors = [factor for factor, _ in sympy.factor_list(gap, x)[1] if factor.has(x)]
    if all(sympy.degree(factor, x) == 1 for factor in factors):
        factors.sort(key=lambda factor: sympy.default_sort_key(sympy.solve(factor, x)[0]))
        working.add("Factor", [(sympy.factor(gap), zero)])
        working.add("A factor must be 0", *([(factor, zero)] for factor in factors))
        working.add("Solve", *([(x, sympy.solve(factor, x)[0])] for factor in factors))
        return
    a, b, c = sympy.Poly(gap, x).all_coeffs()
    discriminant = sympy.expand(b**2 - 4 * a * c)
    roots = [[(x, (-b + sign * sympy.sqrt(discriminant)) / (2 * a))] for sign in (-1, 1)]
    named = list(zip(sympy.symbols("a b c"), (a, b, c), strict=True))
    read_off = ", ".join(map(_text, named)), r",\quad ".join(map(_latex, named))
    working.add("Read off", [(a * x**2 + b * x + c, zero)], shown=read_off)
    value = f"b^2 - 4ac = {formula(discriminant)}", f"b^2 - 4ac = {latex(discriminant)}"
    working.add("Find the discriminant", *roots, shown=value)
    below = formula(2 * a) if a.is_Integer else f"({formula(2 * a)})"
    filled_in = (
        f"{x} = ({formula(-b)} ± sqrt({formula(discriminant)}))/{below}",
        rf"{latex(x)} = \frac{{-b \pm \sqrt{{b^2 - 4ac}}}}{{2a}}"
        rf" = \frac{{{latex(-b)} \pm \sqrt{{{latex(discriminant)}}}}}{{{latex(2 * a)}}}",
    )
    working.add("Use the formula", *roots, shown=filled_in)
    working.add("Simplify", *([(x, sympy.expand(case[0][1]))] for case in roots))


def _system(working: Working, gaps: list[Expr], unknowns: list[Symbol]) -> None:
    """By elimination, and then substitution from the last equation upwards."""
    rows = [sympy.expand(gap) for gap in gaps]
    matrix = sympy.linear_eq_to_matrix(rows, unknowns)[0]
    if matrix.free_symbols or matrix.det() == 0:
        return

    def equation(index: int) -> Equation:
        constant, terms = rows[index].as_independent(*unknowns, as_Add=True)
        return terms, -constant

    def record(action: str, index: int, is_numbered: bool = True) -> None:
        label = f"({index + 1})" if is_numbered else ""
        text, typeset = _text(equation(index)), _latex(equation(index))
        shown = f"{text} {label}".strip(), typeset + (rf" \quad {label}" if label else "")
        working.add(action, list(map(equation, range(len(rows)))), shown=shown)

    for index in range(len(rows)):
        record("Start from" if index == 0 else "And", index)
    pivots: list[int] = []
    for unknown in unknowns:
        pending = [i for i in range(len(rows)) if i not in pivots and rows[i].has(unknown)]
        pivots.append(pivot := pending[0])
        for index in pending[1:]:
            theirs, mine = sympy.fraction(rows[index].coeff(unknown) / rows[pivot].coeff(unknown))
            rows[index] = sympy.expand(mine * rows[index] - theirs * rows[pivot])
            sign = "-" if theirs > 0 else "+"
            record(f"Take {_times(mine, index)} {sign} {_times(abs(theirs), pivot)}", index)
    known: dict[Symbol, Expr] = {}
    for unknown, index in reversed(list(zip(unknowns, pivots, strict=True))):
        if used := [each for each in known if rows[index].has(each)]:
            rows[index] = rows[index].subs(known)
            record(f"Put {' and '.join(map(str, used))} into ({index + 1})", index, False)
        if (factor := rows[index].coeff(unknown)) != 1:
            rows[index] = sympy.expand(rows[index] / factor)
            record(f"Divide by {formula(factor)}", index, False)
        known[unknown] = unknown - rows[index]


def _times(factor: Expr, index: int) -> str:
    return f"({index + 1})" if factor == 1 else f"{formula(factor)} × ({index + 1})"


def _text(equation: Equation) -> str:
    return " = ".join(map(formula, equation))


def _latex(equation: Equation) -> str:
    return " = ".join(map(latex, equation))
