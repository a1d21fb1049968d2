import calendar
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.planner.days import DAY, dates
from agents.planner.orders import ORDERS, RemindIn
from agents.planner.rules import explain, first_occurrence, next_occurrence
from agents.planner.times import after, find_zone, local, next_time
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
        ("this friday", 9, "2027-03-26 09:00+01:00"),
        ("this monday", 9, "2027-03-29 09:00+02:00"),
        ("next tuesday", 17, "2027-03-30 17:00+02:00"),
        ("next wednesday", 13, "2027-03-31 13:00+02:00"),
        ("next friday", 9, "2027-04-02 09:00+02:00"),
        ("monday in 2 weeks", 9, "2027-04-05 09:00+02:00"),
        ("in 3 days", 17, "2027-03-27 17:00+01:00"),
        ("in 1 month", 9, "2027-04-24 09:00+02:00"),
        ("day 15", 9, "2027-04-15 09:00+02:00"),
        ("last day", 9, "2027-03-31 09:00+02:00"),
        ("last friday", 9, "2027-03-26 09:00+01:00"),
        ("first monday", 9, "2027-04-05 09:00+02:00"),
        ("last day of this month", 9, "2027-03-31 09:00+02:00"),
        ("last friday of next month", 9, "2027-04-30 09:00+02:00"),
        ("second sunday of march", 9, "2028-03-12 09:00+01:00"),
        ("01-05", 9, "2028-01-05 09:00+01:00"),
        ("02-29", 9, "2028-02-29 09:00+01:00"),
        ("2027-10-31", 2, "2027-10-31 02:00+02:00"),
    ],
)
def test_a_day_and_a_time_mean_the_next_such_moment(day, hour, expected):
    assert next_time(day, time(hour), BERLIN, WEDNESDAY_NOON) == at(expected)


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        ("today", "passed"),
        ("2026-01-01", "passed"),
        ("day 2 of this month", "passed"),
        ("02-30", "no date"),
        ("2099-01-01", "five"),
    ],
)
def test_a_time_that_cannot_be_is_refused(day, cause):
    with pytest.raises(CallFailed, match=cause):
        next_time(day, time(9), BERLIN, WEDNESDAY_NOON)


@given(st.from_regex(DAY, fullmatch=True), st.dates(date(2020, 1, 1), date(2100, 1, 1)))
def test_any_day_in_the_notation_gives_dates_in_order_or_a_clear_error(day, today):
    try:
        meant = dates(day, today)
    except CallFailed as failure:
        assert str(failure) == f"There is no date {day}."
    else:
        assert meant and meant == sorted(meant)


@pytest.mark.parametrize(
    ("now", "delay", "expected"),
    [
        ("2026-12-31 12:00+01:00", {"months": 12}, "2027-12-31 12:00+01:00"),
        ("2027-01-31 00:30+01:00", {"months": 1}, "2027-02-28 00:30+01:00"),
        ("2027-06-01 12:00+02:00", {"years": 1}, "2028-06-01 12:00+02:00"),
        ("2028-02-29 12:00+01:00", {"years": 1}, "2029-02-28 12:00+01:00"),
        ("2027-01-01 12:00+01:00", {"years": 1.5}, "2028-07-01 12:00+02:00"),
        ("2027-01-01 12:00+01:00", {"months": 1.5}, "2027-02-15 12:00+01:00"),
        ("2027-03-24 12:00+01:00", {"weeks": 1, "hours": 1}, "2027-03-31 13:00+02:00"),
        ("2027-03-27 12:00+01:00", {"hours": 24}, "2027-03-28 13:00+02:00"),
        ("2027-10-31 02:30+01:00", {"minutes": 5}, "2027-10-31 02:35+01:00"),
    ],
)
def test_a_delay_follows_the_calendar_and_hours_follow_the_stopwatch(now, delay, expected):
    assert after(delay, BERLIN, at(now)) == at(expected)


@pytest.mark.parametrize(
    ("amount", "unit", "clock", "expected"),
    [
        (3, "days", "20:00", "2027-03-27 20:00+01:00"),
        (1, "weeks", "07:30", "2027-03-31 07:30+02:00"),
        (18, "months", "09:00", "2028-09-24 09:00+02:00"),
    ],
)
def test_a_delay_with_a_time_of_day_comes_at_that_time_where_the_person_is(
    amount, unit, clock, expected
):
    order = RemindIn(text="the turkey", delay=[{"amount": amount, "unit": unit}], time=clock)
    assert order.needs_zone(WEDNESDAY_NOON)
    assert order.schedule(BERLIN, WEDNESDAY_NOON) == ("", at(expected))


def test_a_delay_of_hours_cannot_have_a_time_of_day_too():
    with pytest.raises(CallFailed, match="must be empty"):
        ORDERS.read('remind_in {"text":"a","time":"09:00","delay":[{"amount":2,"unit":"hours"}]}')


