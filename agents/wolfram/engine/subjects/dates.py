"""Days between dates, dates some time apart, and weekdays."""

import calendar
import re
from datetime import date

import sympy
from dateutil.relativedelta import relativedelta

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.rewriting import match
from agents.wolfram.engine.refusals import Refusal

forms = Forms()
_NAMES = "january february march april may june july august september october november december"
MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
RELATIVE_DAYS = {"yesterday": -1, "today": 0, "now": 0, "tomorrow": 1}
UNIT = r"(?:how many |number of )?(?P<U>day|week|month|year|hour|minute|second)s"
SPAN = r"(?P<S>(?:\d[\d,]* (?:day|week|month|year)s?(?:,? and |, | )?)+?)"
WHICH = r"(?:(?:what )?(?:date|day)(?: is it| is| was| will it be)? )?"
PER_DAY = {"week": sympy.Rational(1, 7), "day": 1, "hour": 24, "minute": 1440, "second": 86400}


@forms.handles(
    rf"{UNIT}(?: are(?: there)?| have passed| passed)? "
    rf"(?:between|from) {{A}} (?:and|to|until) {{B}}",
    rf"{UNIT}(?: are there| left| is it)? (?:until|till|to) {{B}}(?P<A>)",
    rf"{UNIT}(?: have passed| has it been)? since {{A}}(?P<B>)",
    r"{B} - {A}(?: in (?P<U>day|week|month|year)s)?",
    r"difference between {A} and {B}(?: in (?P<U>day|week|month|year)s)?",
)
def distance(u: str, a: str, b: str, today: date) -> Answer | None:
    start, end = read_date(a or "today", today), read_date(b or "today", today)
    if not (start and end):
        return None
    unit = u.lower() or "day"
    read = f"{unit}s from {_written(start)} to {_written(end)}"
    if unit in PER_DAY:
        count = sympy.Integer((end - start).days) * PER_DAY[unit]
        return Answer(read, f"{display.in_decimals(count)} {unit}{'' if count == 1 else 's'}")
    gap = relativedelta(end, start)
    parts = {"year": gap.years, "month": gap.months, "day": gap.days}
    if unit == "month":
        parts = {"month": gap.years * 12 + gap.months, "day": gap.days}
    counted = [
        f"{n} {name}{'' if n == 1 else 's'}" for name, n in parts.items() if n or name == unit
    ]
    return Answer(read, " ".join(counted))


@forms.handles(
    rf"{WHICH}{SPAN} (?P<W>after|from|before) {{A}}",
    rf"{WHICH}{{A}} ?(?P<W>[+-]) ?{SPAN}",
    rf"(?P<W>add|subtract) {SPAN} (?:to|from) {{A}}",
    rf"{WHICH}{SPAN} (?P<W>ago)(?P<A>)",
    rf"{WHICH}(?P<W>in) {SPAN}(?P<A>)",
)
def shift(s: str, w: str, a: str, today: date) -> Answer | None:
    if not (start := read_date(a or "today", today)):
        return None
    sign = -1 if w.lower() in ("before", "-", "ago", "subtract") else 1
    end = start
    try:
        for count, unit in re.findall(r"([\d,]+) ([a-z]+?)s?\b", s.lower()):
            amount = {f"{unit}s": sign * int(count.replace(",", ""))}
            end += relativedelta(None, None, **amount)
    except (OverflowError, ValueError):
        raise Refusal("I know the years 1 to 9999.") from None
    read = f"{s} {'before' if sign < 0 else 'after'} {_written(start)}"
    return Answer(read, f"{end:%A}, {_written(end)} ({end})")


@forms.handles(
    r"(?:what |which )?(?:day of week|weekday|day)(?: is| was| of| for| will)? "
    r"{A}(?: be| fall on)?",
    r"{A}(?: day of week| weekday|'s date)?",
)
def weekday(a: str, today: date) -> Answer | None:
    day = read_date(a, today)
    return Answer(_written(day), f"{day:%A}, {_written(day)}") if day else None


@forms.handles(r"(?:is|was|will) (?P<Y>\d{1,4}) (?:be )?(?:1 |a )?leap year")
def leap_year(y: str, today: date) -> Answer:
    return Answer(f"is {y} a leap year?", "yes" if calendar.isleap(int(y)) else "no")


def read_date(text: str, today: date) -> date | None:
    """Returns None if the text is not a date. Refuses an impossible or ambiguous date."""
    text = re.sub(r"^(?:mon|tues|wednes|thurs|fri|satur|sun)day,? ", "", text.lower())
    if text in RELATIVE_DAYS:
        return date.fromordinal(today.toordinal() + RELATIVE_DAYS[text])
    day, year = r"(?P<D>\d\d?)(?:st|nd|rd|th)?", r"(?:,? (?P<Y>\d{4}))?"
    month = rf"(?P<M>{'|'.join(MONTHS)})\.?"
    found = (
        match(r"(?P<Y>\d{4})-(?P<M>\d\d?)-(?P<D>\d\d?)", text)
        or match(r"(?P<Y>\d{4})/(?P<M>[01]\d)/(?P<D>[0-3]\d)", text)
        or match(f"{month} {day}{year}", text)
        or match(f"{day}(?: of)? {month}{year}", text)
        or _day_or_month_first(text)
    )
    if not found:
        return None
    try:
        number = MONTHS.get(found["M"]) or int(found["M"])
        return date(int(found["Y"] or today.year), number, int(found["D"]))
    except ValueError:
        raise Refusal(f"There is no such date as {text}.") from None


def _day_or_month_first(text: str) -> dict[str, str] | None:
    if not (found := re.fullmatch(r"(\d\d?)([/.-])(\d\d?)\2(\d{4})", text)):
        return None
    first, _, second, year = found.groups()
    if int(first) != int(second) and max(int(first), int(second)) <= 12:
        raise Refusal(f"{text} could have the day or the month first. Write it as YYYY-MM-DD.")
    month, day = sorted([first, second], key=int)
    return {"Y": year, "M": month, "D": day}


def _written(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
