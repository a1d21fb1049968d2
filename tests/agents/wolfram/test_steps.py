from datetime import date

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.wolfram.answer import MOST_FORMULAS
from agents.wolfram.engine.queries import NO_STEPS, answer
from agents.wolfram.engine.steps import WrongStep, derivatives
from agents.wolfram.engine.steps.equations import Working
from bots.outbound.readable import readable_text
from bots.outbound.typesetting import MOST_DRAWN

X = sympy.Symbol("x")
small = st.integers(-9, 9)


def ask(query):
    return answer(query, date(2026, 12, 25))


def steps(query):
    return [f"{step.action}: {step.text}" for step in ask(f"{query} step by step").steps]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            "solve 2(x + 3) = x/2",
            [
                "Simplify each side: 2x + 6 = x/2",
                "Multiply by 2: 4x + 12 = x",
                "Subtract x: 3x + 12 = 0",
                "Subtract 12: 3x = -12",
                "Divide by 3: x = -4",
            ],
        ),
        (
            "solve x^2 = 5x - 6",
            [
                "Start from: x^2 = 5x - 6",
                "Move everything to the left: x^2 - 5x + 6 = 0",
                "Factor: (x - 3)(x - 2) = 0",
                "A factor must be 0: x - 2 = 0 or x - 3 = 0",
                "Solve: x = 2 or x = 3",
            ],
        ),
        (
            "solve x^2 + 2x + 5 = 0",
            [
                "Start from: x^2 + 2x + 5 = 0",
                "Read off: a = 1, b = 2, c = 5",
                "Find the discriminant: b^2 - 4ac = -16",
                "Use the formula: x = (-2 ± sqrt(-16))/2",
                "Simplify: x = -1 - 2i or x = -1 + 2i",
            ],
        ),
        (
            "solve 2x + 3y = 7, 3x - y = 5",
            [
                "Start from: 2x + 3y = 7 (1)",
                "And: 3x - y = 5 (2)",
                "Take 2 × (2) - 3 × (1): -11y = -11 (2)",
                "Divide by -11: y = 1",
                "Put y into (1): 2x = 4",
                "Divide by 2: x = 2",
            ],
        ),
        (
            "derivative of sin(x^2)",
            [
                "Start from: d/dx(sin(x^2))",
                "Chain rule: cos(x^2) d/dx(x^2)",
                "Power rule: 2x cos(x^2)",
            ],
        ),
        (
            "integrate x cos x",
            [
                "Start from: ∫ x cos(x) dx",
                "By parts, with: u = x, dv = cos(x) dx",
                "That gives: x sin(x) - ∫ sin(x) dx",
                "Standard integral: x sin(x) + cos(x)",
                "Add the constant: x sin(x) + cos(x) + C",
            ],
        ),
    ],
)
def test_the_steps_are_those_of_a_textbook(query, expected):
    assert steps(query) == expected


def test_a_definite_integral_is_substituted_back_before_its_bounds_are_used():
    written = steps("integrate 2x (x^2 + 1)^3 from 0 to 1")
    assert "Substitute: u = x^2 + 1, du = 2x dx" in written
    assert written[-1] == "Upper bound minus lower: (4) - (1/4) = 15/4"


@settings(max_examples=15)
@given(small.filter(bool), small, small, small)
def test_a_quadratic_with_known_roots_ends_in_them(a, p, q, shift):
    last = steps(f"solve {a}(x - {p})(x - {q}) + {shift}x = {shift}x")[-1]
    assert last == "Solve: " + " or ".join(f"x = {root}" for root in sorted({p, q}))


@settings(max_examples=15)
@given(
    st.tuples(small, small, small, small).filter(lambda m: m[0] * m[3] != m[1] * m[2]), small, small
)
def test_a_system_with_a_known_solution_reaches_it(matrix, x, y):
    a, b, c, d = matrix
    written = steps(f"solve {a}x + {b}y = {a * x + b * y}, {c}x + {d}y = {c * x + d * y}")
    reached = {step.partition(": ")[2].partition(" (")[0] for step in written}
    assert {f"x = {x}", f"y = {y}"} <= reached


def test_a_step_that_loses_a_solution_is_caught():
    with pytest.raises(WrongStep):
        Working([(X**2, 2 * X)], [X]).add("Divide by x", [(X, sympy.Integer(2))])


def test_with_a_wrong_step_the_result_comes_alone(monkeypatch):
    monkeypatch.setattr(derivatives, "_apply_rule", lambda function, x: ("power", 2 * x**2))
    found = ask("derivative of x^3 with steps")
    assert (found.result, found.steps, found.notes) == ("3x^2", (), [NO_STEPS])


def test_steps_come_only_on_request_and_their_lack_is_said():
    assert not ask("solve 2x = 4").steps
    assert ask("solve x^3 = x, show steps").notes == [NO_STEPS]


@pytest.mark.parametrize(
    "query",
    [
        "solve 2x^2 + 3x = 4 step by step",
        "solve x + y + z = 6, 2x - y + z = 3, x + 2y - z = 2 step by step",
        "integrate sin^2 x step by step",
        "inverse of [[1, 2], [3, 4]]",
    ],
)
def test_a_person_gets_formulas_that_all_fit_in_the_picture(query):
    found = ask(query)
    assert 0 < found.text(typeset=True).count("$$") / 2 <= MOST_FORMULAS <= MOST_DRAWN
    assert "\\" not in readable_text(found.text(typeset=True))
    assert "$$" not in found.text()
