from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.figures import unsupported

SIGNS = [(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("'", "."), ("", ","), ("", ".")]


def written(value, group, point):
    return f"{value:,f}".translate(str.maketrans({",": group, ".": point}))


@given(st.integers(1, 10**12), st.integers(0, 2), st.sampled_from(SIGNS))
def test_a_result_vouches_for_itself_in_any_notation_and_for_no_other_figure(digits, places, signs):
    value = Decimal(digits).scaleb(-places)
    assert not unsupported(f"It is {written(value, *signs)} in all.", [f"Result: {value:f}"])
    assert not unsupported(f"It is {value:f}.", [f"I have {written(value, *signs)} of them"])
    assert unsupported(f"It is {written(value * 7 + 1, *signs)} in all.", [f"Result: {value:f}"])


@pytest.mark.parametrize(
    ("answer", "source", "flagged"),
    [
        ("答案是3951。", "3950.4", ["3951"]),
        ("Es sind 3950,4.", "3950.4", []),
        ("Es sind 3950,9.", "3950.4", ["3950,9"]),
        ("It is 25%.", "0.25", []),
        ("The roots are 1,2,3.", "x = 1, x = 2, x = 3", []),
        ("That is 12,34,567 rupees.", "1234567", []),
    ],
)
def test_figures_as_people_write_them(answer, source, flagged):
    assert [figure.text for figure in unsupported(answer, [source])] == flagged


@given(st.text("0123456789٣,. '%\n`", max_size=30), st.text("0123456789,. ", max_size=30))
def test_no_text_raises(answer, source):
    assert all(figure.text in answer or "`" in answer for figure in unsupported(answer, [source]))
