"""Derivatives, integrals, limits and sums, with guards where SymPy's answer would mislead."""

import sympy
from sympy import Expr, Symbol

from agents.wolfram.engine.elementary import whole
from agents.wolfram.engine.matrices import is_matrix
from agents.wolfram.engine.quantities import REAL_ROOT, check_size
from agents.wolfram.engine.readings import reads, state
from agents.wolfram.engine.refusals import Mismatch, Refusal, TooLarge, Undefined

NO_VALUE = (sympy.nan, sympy.zoo, sympy.AccumBounds)
INFINITE = (sympy.oo, -sympy.oo)
MOST_FACTORS = 3000


class Diverges(Refusal):
    """An integral or a series has no finite value."""


def differentiate(formula: Expr, variable: Symbol, order: int = 1) -> Expr:
    real = sympy.Dummy(real=True)  # or abs(x) would be taken as a function of a complex number
    of_logs = formula.replace(  # ln|u| has the derivative of ln u
        lambda part: isinstance(part, sympy.log) and isinstance(part.args[0], sympy.Abs),
        lambda part: sympy.log(part.args[0].args[0]),
    )
    result = sympy.diff(of_logs.subs(variable, real), real, order).subs(real, variable)
    if of_logs != formula and result.has(sympy.log):
        result = sympy.diff(formula.subs(variable, real), real, order).subs(real, variable)
    if result.has(sympy.Derivative, sympy.Subs):
        raise Refusal("I cannot find that derivative.")
    return min(result, sympy.simplify(result), key=sympy.count_ops)


def antiderivative(formula: Expr, variable: Symbol) -> Expr:
    real = sympy.Dummy(real=True) if formula.has(sympy.Abs) else variable
    result = sympy.integrate(formula.subs(variable, real), real).subs(real, variable)
    result = _usual_case(result, variable)
    if result.has(sympy.Integral, sympy.RootSum, sympy.meijerg, sympy.hyper):
        raise Refusal("I cannot find that integral. With bounds, I can give its value.")
    if formula.has(sympy.sec, sympy.csc, sympy.tan):  # SymPy gives sin(x)/cos(x) for tan(x)
        result = min(result, sympy.trigsimp(result), key=sympy.count_ops)
    return with_absolute_logs(result, formula, variable)


def with_absolute_logs(result: Expr, integrand: Expr, variable: Symbol) -> Expr:
    """The integral of 1/x is ln|x|. SymPy leaves the bars out, since it allows complex values."""
    if integrand.has(sympy.log, sympy.I) or result.has(sympy.I):
        return result
    real = sympy.Dummy(real=True)

    def barred(argument: Expr) -> Expr:
        is_positive = argument.subs(variable, real).is_positive or not argument.has(variable)
        return sympy.log(argument if is_positive else sympy.Abs(argument, evaluate=False))

    return result.replace(sympy.log, barred)


def definite_integral(formula: Expr, variable: Symbol, low: Expr, high: Expr) -> Expr:
    bounds = (variable, low, high)
    result = _usual_case(sympy.integrate(formula, bounds), variable)
    if result.is_real is not True and odd_roots(formula, variable) and reads(REAL_ROOT):
        result = sympy.integrate(with_real_roots(formula, variable), bounds)
    if result.has(sympy.Integral):
        try:
            result = result.evalf(15, strict=True)
        except (ArithmeticError, AttributeError, ValueError):
            result = sympy.nan
        if not result.is_Float:
            raise Refusal("I cannot find that integral.")
    if result.has(*NO_VALUE, *INFINITE):
        raise Diverges("That integral does not converge.")
    result = sympy.simplify(result)
    if result.is_number and result.is_real is False and not formula.has(sympy.I):
        raise Undefined("the function has no real value on part of that range")
    return result


def one_sided_limits(formula: Expr, variable: Symbol, point: Expr, sides: str) -> list[Expr]:
    if is_matrix(point) or point.has(sympy.I, variable):
        raise Refusal(f"{variable} must approach a real number, or infinity.")
    formula = with_real_roots(formula, variable) if point.is_extended_nonpositive else formula
    found = [sympy.limit(formula, variable, point, side) for side in sides]
    if any(value.has(sympy.Limit) for value in found):
        raise Refusal("I cannot find that limit.")
    return found


def limit(formula: Expr, variable: Symbol, point: Expr) -> Expr:
    left, right = one_sided_limits(formula, _variable(variable), point, "-+")
    if left != right or left.has(*NO_VALUE):
        raise Undefined("that limit does not exist")
    return left