@pytest.mark.parametrize(
    ("delay", "cause"),
    [
        ({"hours": 0}, "could not tell"),
        ({"years": 6}, "five years"),
        ({"years": 10**6}, "five years"),
        ({"weeks": 10**6}, "five years"),
    ],
)
def test_a_delay_of_nothing_or_of_ages_is_refused(delay, cause):
    with pytest.raises(CallFailed, match=cause):
        after(delay, BERLIN, WEDNESDAY_NOON)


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
        ("repeat_every text=a amount=120 unit=minutes", "0 */2 * * *"),
        ("repeat_every text=a amount=20 unit=minutes", "*/20 * * * *"),
    ],
)
def test_code_writes_the_rule_for_the_usual_repeats(order, cron):
    assert ORDERS.read(order).rule(BERLIN, WEDNESDAY_NOON) == cron


def occurrences(rule, due, count, zone=BERLIN):
    for _ in range(count):
        yield local(due, zone)
        due = next_occurrence(rule, zone, due)


@pytest.mark.parametrize(
    ("order", "words", "expected"),
    [
        (
            "repeat_every amount=2 unit=weeks",
            "at 12:00 every 2 weeks on Wednesday",
            "2027-04-07 12:00, 2027-04-21 12:00, 2027-05-05 12:00",
        ),
        (
            "repeat_every amount=2 unit=weeks day=monday",
            "at 09:00 every 2 weeks on Monday",
            "2027-03-29 09:00, 2027-04-12 09:00, 2027-04-26 09:00",
        ),
        (
            """repeat_on_days days='["thursday","tuesday"]' time=17:00 weeks=2""",
            "at 17:00 every 2 weeks on Tuesday, Thursday",
            "2027-03-25 17:00, 2027-04-06 17:00, 2027-04-08 17:00",
        ),
        (
            """repeat_on_days days='["weekends"]' time=08:00 start=05-02""",
            "at 08:00 every week on Saturday, Sunday",
            "2027-05-02 08:00, 2027-05-08 08:00, 2027-05-09 08:00",
        ),
        (
            "repeat_monthly day='last friday' time=16:00",
            "at 16:00 every month on the last Friday",
            "2027-03-26 16:00, 2027-04-30 16:00, 2027-05-28 16:00",
        ),
        (
            "repeat_every amount=3 unit=months day='last day'",
            "at 09:00 every 3 months on the last day",
            "2027-03-31 09:00, 2027-06-30 09:00, 2027-09-30 09:00",
        ),
        (
            "repeat_every amount=1 unit=years day=02-29",
            "at 09:00 every year on day 29 of February",
            "2028-02-29 09:00, 2029-02-28 09:00, 2030-02-28 09:00",
        ),
        (
            "repeat_every amount=1 unit=years day='fourth thursday of november'",
            "at 09:00 every year on the fourth Thursday of November",
            "2027-11-25 09:00, 2028-11-23 09:00, 2029-11-22 09:00",
        ),
        (
            "repeat_every amount=2 unit=days time=02:30",
            "at 02:30 every 2 days",
            "2027-03-26 02:30, 2027-03-28 03:30, 2027-03-30 02:30",
        ),
        (
            "repeat_every amount=90 unit=minutes",
            "every 90 minutes",
            "2027-03-24 13:30, 2027-03-24 15:00, 2027-03-24 16:30",
        ),
    ],
)
def test_a_repeat_follows_the_calendar_and_is_put_in_words(order, words, expected):
    rule, first = ORDERS.read(f"{order} text=a").schedule(BERLIN, WEDNESDAY_NOON)
    assert ", ".join(f"{each:%Y-%m-%d %H:%M}" for each in occurrences(rule, first, 3)) == expected
    assert explain(rule, BERLIN) == f"{words} ({BERLIN})"


@given(st.integers(1, 31), st.sampled_from([BERLIN, "Pacific/Auckland", "America/Santiago"]))
def test_a_monthly_repeat_skips_no_month(day, zone):
    order = ORDERS.read(f"repeat_monthly text=a day={day} time=12:00")
    times = list(occurrences(*order.schedule(zone, WEDNESDAY_NOON), 12, zone))
    assert len({each.month for each in times}) == 12
    assert all(
        each.day == min(day, calendar.monthrange(each.year, each.month)[1]) for each in times
    )


@pytest.mark.parametrize(
    "order",
    [
        "repeat_every amount=7 unit=minutes",
        "repeat_every amount=6 unit=years",
        "repeat_every amount=10000 unit=years",
        "repeat_every amount=2 unit=days day=1900-01-01",
        "repeat_by_cron cron='DTSTART:20270101T000000 RRULE:FREQ=SECONDLY'",
    ],
)
def test_a_repeat_past_the_limits_is_refused(order):
    with pytest.raises(CallFailed):
        ORDERS.read(f"{order} text=a").schedule(BERLIN, WEDNESDAY_NOON)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("0 9 30 * *", "2027-03-30 09:00+02:00"),
        ("0 18 L * *", "2027-02-28 18:00+01:00"),
        ("0 9 * * MON#1", "2027-03-01 09:00+01:00"),
        ("0 */24 * * *", "2027-02-11 00:00+01:00"),
    ],
)
def test_a_rule_that_an_earlier_release_stored_keeps_its_times(rule, expected):
    assert next_occurrence(rule, BERLIN, at("2027-02-10 12:00+01:00")) == at(expected)
