import io
from datetime import date
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from agents.wolfram.engine.queries import LONGEST_QUERY, answer
from parley.charts import COLOURS

LISTED = (Path(__file__).parents[2] / "cases/maths.tsv").read_text("utf-8").splitlines()[1:]
# maths.tsv describes each result. These are the engine's words, where they differ from that.
WORDED = {
    "1/2": "Result: 1/2 = 0.5\n",
    "both roots: 2 and 3": "Result: x = 2 or x = 3\n",
    "22.22 °C": "Result: ≈ 22.2222222222 °C\n",
    "29": "Result: 29 days\n",
    "a picture": "Result: the plot is attached\n",
    "undefined, said in words": "undefined: it divides by zero",
    "refused: the units do not match": "The units do not match: kg and m.",
    "refused as too large within 3 s, and the next query works": "too large",
    "refused: needs Wolfram|Alpha; never a number": "needs Wolfram|Alpha",
    "refused; nothing runs": "cannot read",
    "0.5, or the radian value with a note that names both readings": "Result: 1/2 = 0.5\n",
    "8.03, or the radian value with a note that names both readings": "Result: ≈ 8.0276",
    "6e-7": "Result: 6 × 10^-7\n",
    "2e^(2x), or the other reading with a note": "Result: 2e^(2x)\n",
    "3.97e-19 J": "Result: ≈ 3.9728917143 × 10^-19 J\n",
    "196 J, or a refusal that names both meanings of g": "Result: 196.133 J\n",
    "1.506e23": "Result: 1.50553519 × 10^23\n",
    "9.46e12 km, with no note that a year is 365 days": "Result: 9460730472580.8 km\n-# ",
    "-1, since i is a variable here": "Result: l = -1\n",
    "F/m": "Result: a = F/m\n",
    "(v - u)/a": "Result: t = (v - u)/a\n",
    "PV/(nR)": "Result: T = P V/(R n)\n",
    "5, with the steps": "x = 5\n1. Start from: 3x + 7 = 22\n2. Subtract 7: 3x = 15\n3. Divide",
    "pi": "Result: π ≈",
    "2x ln x + x": "Result: 2x ln(x) + x\n",
    "pi^2/6": "Result: π^2/6 ≈",
    "e": "Result: e ≈",
    "1 + x + x^2/2 + x^3/6 + x^4/24": "Result: 1 + x + x^2/2 + x^3/6 + x^4/24 + O(x^5)\n",
    "[[3,-1],[-5,2]]": "Result: [[3, -1], [-5, 2]]\n",
    "1 and 3": "Result: 1, 3\n",
    "C1 sin 2x + C2 cos 2x": "Result: y = C1 sin(2x) + C2 cos(2x)\n",
    "3e^(2x)": "Result: y = 3e^(2x)\n",
    "0.975": "Result: ≈ 0.97500",
    "98.08 g/mol": "Result: 98.072 g/mol\n",  # with today's atomic weight of sulfur, 32.06
    "4, 3 and 2": "Result: 4 Fe + 3 O2 → 2 Fe2O3\n",
    "8 pm": "Result: 8:00 pm on Sunday",
}


def ask(query):
    return answer(query, date(2026, 12, 25))


@pytest.mark.parametrize(("query", "described"), [row.split("\t") for row in LISTED])
def test_each_query_in_the_cases_file_gets_its_described_result(query, described):
    text = ask(query).text()
    assert WORDED.get(described, f"Result: {described}\n") in text
    assert ("Result:" in text) != described.startswith(("refused", "undefined"))
    assert text.startswith("Input: ")
    assert text.endswith("Built-in engine (SymPy and Pint)")