def summation(term: Expr, index: Symbol, low: Expr, high: Expr) -> Expr:
    _check_range(low, high)
    if low.is_Integer and (below := sympy.denom(term)).free_symbols == {index}:
        for pole in sympy.roots(below, index) if below.is_polynomial(index) else ():
            if pole.is_Integer and pole >= low and (pole - high).is_extended_nonpositive:
                raise Undefined(f"the term for {index} = {pole} divides by zero")
    result = _usual_case(sympy.summation(term, (index, low, high)), index)
    if result.has(sympy.Sum, *NO_VALUE) and high is sympy.oo and term.free_symbols <= {index}:
        if not converges(term, index, low):
            raise Diverges("That series does not converge.")
        result = result.evalf(15)
    if result.has(sympy.Sum, *NO_VALUE):
        raise Refusal("I cannot find a value for that sum.")
    return sympy.factor(result) if result.is_polynomial() and not result.is_number else result


def converges(term: Expr, index: Symbol, low: Expr) -> bool:
    if term.subs(index, low).has(*NO_VALUE):
        raise Undefined(f"the term for {index} = {low} has no value")
    try:
        if sympy.Sum(term, (index, low, sympy.oo)).is_convergent():
            return True
        # SymPy has no test for terms that change sign unevenly, and says that sin(n)/n diverges.
        angles = [call.args[0] for call in term.atoms(sympy.sin, sympy.cos)]
        oscillates = any(sympy.limit(angle, index, sympy.oo).is_infinite for angle in angles)
        if not oscillates or sympy.limit(term, index, sympy.oo) != 0:
            return False
    except NotImplementedError:
        pass
    raise Refusal("I cannot tell whether that series converges.")


def product(term: Expr, index: Symbol, low: Expr, high: Expr) -> Expr:
    _check_range(low, high)
    if (high - low).is_Integer and high - low > MOST_FACTORS:
        raise TooLarge
    result = sympy.product(term, (index, low, high))
    if result.has(sympy.Product, *NO_VALUE):
        raise Refusal("I cannot find a value for that product.")
    return result


def diff_call(formula: Expr, *variables: Expr) -> Expr:
    """SymPy's diff(f, x, 2, y), in which a number is the order of the variable before it."""
    for variable, after in zip(variables, [*variables[1:], sympy.S.One], strict=True):
        if not variable.is_Integer or variable is variables[0]:
            order = whole(after, at_most=100, at_least=0) if after.is_Integer else 1
            formula = differentiate(formula, _variable(variable), order)
    return formula


def integrate_call(formula: Expr, *ranges: Expr) -> Expr:
    """SymPy's integrate(f, (x, 0, 1), y)."""
    for each in ranges:
        if is_matrix(each):
            formula = definite_integral(formula, *with_bounds(each))
        else:
            formula = antiderivative(formula, _variable(each)) + Symbol("C")
    return formula


def with_bounds(vector: Expr) -> tuple[Symbol, Expr, Expr]:
    if not is_matrix(vector) or len(vector) != 3:
        raise Mismatch("Give the variable with its bounds, as in (x, 0, 1).")
    return _variable(vector[0]), vector[1], vector[2]


def _variable(value: Expr) -> Symbol:
    if not value.is_Symbol:
        raise Mismatch("The variable must be a letter, as in diff(x^2, x).")
    return value


def value_at(formula: Expr, variable: Symbol, point: Expr) -> Expr:
    if point.is_number and odd_roots(formula, variable):
        formula = with_real_roots(formula, variable)
    result = formula.subs(variable, point)
    if result.has(sympy.zoo, sympy.nan):
        raise Undefined("it has no value there")
    check_size(result)
    return result


def odd_roots(formula: Expr, variable: Symbol) -> set[Expr]:
    return {
        power
        for power in formula.atoms(sympy.Pow)
        if power.exp.is_Rational and power.exp.q > 1 and power.exp.q % 2 and power.has(variable)
    }


def with_real_roots(formula: Expr, variable: Symbol) -> Expr:
    """SymPy's x^(1/3) is complex for a negative x. At school it is real."""
    return formula.xreplace(
        {
            root: sympy.sign(root.base) ** (root.exp.p % 2) * abs(root.base) ** root.exp
            for root in odd_roots(formula, variable)
        }
    )


def _usual_case(result: Expr, variable: Symbol) -> Expr:
    """Of a result with cases for its parameters, the first, as the integral of x^n has."""
    if result.is_Piecewise and not (case := result.args[0]).cond.has(variable):
        state(f"That holds where {_condition(case.cond)}.")
        return case.expr
    return result


def _condition(condition: Expr) -> str:
    if isinstance(condition, sympy.And | sympy.Or):
        word = " and " if isinstance(condition, sympy.And) else " or "
        return word.join(_condition(part) for part in condition.args if not part.has(*INFINITE))
    if isinstance(condition, sympy.Ne):
        return f"{condition.lhs} ≠ {condition.rhs}".replace("**", "^").replace("*", " ")
    return str(condition).replace("Abs", "abs").replace("**", "^").replace("*", " ")


def _check_range(low: Expr, high: Expr) -> None:
    if (high - low).is_negative:
        raise Refusal("That range runs backwards.")
    if any(end.is_number and end.is_finite and not end.is_Integer for end in (low, high)):
        raise Refusal("A sum or a product runs between whole numbers.")
