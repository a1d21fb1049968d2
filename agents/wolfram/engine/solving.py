"""Solution sets, checked and put into words."""

from itertools import pairwise

import sympy
from sympy import Expr, Rel, S, Set, Symbol

from agents.wolfram.engine import display
from agents.wolfram.engine.operators import odd_roots
from agents.wolfram.engine.readings import state
from agents.wolfram.engine.refusals import Refusal

TRIGONOMETRY = (sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.sec, sympy.csc)
MOST_LISTED = 200
_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "!=": "!="}
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def has_angle(formula: sympy.Basic, unknown: Symbol) -> bool:
    return any(call.has(unknown) for call in formula.atoms(*TRIGONOMETRY))


def solution_set(relations: list[Rel], unknown: Symbol) -> Set:
    """Polynomials get their complex roots too. Everything else is solved in the real numbers."""
    gaps = [(relation.lhs - relation.rhs, relation.rel_op) for relation in relations]
    is_algebraic = all(sign == "==" and gap.is_rational_function(unknown) for gap, sign in gaps)
    found = S.Complexes if is_algebraic else S.Reals
    # Plain bounds come first, since they make the solutions of a periodic equation few.
    for gap, sign in sorted(gaps, key=lambda each: (each[1] == "==", has_angle(each[0], unknown))):
        if sign == "==":
            found = zeros(gap, unknown, found)
        elif has_angle(gap, unknown):  # SymPy would give only one period of them
            found = _where_it_holds(gap, sign, unknown, found)
        else:
            found &= _solve_inequality(gap, sign, unknown)
    return found


def where_defined(found: Set, restrictions: list[Rel], unknown: Symbol) -> Set:
    """Applies the restrictions that are on polynomials, which are those that SymPy cancels."""
    for each in restrictions:
        if each.free_symbols != {unknown} or not each.lhs.is_polynomial(unknown):
            continue
        if each.rel_op != "!=":
            found = _restricted(found, sympy.solveset(each, unknown, S.Reals))
        elif found.is_FiniteSet:
            found = sympy.FiniteSet(*(x for x in found if not each.lhs.subs(unknown, x).equals(0)))
        elif not found.has(sympy.ImageSet):
            found -= sympy.solveset(each.lhs, unknown, S.Reals)
    return found


def zeros(formula: Expr, unknown: Symbol, within: Set = S.Reals) -> Set:
    if len(bases := {root.base for root in odd_roots(formula, unknown)}) == 1:
        base = bases.pop()  # where it is negative, its odd roots are real too
        mirrored = {
            r: (-1) ** (r.exp.p % 2) * (-base) ** r.exp for r in odd_roots(formula, unknown)
        }
        sides = [(formula, base >= 0), (formula.xreplace(mirrored), base < 0)]
        return sympy.Union(
            *(_zeros(f, unknown, within & sympy.solveset(c, unknown, S.Reals)) for f, c in sides)
        )
    return _zeros(formula, unknown, within)


def _zeros(formula: Expr, unknown: Symbol, within: Set) -> Set:
    domain = S.Complexes if within is S.Complexes else S.Reals
    found = sympy.solveset(formula, unknown, domain)
    for rewrite in (sympy.expand, sympy.simplify, lambda f: sympy.factor(sympy.expand_trig(f))):
        if _is_unsolved(found):
            found = sympy.solveset(rewrite(formula), unknown, domain)
    if _is_unsolved(found):
        found = _some_zeros(formula, unknown)
    found = _restricted(found, within)
    if isinstance(found, sympy.FiniteSet):
        return sympy.FiniteSet(*(x for x in found if _is_defined(formula, {unknown: x}, domain)))
    return found


def _is_unsolved(found: Set) -> bool:
    return bool(found.has(sympy.ConditionSet))


def _some_zeros(formula: Expr, unknown: Symbol) -> Set:
    try:
        found = [] if has_angle(formula, unknown) else sympy.solve(formula, unknown)
    except NotImplementedError:
        found = []
    if not (real := [root for root in found if root.n(30, chop=True).is_real]):
        raise Refusal("I cannot find all the solutions of that. A plot would show them.")
    state("I cannot prove that there is no other solution.")
    return sympy.FiniteSet(*real)


def _restricted(found: Set, within: Set) -> Set:
    """The intersection, with the members of a family such as π/6 + 2πk listed if they are few."""
    if isinstance(found, sympy.Union):
        return sympy.Union(*(_restricted(part, within) for part in found.args))
    if isinstance(found, sympy.FiniteSet) and within is not S.Complexes:
        return sympy.FiniteSet(*(x for x in found if _lies_in(x, within)))
    if not (isinstance(found, sympy.ImageSet) and _is_bounded(within)):
        return (
            found if within in (S.Reals, S.Complexes) and not found.is_Interval else found & within
        )
    first, step = found.lamda(0), sympy.expand(found.lamda(1) - found.lamda(0))
    if sympy.expand(found.lamda(2) - first - 2 * step) != 0:
        return found & within
    low, high = sorted(int(((end - first) / step).n()) for end in (within.inf, within.sup))
    if high - low > MOST_LISTED:
        raise Refusal(f"That has more than {MOST_LISTED} solutions. Give a shorter range.")
    members = [sympy.expand(first + k * step) for k in range(low - 1, high + 2)]
    return _restricted(sympy.FiniteSet(*members), within)


def _lies_in(value: Expr, within: Set) -> bool:
    if (verdict := within.contains(value)) in (S.true, S.false):
        return bool(verdict)
    return within.contains(value.n(30, chop=True)) is S.true


def _is_bounded(within: Set) -> bool:
    return within not in (S.Complexes, S.EmptySet) and (within.sup - within.inf).is_finite