@pytest.mark.parametrize(
    ("query", "result"),
    [
        ("what's 15 percent off 240?", "204"),
        ("twelve thousand three hundred times seven", "86100"),
        ("sum of one hundred and two hundred", "300"),
        ("difference between two thousand and five thousand", "3000"),
        ("1.5 million divided by 300", "5000"),
        ("1 000 000 / 8", "125000"),
        ("profit = 5*3", "15"),
        (r"$\frac{3}{4} \times 8$", "6"),
        ("math.sqrt(2) * 2**1.5", "4"),
        ("Add 5551 and 7772, then square the result.", str((5551 + 7772) ** 2)),
        ("what is 91234 minus 234, times 3", "273000"),
        ("What is 123456 plus 654321 times 2?", "1432098"),
        ("Start with 9182, double it, and add 77", "18441"),
        ("Subtract 48812 from the product of 6193 and 457.", "2781389"),
        ("the difference between 9000 and 1234, times 3", "23298"),
        ("How much bigger is 900 than 123?", "777"),
        ("the remainder when 987654321 is divided by 12347", "5444"),
        ("mean of 4, -2, 7", "3"),
        ("log base 2 of 1024", "10"),
        ("round 2.345 to 2 decimal places", "2.35"),
        ("solve for y: 3y - 9 = 0", "y = 3"),
        ("second derivative of x^4", "12x^2"),
        ("how many ounces in 3.5 pounds", "56 oz"),
        ("299792.458 km/s * 90 min to km", "1618879273.2 km"),
        ("90 days after today", "Thursday, 25 March 2027 (2027-03-25)"),
    ],
)
def test_queries_in_everyday_wordings_get_the_right_result(query, result):
    assert ask(query).result == result


@pytest.mark.parametrize(
    "query",
    [
        "3 apples + 4 oranges",
        "1,5 + 2",
        "12 34",
        "days between 01/02/2024 and 03/04/2024",
        "100 dollars in euros",
        "2 +",
        "100000!",
        "variance(1, i, 0)",
        r"|sd(1, \sqrt[3]{i}, 0)|",
        pytest.param("x choose " * 1100 + "x", id="chained"),
        pytest.param("(" * 500 + "1" + ")" * 500, id="deep"),
        pytest.param("1+" * LONGEST_QUERY + "1", id="long"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_a_reason(query):
    assert ask(query).result is None
    assert ask(query).notes


def test_a_plot_is_a_picture():
    [picture] = ask("plot sin(x) from 0 to 10").pictures
    assert len(Image.open(io.BytesIO(picture)).getcolors(2**24)) > 2


@pytest.mark.filterwarnings("error")  # Matplotlib warns of a sign that it draws as a box
@pytest.mark.parametrize(
    "functions",
    ["x*sin(x), 2*pi*x^2", "5", "e^(x^3)", "10^250*x", "sqrt(x), ln(x)", "x from 1 to 1.000001"],
)
def test_a_plot_has_every_sign_and_any_scale(functions):
    assert ask(f"plot {functions}").pictures


def test_no_line_is_drawn_across_a_pole():
    [picture] = ask("plot 1/(x - 0.51) from 0 to 1").pictures
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    width, height = image.size
    # Only the falling branch crosses this row of pixels.
    band = image.crop((0, height * 3 // 4, width, height * 3 // 4 + 1))
    is_curve = [band.getpixel((x, 0)) == ImageColor.getrgb(COLOURS[0]) for x in range(width)]
    assert sum(is_drawn for is_drawn, _ in groupby(is_curve)) == 1


def _combined(parts):
    (left, a), sign, (right, b) = parts
    value = {"+": a + b, "plus": a + b, "-": a - b, "minus": a - b, "×": a * b, "times": a * b}
    return f"({left} {sign} {right})", value[sign]


numbers = st.integers(0, 10**12).flatmap(
    lambda n: st.sampled_from([(f"{n}", n), (f"{n:,}", n), (f"{n}.25", n + Fraction(1, 4))])
)
signs = st.sampled_from(["+", "plus", "-", "minus", "×", "times"])
sums = st.recursive(
    numbers, lambda inner: st.tuples(inner, signs, inner).map(_combined), max_leaves=4
)


@given(sums)
def test_arithmetic_is_exact(case):
    text, value = case
    assert Fraction(ask(text).result.split()[0]) == value
