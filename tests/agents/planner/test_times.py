from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.planner.orders import ORDERS
from agents.planner.times import after, find_zone, first_occurrence, next_occurrence, next_time
from parley.errors import CallFailed

BERLIN = "Europe/Berlin"


def at(text):
    return datetime.fromisoformat(text).timestamp()


WEDNESDAY_NOON = at("2027-03-24 12:00+01:00")  # the clocks go forward on the Sunday


@pytest.mark.parametrize(
    ("day", "hour", "expected"),
    [
        ("", 13, "2027-03-24 13:00+01:00"),
        ("", 9, "2027-03-25 09:00+01:00"),
        ("tomorrow", 13, "2027-03-25 13:00+01:00"),
        ("wednesday", 13, "2027-03-24 13:00+01:00"),
        ("wednesday", 12, "2027-03-31 12:00+02:00"),
        ("sunday", 2, "2027-03-28 03:00+02:00"),
        ("01-05", 9, "2028-01-05 09:00+01:00"),
        ("02-29", 9, "2028-02-29 09:00+01:00"),
        ("2027-10-31", 2, "2027-10-31 02:00+02:00"),
    ],
)
def test_a_day_and_a_time_mean_the_next_such_moment(day, hour, expected):
    assert next_time(day, time(hour), BERLIN, WEDNESDAY_NOON) == at(expected)


@pytest.mark.parametrize(
    ("day", "cause"),
    [("today", "passed"), ("2026-01-01", "passed"), ("02-30", "no date"), ("2099-01-01", "five")],
)
def test_a_time_that_cannot_be_is_refused(day, cause):
    with pytest.raises(CallFailed, match=cause):
        next_time(day, time(9), BERLIN, WEDNESDAY_NOON)


def test_a_delay_of_nothing_is_refused():
    with pytest.raises(CallFailed, match="could not tell"):
        after(timedelta(), WEDNESDAY_NOON)


@pytest.mark.parametrize(
    "rule", ["* * * * *", "0,5 9 * * *", "0 9 * *", "0 0 9 * * *", "0 9 30 2 *"]
)
def test_a_rule_that_is_faulty_or_too_frequent_is_refused(rule):
    with pytest.raises(CallFailed):
        first_occurrence(rule, BERLIN, WEDNESDAY_NOON)


@given(
    st.sampled_from([BERLIN, "America/New_York", "Australia/Lord_Howe", "America/Santiago"]),
    st.integers(0, 4),
    st.sampled_from([0, 15, 30]),
    st.integers(0, 7000),
)
def test_a_daily_rule_fires_once_a_day_through_a_year_of_clock_changes(zone, hour, minute, delay):
    now, days = datetime(2026, 12, 31, 12, tzinfo=ZoneInfo(zone)).timestamp(), []
    for _ in range(365):
        due = next_occurrence(f"{minute} {hour} * * *", zone, now)
        days.append(datetime.fromtimestamp(due, ZoneInfo(zone)).timetuple().tm_yday)
        now = due + delay  # it may be posted late, even within the repeated hour
    assert days == list(range(1, 366))


@pytest.mark.parametrize(
    ("name", "zone"),
    [
        ("america/new york", "America/New_York"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt -05:00", "Etc/GMT+5"),
        ("utc", "UTC"),
        ("EST", None),
        ("../../etc/passwd", None),
    ],
)
def test_a_zone_is_one_that_the_database_has(name, zone):
    assert find_zone(name) == zone


@pytest.mark.parametrize(
    ("order", "cron"),
    [
        ('repeat_on_days text=a days=\'["weekdays","sunday"]\' time=09:05', "5 9 * * MON-FRI,SUN"),
        ('repeat_on_days text=a days=\'["monday","all"]\' time=00:00', "0 0 * * *"),
        ("repeat_monthly text=a day=31 time=18:00", "0 18 L * *"),
        ("repeat_every text=a amount=120 unit=minutes", "0 */2 * * *"),
        ("repeat_every text=a amount=20 unit=minutes", "*/20 * * * *"),
    ],
)
def test_code_writes_the_rule_for_the_usual_repeats(order, cron):
    assert ORDERS.read(order).cron == cron


def test_an_interval_that_cron_would_make_uneven_is_refused():
    with pytest.raises(CallFailed, match="I repeat every"):
        assert ORDERS.read("repeat_every text=a amount=5 unit=hours").cron
