from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.wolfram.engine.queries import answer


def ask(query):
    return answer(query, date(2027, 1, 1))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("(12908 * 765) - 340219", "12908 × 765 = 9874620"),
        ("2,600,000 - 374 * 5,840", "374 × 5840 = 2184160"),
        ("6842^2 + 31007", "6842^2 = 46812964"),
        ("23% of 4915001 + 1", "23% of 4915001 = 1130450.23"),
        ("(10001 + 2) * 777 / 3", "10001 + 2 = 10003; (10001 + 2) × 777 = 7772331"),
    ],
)
def test_a_sum_names_the_long_results_on_its_way(query, expected):
    assert ask(query).notes == [f"On the way: {expected}"]


@pytest.mark.parametrize(
    "query",
    [
        "48213 * 977",
        "(16 * 7 - 3) * 2",
        "80000 * 1.5 - 7",
        "100000 / 3 + 1",
        "2^1000 / 2^999",
        "6.02214 * 10^23 * 2",
    ],
)
def test_none_is_named_that_is_the_result_or_is_easy_or_has_no_short_decimal(query):
    assert "On the way" not in ask(query).text()


SUMS = st.recursive(
    st.integers(2, 99_999).map(str),
    lambda sums: st.tuples(sums, st.sampled_from("+-*"), sums, st.sampled_from(["{}", "({})"])).map(
        lambda drawn: drawn[3].format(" ".join(drawn[:3]))
    ),
    max_leaves=8,
)


@given(SUMS)
def test_each_is_what_its_part_gives_alone(query):
    for note in ask(f"{query} + 1234 * 567").notes:
        for line in note.removeprefix("On the way: ").split("; "):
            part, result = line.split(" = ")
            assert ask(part).result == result