def _is_defined(formula: Expr, values: dict[Symbol, Expr], domain: Set) -> bool:
    """A root that makes a logarithm or a square root complex is no solution at school."""
    parts = [*formula.atoms(sympy.log, sympy.tan), *formula.atoms(sympy.Pow)]
    for value in (part.subs(values) for part in parts):
        if value.has(sympy.zoo, sympy.nan):
            return False
        if domain is S.Reals and value.is_number and value.n(30, chop=True).is_real is False:
            return False
    return True


def _solve_inequality(gap: Expr, sign: str, unknown: Symbol) -> Set:
    found = sympy.solveset(Rel(gap, 0, sign), unknown, S.Reals)
    if _is_unsolved(found) or odd_roots(gap, unknown):
        raise Refusal("I cannot find all the solutions of that. A plot would show them.")
    return found & sympy.calculus.util.continuous_domain(gap, unknown, S.Reals)


def _where_it_holds(gap: Expr, sign: str, unknown: Symbol, within: Set) -> Set:
    """Tests one point between each pair of zeros and poles."""
    if not (within.is_Interval and _is_bounded(within)):
        raise Refusal("That has endless solutions. Give a range, as in: sin x > 0, 0 <= x <= 2pi")
    calls = {c: sympy.sin(*c.args) / sympy.cos(*c.args) for c in gap.atoms(sympy.tan)}
    calls |= {c: c.rewrite(sympy.sin) for c in gap.atoms(sympy.cot, sympy.sec, sympy.csc)}
    poles = zeros(sympy.denom(sympy.together(gap.xreplace(calls))), unknown, within.closure)
    roots = zeros(gap, unknown, within.closure)
    marks = sorted({within.inf, within.sup, *poles, *roots})
    pieces = [
        sympy.Interval.open(a, b)
        for a, b in pairwise(marks)
        if Rel(gap.subs(unknown, (a + b) / 2).n(30), 0, sign)
    ]
    points = [
        x for x in marks if x not in poles and Rel(gap.subs(unknown, x).n(30, chop=True), 0, sign)
    ]
    return sympy.Union(*pieces, sympy.FiniteSet(*points)) & within


def system_solutions(
    equations: list[Expr], conditions: list[Rel], unknowns: list[Symbol]
) -> list[dict[Symbol, Expr]]:
    if not equations:
        raise Refusal("I solve several inequalities together in one unknown only.")
    if any(has_angle(equation, unknown) for equation in equations for unknown in unknowns):
        state("These are the principal values. Whole turns can be added to an angle.")
    try:
        found = sympy.solve(equations, unknowns, dict=True)
    except NotImplementedError:
        found = []
    is_polynomial = all(equation.is_rational_function(*unknowns) for equation in equations)
    has_parameters = set().union(*(each.free_symbols for each in equations)) - set(unknowns)
    if not found and (has_parameters or not is_polynomial):
        raise Refusal(f"I cannot solve that for {', '.join(map(str, unknowns))}.")
    domain = S.Complexes if is_polynomial else S.Reals
    kept = []
    for values in found:
        verdicts = [Rel((c.lhs - c.rhs).subs(values), 0, c.rel_op) for c in conditions]
        if any(verdict.free_symbols for verdict in verdicts):
            raise Refusal("I cannot tell which solutions meet that condition. Leave it out.")
        if all(verdicts) and all(_is_defined(each, values, domain) for each in equations):
            kept.append({unknown: sympy.simplify(value) for unknown, value in values.items()})
    return kept


def isolated(inequality: Rel, unknown: Symbol) -> str:
    """Rearranges an inequality that has other letters, such as 2x + y > 3 for y."""
    gap, sign = sympy.expand(inequality.lhs - inequality.rhs), inequality.rel_op
    slope = gap.diff(unknown)
    if not (slope.is_number and slope.is_nonzero):
        raise Refusal(f"The answer depends on the signs of the letters other than {unknown}.")
    sign = _FLIPPED[sign] if slope < 0 else sign
    bound = sympy.expand(unknown - gap / slope)
    return f"{unknown} {_SIGNS.get(sign, sign)} {display.formula(bound)}"


def describe(solutions: Set, unknown: Symbol) -> str:
    if solutions is S.EmptySet:
        return "no solution"
    if solutions in (S.Reals, S.Complexes):
        return f"every value of {unknown}"
    if isinstance(solutions, sympy.Complement) and solutions.args[0] in (S.Reals, S.Complexes):
        return f"every value except {describe(solutions.args[1], unknown)}"
    if isinstance(solutions, sympy.Union):
        return " or ".join(describe(part, unknown) for part in solutions.args)
    if isinstance(solutions, sympy.FiniteSet):
        ordered = sorted(solutions, key=lambda x: (not x.is_real, complex(x).real, complex(x).imag))
        return " or ".join(display.equation(unknown, _simplest(root)) for root in ordered)
    if isinstance(solutions, sympy.Interval):
        start, end = display.formula(solutions.start), display.formula(solutions.end)
        low, high = ("<" if open else "≤" for open in (solutions.left_open, solutions.right_open))
        if solutions.end is sympy.oo:
            return f"{unknown} {'>' if solutions.left_open else '≥'} {start}"
        return (f"{start} {low} " if solutions.start.is_finite else "") + f"{unknown} {high} {end}"
    if isinstance(solutions, sympy.ImageSet) and solutions.base_sets == (S.Integers,):
        return f"{unknown} = {display.formula(solutions.lamda(Symbol('k')))} (k whole)"
    raise Refusal("I cannot put the solutions of that in a simple form.")


def _simplest(root: Expr) -> Expr:
    is_long = root.has(sympy.CRootOf) or len(display.formula(root)) > display.LONGEST_EXACT
    return root if is_long else min(sympy.simplify(root), root, key=lambda each: len(str(each)))
