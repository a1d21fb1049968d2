"""Writes values for people. A rounded value is always marked with ≈."""

import re
from decimal import Decimal

import sympy
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from agents.wolfram.engine.matrices import is_matrix, is_vector
from agents.wolfram.engine.quantities import Quantity, check_size, name

DIGITS = 12
LONGEST_DECIMAL = 30  # places; past this a fraction is the shorter way to be exact
LONGEST_EXACT = 60  # characters; past this an irrational number is only given rounded
LONGEST_LATEX = 600
_TRIGONOMETRY = (sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.sec, sympy.csc)
_INVERSES = (sympy.asin, sympy.acos, sympy.atan)


def _positive_first(terms: list[sympy.Expr]) -> list[sympy.Expr]:
    """v - u reads better than -u + v. Powers of one variable keep their order."""
    signs = [term.could_extract_minus_sign() for term in terms]
    if signs == [True, False] and not terms[0].free_symbols & terms[1].free_symbols:
        return terms if terms[1].has(sympy.I) or terms[0].is_number else terms[::-1]
    return terms


def _factor_of_integral(product: sympy.Expr) -> sympy.Expr | None:
    """The size of a fraction that stands before an integral, where SymPy would divide by it."""
    factor, rest = product.as_coeff_Mul()
    return abs(factor) if isinstance(rest, sympy.Integral) and not factor.is_Integer else None


class _Printer(StrPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, total: sympy.Expr, order: str | None = None) -> list[sympy.Expr]:
        return _positive_first(super()._as_ordered_terms(total, order))

    def _print_Mul(self, product: sympy.Expr) -> str:
        if factor := _factor_of_integral(product):
            return f"{'-' * (product.args[0].p < 0)}({factor}) {self._print(product.args[1])}"
        return str(super()._print_Mul(product))

    def _print_Exp1(self, _: sympy.Expr) -> str:
        return "e"

    def _print_ImaginaryUnit(self, _: sympy.Expr) -> str:
        return "i"

    def _print_exp(self, power: sympy.Expr) -> str:
        return f"e^{self.parenthesize(power.exp, PRECEDENCE['Pow'])}"

    def _print_Float(self, value: sympy.Expr) -> str:
        return approximate(value)

    def _print_factorial(self, value: sympy.Expr) -> str:
        return f"{self.parenthesize(value.args[0], PRECEDENCE['Func'])}!"

    def _print_Derivative(self, value: sympy.Expr) -> str:
        return f"d/d{value.variables[0]}({self._print(value.expr)})"

    def _print_Integral(self, value: sympy.Expr) -> str:
        integrand = self.parenthesize(value.function, PRECEDENCE["Add"])
        return f"∫ {integrand} d{value.variables[0]}"


class _LatexPrinter(LatexPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, total: sympy.Expr, order: str | None = None) -> list[sympy.Expr]:
        return _positive_first(super()._as_ordered_terms(total, order))

    def _print_Mul(self, product: sympy.Expr) -> str:
        if _factor_of_integral(product):
            return " ".join(map(self._print, product.args))
        return str(super()._print_Mul(product))

    def _print_MatrixBase(self, matrix: sympy.Expr) -> str:
        """Rows of fractions would touch, and so would columns, so both are spread out."""
        rows = [
            r" \quad & ".join(_cell(sympy.latex(each, ln_notation=True), each) for each in row)
            for row in matrix.tolist()
        ]
        return r"\begin{bmatrix}\, " + r" \, \\ \, ".join(rows) + r" \,\end{bmatrix}"

    def _print_Derivative(self, value: sympy.Expr) -> str:
        return rf"\frac{{d}}{{d{value.variables[0]}}}\left({self._print(value.expr)}\right)"


def _cell(written: str, value: sympy.Expr) -> str:
    return str(value) if value.is_Rational else written


def latex(value: sympy.Basic) -> str:
    settings = {"ln_notation": True, "inv_trig_style": "full"}
    return str(_LatexPrinter(settings).doprint(value))


def latex_if_hard(*values: sympy.Basic, template: str = "") -> str:
    """LaTeX for values that are hard to read on one line, and else nothing.

    The template has a %s for each value.
    """
    written = (template or "%s") % tuple(map(latex, values))
    is_hard = any(map(_is_hard_to_read, values))
    return written if is_hard and len(written) <= LONGEST_LATEX else ""


def _is_hard_to_read(value: sympy.Basic) -> bool:
    if is_matrix(value):
        return not is_vector(value)
    text = formula(value)
    return not value.is_number and len(text) > 25 and "/" in text and text.count("(") > 1


