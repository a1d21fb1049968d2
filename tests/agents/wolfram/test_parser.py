import random
from contextlib import suppress

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from agents.wolfram.engine import display
from agents.wolfram.engine.notation.parser import parse_algebra
from agents.wolfram.engine.notation.rewriting import tidy, with_symbols
from agents.wolfram.engine.refusals import Refusal
from benchmarks.maths_fuzz import random_text, read

X, Y, THETA = sympy.symbols("x y θ")
POINT = {X: sympy.Rational(7, 10), Y: sympy.Rational(13, 10), THETA: sympy.Rational(2, 5)}


def _grown(inner):
    varying = inner.filter(lambda value: value.free_symbols)  # sin 2 would be a matter of degrees
    return st.one_of(
        st.builds(sympy.Add, inner, inner),
        st.builds(sympy.Mul, inner, inner),
        st.builds(lambda a, b: a - b, inner, inner),
        st.builds(lambda a, b: a / b, inner, inner.filter(bool)),
        st.builds(sympy.Pow, varying, st.sampled_from([2, 3, -1, -2, Y])),
        st.builds(lambda a, n: sympy.root(a**2 + 1, n), inner, st.integers(2, 5)),
        st.builds(lambda a: sympy.log(a**2 + 1), inner),
        *(st.builds(f, varying) for f in (sympy.sin, sympy.cos, sympy.atan, sympy.tanh, sympy.exp)),
    )


leaves = st.one_of(
    st.sampled_from([X, Y, THETA, X, sympy.pi, sympy.E]),
    st.integers(-2000, 2000).map(sympy.Integer),
    st.builds(sympy.Rational, st.integers(-9, 9), st.integers(2, 12)),
)
expressions = st.recursive(leaves, _grown, max_leaves=8)
WRITERS = {
    "SymPy's LaTeX": lambda value: sympy.latex(value, ln_notation=True),
    "LaTeX with dots": lambda value: sympy.latex(value, ln_notation=True, mul_symbol="dot"),
    "the engine's LaTeX": display.latex,
    "Python": lambda value: str(value).replace("log", "math.log").replace("E", "math.e"),
    "the engine's text": display.formula,
}


def read_back(text):
    return parse_algebra(with_symbols(tidy(text)))[0]


@settings(max_examples=150)
@given(expressions)
def test_a_printed_expression_is_read_back_with_the_same_value(expression):
    assume(not expression.has(sympy.zoo, sympy.nan, sympy.I))
    assume(all(abs(power.exp.evalf(subs=POINT)) < 50 for power in expression.atoms(sympy.exp)))
    value = expression.evalf(30, subs=POINT)
    assume(value.is_real)
    for writer, write in WRITERS.items():
        found = read_back(write(expression)).evalf(30, subs=POINT)
        assert abs(found - value) <= 1e-20 * (1 + abs(value)), (writer, write(expression))


@settings(max_examples=30)
@given(st.integers(1, 3), st.integers(2, 3), st.data())
def test_a_printed_matrix_is_read_back(height, width, data):
    entries = st.lists(leaves, min_size=height * width, max_size=height * width)
    matrix = sympy.ImmutableMatrix(height, width, data.draw(entries))
    for write in (sympy.latex, display.formula, lambda m: f"Matrix({m.tolist()})"):
        assert read_back(write(matrix).replace("E", "e")) == matrix, write(matrix)


@pytest.mark.parametrize("seed", range(4))
def test_random_text_is_read_or_refused_and_nothing_else(seed):
    chance, values = random.Random(seed), []
    for _ in range(250):
        with suppress(Refusal):
            values.append(read(random_text(chance)))
    assert values
