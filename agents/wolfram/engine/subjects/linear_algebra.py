"""Questions about a matrix whose answer is not one value. The rest are in functions.py."""

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display, matrices
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.parser import parse_algebra

forms = Forms()
OF = r"\b(?: of| for)?{A}"


@forms.handles(rf"eigenval(?:ue)?s?{OF}", example="eigenvalues of [[2, 1], [1, 2]]")
def eigenvalues(a: str) -> Answer:
    matrix, shown = parse_algebra(a)
    counts = matrices.square(matrix).eigenvals()
    listed = [
        display.number(value) + (f" ({counts[value]} times)" if counts[value] > 1 else "")
        for value in sorted(counts, key=_order)
    ]
    return Answer(f"eigenvalues of {shown}", ", ".join(listed))


@forms.handles(
    rf"(?:eigenvalues and )?eigenvect(?:or)?s?{OF}", example="eigenvectors of [[2, 1], [1, 2]]"
)
def eigenvectors(a: str) -> Answer:
    matrix, shown = parse_algebra(a)
    found = sorted(matrices.square(matrix).eigenvects(simplify=True), key=lambda e: _order(e[0]))
    listed = [f"{_vectors(basis)} for {display.equation('λ', value)}" for value, _, basis in found]
    return Answer(f"eigenvectors of {shown}", "; ".join(listed))


@forms.handles(rf"(?:characteristic polynomial|charpoly){OF}")
def characteristic_polynomial(a: str) -> Answer:
    matrix, shown = parse_algebra(a)
    polynomial = matrices.square(matrix).charpoly(sympy.Symbol("λ")).as_expr()
    return Answer(f"det(λI - A) where A = {shown}", display.formula(polynomial))


@forms.handles(
    rf"(?P<W>null ?space|kernel|column ?space){OF}", example="null space of [[1, 2], [2, 4]]"
)
def space(w: str, a: str) -> Answer:
    matrix, shown = parse_algebra(a)
    is_columns = w.lower().startswith("column")
    basis = (
        matrices.matrix(matrix).columnspace() if is_columns else matrices.matrix(matrix).nullspace()
    )
    result = f"the span of {_vectors(basis)}" if basis else "only the zero vector"
    return Answer(f"{'column' if is_columns else 'null'} space of {shown}", result)


def _order(value: sympy.Expr) -> tuple[float, float]:
    number = complex(value) if value.is_number else 0j
    return round(number.real, 9), number.imag


def _vectors(basis: list[sympy.Expr]) -> str:
    """Scaled to whole numbers, and rounded where the exact entries are too long to read."""
    written = []
    for vector in basis:
        if all(entry.is_Rational for entry in vector):
            vector = vector * sympy.lcm([entry.q for entry in vector])
        is_long = not vector.free_symbols and len(display.formula(vector)) > 120
        written.append(f"≈ {display.formula(vector.n(20))}" if is_long else display.formula(vector))
    return " and ".join(written)
