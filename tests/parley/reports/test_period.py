from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parley.reports.period import EXAMPLES, BadPeriod, Period, read_period

TODAY = date(2026, 3, 18)  # a Wednesday
WORDS = "last this past to .. since - 0 7 31 99999 0000 0001 2026 9999 d s week months mar all /"


@pytest.mark.parametrize(
    ("text", "period"),
    [
        (" Today ", "2026-03-18"),
        ("yesterday", "2026-03-17"),
        *((text, "2026-03-12 to 2026-03-18") for text in ("7", "7d", "week", "the last 7 Days")),
        ("2 weeks", "2026-03-05 to 2026-03-18"),
        ("past month", "2026-02-17 to 2026-03-18"),
        ("this week", "2026-03-16 to 2026-03-18"),
        ("last week", "2026-03-09 to 2026-03-15"),
        ("last month", "2026-02-01 to 2026-02-28"),
        ("Dec", "2025-12-01 to 2025-12-31"),
        ("february 2024", "2024-02-01 to 2024-02-29"),
        ("2026-3", "2026-03-01 to 2026-03-18"),
        ("2025", "2025-01-01 to 2025-12-31"),
        ("2026/01/05..2026-02", "2026-01-05 to 2026-02-28"),
        ("from jan to yesterday", "2026-01-01 to 2026-03-17"),
        ("since 2026-03-02", "2026-03-02 to 2026-03-18"),
    ],
)
def test_a_period_is_read(text, period):
    assert str(read_period(text, TODAY)) == period


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "Write it like") for text in ("", "0 days", "soon", "3/4/2026", "24h", "last")),
        ("2026-02-30", "no such date"),
        ("2026-04", "has not begun"),
        ("2026-03-05 to 2026-03-01", "ends before it begins"),
    ],
)
def test_a_bad_period_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadPeriod, match=cause):
        read_period(text, TODAY)


def test_the_examples_are_read():
    assert all(read_period(example, TODAY).days for example in EXAMPLES.split(", "))


@given(st.lists(st.dates(max_value=TODAY), min_size=2, max_size=2).map(sorted))
def test_a_period_reads_back_as_it_is_shown(ends):
    assert read_period(str(Period(*ends)), TODAY) == Period(*ends)


@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join))
def test_any_text_gives_days_that_have_begun_or_is_refused(text):
    with suppress(BadPeriod):
        period = read_period(text, TODAY)
        assert period.first <= period.last <= TODAY
