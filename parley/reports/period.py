"""The days that a report covers, from the way that a command names them. Days are in UTC."""

import calendar
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

EXAMPLES = "today, 7 days, this week, last month, March, 2026-03-14, 2026-03-01 to 2026-03-14, all"
EARLIEST = date(2000, 1, 1)
LENGTHS = {"day": 1, "week": 7, "month": 30, "year": 365}  # in days

_RANGE = re.compile(r" ?\.{2,} ?| (?:to|until|-|–) ")
_RECENT = re.compile(r"(?:(?:the )?(?:last|past) )?(?P<count>\d{1,5})? ?(?:(?P<unit>[a-z]+?)s?)?")
_CALENDAR = re.compile(r"(?P<which>this|last) (?P<unit>week|month|year)")
_DIGITS = re.compile(r"(?P<year>\d{4})(?:[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?)?")
_MONTH = re.compile(r"(?P<name>[a-z]{3,})(?: (?P<year>\d{4}))?")


class BadPeriod(ValueError):
    """The message is for the person who wrote the period, and does not quote them."""


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def times(self) -> tuple[float, float]:
        """When it begins and when it is over, in seconds since 1970."""
        start = datetime.combine(self.first, time(), UTC)
        return start.timestamp(), (start + timedelta(self.days)).timestamp()

    def __str__(self) -> str:
        return str(self.first) if self.days == 1 else f"{self.first} to {self.last}"


def read_period(text: str, today: date) -> Period:
    """Raises BadPeriod. Days that have not come yet are left out."""
    words = " ".join(text.lower().split()).strip("\"'")
    words = re.sub(r"^since (.+)", r"\1 to today", words).removeprefix("from ")
    ends = _RANGE.split(words, maxsplit=1)
    first, last = _span(ends[0], today).first, _span(ends[-1], today).last
    if first > today:
        raise BadPeriod(f"That period has not begun. Today is {today} in UTC.")
    if last < first:
        raise BadPeriod("That period ends before it begins. Put the earlier date first.")
    return Period(first, min(last, today))


def _span(words: str, today: date) -> Period:
    if words in ("today", "now"):
        return Period(today, today)
    if words == "yesterday":
        return Period(today - timedelta(1), today - timedelta(1))
    if words in ("all", "all time"):
        return Period(EARLIEST, today)
    if found := _CALENDAR.fullmatch(words):
        this = _around(today, found["unit"])
        before = this.first - timedelta(1)
        return this if found["which"] == "this" else _around(before, found["unit"])
    if found := _DIGITS.fullmatch(words):
        unit = "day" if found["day"] else "month" if found["month"] else "year"
        return _around(_date(found["year"], found["month"] or 1, found["day"] or 1), unit)
    if (found := _MONTH.fullmatch(words)) and (month := _month_number(found["name"])):
        return _around(
            _date(found["year"] or today.year - (month > today.month), month, 1), "month"
        )
    if (found := _RECENT.fullmatch(words)) and (days := _days(found["count"], found["unit"] or "")):
        return Period(max(today - timedelta(min(days, 36_500) - 1), EARLIEST), today)
    raise BadPeriod(f"I cannot read that period. Write it like one of these: {EXAMPLES}.")


def _around(day: date, unit: str) -> Period:
    """The calendar's day, week, month or year that this day is in."""
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    if unit == "month":
        length = calendar.monthrange(day.year, day.month)[1]
        return Period(day.replace(day=1), day.replace(day=length))
    if unit == "year":
        return Period(date(day.year, 1, 1), date(day.year, 12, 31))
    return Period(day, day)


def _date(year: str | int, month: str | int, day: str | int) -> date:
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        raise BadPeriod("There is no such date. Write the year, the month, then the day.") from None


def _month_number(name: str) -> int | None:
    return next((n for n in range(1, 13) if calendar.month_name[n].lower().startswith(name)), None)


def _days(count: str | None, unit: str) -> int:
    """0 if these are no length of time. A number alone counts days."""
    spellings = LENGTHS | ({name[0]: n for name, n in LENGTHS.items()} | {"": 1} if count else {})
    return int(count or 1) * spellings.get(unit, 0)