def formula(value: sympy.Basic) -> str:
    """Writes a formula as 3x^2 and not as 3*x**2, which Markdown would take for emphasis."""
    if is_vector(value):
        return f"({', '.join(map(formula, value))})"
    if is_matrix(value):
        return "[" + ", ".join(f"[{', '.join(map(formula, r))}]" for r in value.tolist()) + "]"
    text = _Printer().doprint(value).replace("**", "^")
    for theirs, ours in {"log": "ln", "Abs": "abs", "pi": "π", "oo": "∞"}.items():
        text = re.sub(rf"\b{theirs}\b", ours, text)
    text = re.sub(r"(?<![\^\w/])(\d+)\*(?!\d)|(\))\*(?=\()", r"\1\2", text)
    return re.sub(r"\*(?=\d)", " × ", text).replace("*", " ")


def number(value: sympy.Expr, prefer_decimal: bool = False) -> str:
    check_size(value)
    if value.is_Integer or is_matrix(value) or not value.is_number or not value.is_finite:
        return formula(value)
    if _is_clumsy(value):
        return f"≈ {approximate(value)}"
    if decimal := _exact_decimal(value):
        if prefer_decimal or value.q > 100 or abs(value) > 10:
            return decimal
        return f"{formula(value)} = {decimal}"
    if prefer_decimal and value.is_Rational and len(str(value.q)) > DIGITS:
        return f"≈ {approximate(value)}"
    if all(part.is_Rational for part in value.as_real_imag()) and not value.is_Rational:
        return formula(sympy.expand(value))
    return f"{formula(value)} ≈ {approximate(value)}"


def _is_clumsy(value: sympy.Expr) -> bool:
    """Whether the exact form says nothing, as 49cos(7π/36)/5 does for 9.8 cos 35°."""
    if value.has(sympy.Float, sympy.CRootOf):
        return True
    if value.is_Rational:
        return False
    is_in_degrees = value.has(sympy.pi) and value.has(*_TRIGONOMETRY, *_INVERSES)
    is_nested = any(each.args[0].has(sympy.log) for each in value.atoms(sympy.log))
    is_base_10 = value.has(1 / sympy.log(10))
    return is_in_degrees or is_nested or is_base_10 or len(formula(value)) > LONGEST_EXACT


def quantity(value: Quantity, prefer_decimal: bool = False, is_scientific: bool = False) -> str:
    """With `is_scientific`, a very large or small number is written with a power of ten."""
    amount = value.amount
    written = in_decimals(amount) if value.units else number(amount, prefer_decimal)
    if not is_matrix(amount) and amount.is_number and amount.is_real and not amount.is_zero:
        short = scientific(amount)
        is_rounded = short.startswith("≈")
        if is_scientific and not 1e-5 <= abs(amount) < 1e10:
            needs_every_digit = amount.is_Integer and amount % 1000 and not value.units  # 1e20 + 1
            written = written if is_rounded and needs_every_digit else short
        elif value.units and abs(amount) < 1e-9:
            written = short
        elif value.units and is_rounded and (is_scientific or not amount.is_Rational):
            written = written if amount.has(sympy.pi) else f"≈ {approximate(amount)}"
    units = name(value.units, several=amount != 1)
    return re.sub(r" °$", "°", f"{written} {units}".strip())


def scientific(value: sympy.Expr) -> str:
    mantissa, exponent = f"{Decimal(str(value.evalf(DIGITS + 20))):.{DIGITS - 1}e}".split("e")
    is_exact = sympy.Rational(mantissa) * sympy.Integer(10) ** int(exponent) == value
    return f"{'' if is_exact else '≈ '}{mantissa.rstrip('0').rstrip('.')} × 10^{int(exponent)}"


def equation(left: object, value: sympy.Expr) -> str:
    """Such as x = 1/2 = 0.5, or x ≈ 1.3247."""
    written = number(value)
    return f"{left} {written}" if written.startswith("≈") else f"{left} = {written}"


def in_decimals(value: sympy.Expr) -> str:
    """Writes a decimal and never a fraction, as suits measurements and percentages."""
    if not value.is_Rational:
        return number(value)
    check_size(value)
    return _exact_decimal(value) or f"≈ {approximate(value)}"


def decimal(value: sympy.Rational, places: int) -> str:
    return format(Decimal(f"{value.p * 10**places // value.q}e-{places}"), "f")


def approximate(value: sympy.Expr) -> str:
    real, imaginary = value.evalf(DIGITS + 60).as_real_imag()
    if imaginary and abs(imaginary) > abs(real) * 1e-40:
        if not real:
            return f"{approximate(imaginary)}i"
        sign = "-" if imaginary < 0 else "+"
        return f"{approximate(real)} {sign} {approximate(abs(imaginary))}i"
    if not real:
        return "0"
    if not 1e-6 < abs(real) < 1e50:
        return scientific(real).removeprefix("≈ ")
    # Every digit before the point is kept, and some after it.
    places = max(DIGITS - Decimal(str(real)).adjusted() - 1, 4)
    text = f"{Decimal(str(real)):.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _exact_decimal(value: sympy.Expr) -> str | None:
    if not value.is_Rational or 10**LONGEST_DECIMAL % value.q:
        return None
    return decimal(value, LONGEST_DECIMAL).rstrip("0").rstrip(".")
