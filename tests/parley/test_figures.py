import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.figures import SPELLED, numbers_in, read_number, spelled_value

SIGNS = [(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("'", "."), ("", ","), ("", ".")]


def written(value, group, point):
    return f"{value:,f}".translate(str.maketrans({",": group, ".": point}))


def in_words(number):
    small = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    small = f"{small} fifteen sixteen seventeen eighteen nineteen".split()
    tens = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
    for scale, name in [
        (10**9, "billion"),
        (10**6, "million"),
        (1000, "thousand"),
        (100, "hundred"),
    ]:
        if number >= scale:
            count, rest = divmod(number, scale)
            tail = f"{' and' * (rest < 100)} {in_words(rest)}" if rest else ""
            return f"{in_words(count)} {name}{tail}"
    if number < 20:
        return small[number]
    return tens[number // 10 - 2] + (f"-{small[number % 10]}" if number % 10 else "")


@given(st.integers(-(10**12), 10**12), st.sampled_from([1, 2, 4]), st.sampled_from(SIGNS))
def test_a_number_is_read_in_any_notation(digits, places, signs):
    value = Decimal(digits).scaleb(-places)
    text = written(value, *signs)
    assert numbers_in(f"It is {text}, I think.") == [(text, value)]


@given(st.integers(0, 10**12 - 1))
def test_a_number_is_read_in_words(number):
    assert read_number(in_words(number)) == number


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("one hundred and two hundred", [100, 200]),
        ("one hundred and twenty-one hundred", [100, 2100]),
        ("two thousand and three thousand", [2000, 3000]),
        ("a thousand and two million", [1000, 2_000_000]),
        ("two hundred thousand and three hundred thousand", [200_000, 300_000]),
        ("one hundred and two thousand", [102_000]),
        ("someone often weighs sixteen", [16]),
    ],
)
def test_numbers_in_words_do_not_run_together(text, values):
    assert list(map(spelled_value, re.findall(SPELLED, text))) == values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234 or 1.234", [1234, Fraction("1.234")]),
        ("答案是3951。", [3951]),
        ("The roots are 1,2,3.", [1, 2, 3]),
        ("12,34,567 rupees on 27.12.2026", [1234567, 27, 12, 2026]),
        ("5-3 is not −2, .5 or 1/3", [5, 3, -2, Fraction(1, 2), Fraction(1, 3)]),
        ("1" + "0" * 5000, [10**5000]),
    ],
    ids=range(6),
)
def test_numbers_as_people_write_them(text, values):
    assert [value for _, value in numbers_in(text)] == values


@given(st.text("0123456789٣²,. '/-\n", max_size=30))
def test_each_number_found_is_in_the_text_and_reads_the_same_alone(text):
    assert all(each in text and read_number(each) == value for each, value in numbers_in(text))
