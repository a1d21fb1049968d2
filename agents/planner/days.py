"""The notation in which a model gives a day, and the dates that a day may mean."""

import re
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta, weekday

from parley.errors import CallFailed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day after tomorrow": 2}
MONTHS_AHEAD = {"this month": 0, "next month": 1}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
ONE = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
LAST_DAY = 31  # a shorter month has its own last day in place of any that it lacks

# These become a local model's grammar, so they use no flags, no \d and no named groups.
_WEEKDAY = f"({'|'.join(WEEKDAYS)})"
_NEAR = f"(this |next )?{_WEEKDAY}"
_AHEAD = f"({_WEEKDAY} )?in ([0-9]{{1,3}}) ({'|'.join(ONE)})s?"
_DATE = "((19|2[0-9])[0-9]{2}-)?[0-9]{2}-[0-9]{2}"
NTH_WEEKDAY = f"({'|'.join(ORDINALS)}) {_WEEKDAY}"
_MONTH = "|".join([*MONTHS_AHEAD, *MONTHS])
_IN_A_MONTH = f"({NTH_WEEKDAY}|last day|day ([1-9]|[12][0-9]|3[01]))( of ({_MONTH}))?"
DAY = "|".join([*DAYS_AHEAD, _NEAR, _AHEAD, _DATE, _IN_A_MONTH])


def dates(day: str, today: date) -> list[date]:
    """The earliest first, which may have passed. `day` is empty or fits DAY. Raises CallFailed."""
    if not day:
        return [today, today + timedelta(1)]
    if day in DAYS_AHEAD:
        return [today + timedelta(DAYS_AHEAD[day])]
    if near := re.fullmatch(_NEAR, day):
        if near[1] == "next ":
            return [_in_week_of(today + timedelta(7), near[2])]
        coming = today + relativedelta(weekday=WEEKDAYS.index(near[2]))
        return [coming, coming + timedelta(7)]
    if ahead := re.fullmatch(_AHEAD, day):
        then = today + ONE[ahead[4]] * int(ahead[3])
        return [_in_week_of(then, ahead[2]) if ahead[2] else then]
    if re.fullmatch(_DATE, day):
        years = [""] if day.count("-") == 2 else [f"{today.year + n}-" for n in range(5)]
        if not (found := [each for year in years if (each := _date(year + day))]):
            raise CallFailed(f"There is no date {day}.")
        return found
    which = in_a_month(day)
    within = relativedelta(day=which) if isinstance(which, int) else _nth(which)
    return [month + within for month in _months(day.partition(" of ")[2], today)]


def in_a_month(day: str) -> int | weekday | None:
    """The number or the weekday by which it picks a day of a month, if it does."""
    if not (found := re.fullmatch(_IN_A_MONTH, day)):
        return None
    if found[2]:
        return weekday(WEEKDAYS.index(found[3]), ORDINALS[found[2]])
    return int(found[4] or LAST_DAY)


def other_reading(day: str, today: date) -> date | None:
    """People differ on "next Friday" while this week's Friday is still to come."""
    near = re.fullmatch(_NEAR, day)
    if near and near[1] == "next " and (this_weeks := _in_week_of(today, near[2])) > today:
        return this_weeks
    return None


def spelled(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}".title()


def _in_week_of(day: date, name: str) -> date:
    """A week begins on Monday."""
    return day + timedelta(WEEKDAYS.index(name) - day.weekday())


def _nth(which: weekday | None) -> relativedelta:
    return relativedelta(day=LAST_DAY if which and which.n == -1 else 1, weekday=which)


def _months(name: str, today: date) -> list[date]:
    if name in MONTHS:
        return [date(today.year + n, MONTHS.index(name) + 1, 1) for n in (0, 1)]
    ahead = [MONTHS_AHEAD[name]] if name else MONTHS_AHEAD.values()
    return [today + relativedelta(months=n, day=1) for n in ahead]


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
