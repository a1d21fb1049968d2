"""Notation with two usual readings gets the student's, and the reply gives the other too."""

from datetime import date

import pytest

from agents.wolfram.engine.queries import answer, answers


def ask(query):
    return answer(query, date(2026, 12, 25))


@pytest.mark.parametrize(
    ("query", "result", "other"),
    [
        ("cos 60", "1/2 = 0.5", "As radians, it would be: cos(60) ≈ -0.952"),
        ("sin(1)", "sin(1) ≈ 0.841470984808", "As degrees, it would be: ≈ 0.01745"),
        ("sin 5 / sin 30", "≈ 0.174311485495", "As radians"),
        ("x / sin x at x = 30", "60", "As radians"),
        ("tan^-1(1)", "π/4 ≈ 0.785398163397", "As degrees, it would be: 45"),
        ("solve cos x = 0.5 for 0 <= x < 360", "x = 60 or x = 300", "As radians"),
        ("sin pi/6", "1/2 = 0.5", "it would be: 0"),
        ("log 1000", "3", "As the natural logarithm, it would be: ln(1000)"),
        ("solve log x = 2", "x = 100", "x = e^2"),
        ("derivative of log x", "1/x", "1/(x ln(10))"),
        ("8 * 10^6 / 2 * 10^3", "4000", "4000000000"),
        ("1/2*10^3", "500", "0.0005"),
        ("integrate e^-3t dt", "-e^(-3t)/3 + C", "As -3"),
        ("solve 2^2x = 64", "x = 3", "x = 16"),
        ("8^1/3", "2", "8/3"),
        ("(-32)^(3/5)", "-8", "As the complex root"),
        ("solve 1/2x = 4", "x = 8", "x = 1/8"),
        ("x/2y where x = 12, y = 3", "2", "18"),
        ("1/2 ÷ 3/4", "2/3 ≈ 0.666666666667", "As two divisions, it would be: 1/24"),
        ("6 divided by 3/4", "8", "As two divisions"),
        ("(1 + √3i)^3", "-8", "As under the root"),
        ("6/2(1+2)", "9", "it would be: 1"),
        (r"2\frac{1}{2} \times 4", "10", "As a product, it would be: 4"),
        (r"\sum_{k=1}^{3} k + 1", "9", "it would be: 7"),
        ("5 kg * g", "49.03325 N", "As grams"),
        ("2h + 3h", "5 hours", "As variables, it would be: 5h"),
        ("solve v = i*r for r", "r = v/i", "As the imaginary unit"),
        ("(i + 2j) · (3i + j)", "5", "As the imaginary unit and variables"),
        ("(1,2,3) * (4,5,6)", "32", "As the cross product, it would be: (-3, 6, -3)"),
        ("17 % -5", "-3", "As a percentage, it would be: -4.83"),
        ("17%-5", "-4.83", "As a remainder (mod), it would be: -3"),
        ("17 % - 5", "-4.83", "As a remainder (mod), it would be: -3"),
        ("variance of 1, 3", "2", "As a whole population, it would be: 1"),
        ("Var(X) where X ~ N(0, 4)", "4", "As the standard deviation, it would be: 16"),
        ("noon EST in UTC on 2027-07-01", "4:00 pm on Thursday, 1 July 2027", "5:00 pm"),
    ],
)
def test_the_likely_reading_is_taken_and_the_other_is_given(query, result, other):
    found = ask(query)
    assert found.result == result
    assert any(note.startswith("I read") and other in note for note in found.notes)


@pytest.mark.parametrize(
    "query",
    [
        "sin(30°)",
        "sin(pi/6)",
        "sin(2 rad)",
        "sin^2 40 + cos^2 40",
        "log(8)/log(2)",
        "integrate sin x from 0 to 30",
        "expand (x^2y)^2",
        "x^3/3 at x = 3",
        "500 g + 1 kg",
        "17% - 5",
        "20%-5%",
        "200+10%+5",
        "60 km/h * 2 h",
        "72 F to C",
        "(2 + 3i)(1 - i)",
        "sample variance of 1, 3",
        "2 years in months",
    ],
)
def test_there_is_no_note_where_there_is_no_doubt(query):
    found = ask(query)
    assert found.result
    assert not found.notes


def test_a_reading_that_makes_no_sense_gives_way_to_the_other():
    found = ask("2g + 3h")
    assert (found.result, found.notes) == ("2g + 3h", ["I read the letters as variables."])


def test_an_undefined_value_is_not_replaced_by_that_of_the_other_reading():
    found = ask("tan 90")
    assert found.result is None
    assert "As radians, it would be: tan(90)" in found.text()


def test_the_first_answer_already_names_its_reading():
    first = next(answers("sin 30", date(2026, 12, 25)))
    assert (first.result, first.notes) == ("1/2 = 0.5", ["I read the angle as degrees."])


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("2 years in days", "A year is taken as 365 days"),
        ("solve W = mgh for h", "I read mgh as m × g × h."),
        ("2 kg * c^2", "c is the speed of light: 299792458 m/s."),
        ("integrate x^n dx", "That holds where n ≠ -1."),
        ("(1,5 + 2,5) * 2", "I read that as a vector"),
        ("next term of 1, 2, 4", "a geometric sequence"),
    ],
)
def test_a_convention_is_stated(query, note):
    assert note in ask(query).text()
