"""A cell as a date, with any time of day: 2024-01-31, 31/01/24, 1/31/2024 9:30 PM, 31 Jan 2024."""

import re
from contextlib import suppress
from datetime import datetime

DAY_FIRST, MONTH_FIRST, EITHER = "day first", "month first", ""
# How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTHS = (
    "jan|jän|ene|gen",
    "feb|fév|fev",
    "mar|mär|mrz|maa|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|aou|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|déc|dic",
)
_ENDS = (
    "|uary|uar|uari|vier|v|ro|naio|eiro|ner|ruary|ruar|ruari|rier|r|rero|braio|ereiro|ch|z|s|zo|ço"
    "|rt|il|ile|o|gio|e|i|io|ho|gno|y|let|l|lio|ust|ustus|t|sto|tember|tembre|tiembre|tembro|embro"
    "|ober|obre|ubre|ubro|ember|embre|iembre"
)
_MONTH = rf"(?P<name>{'|'.join(MONTHS)})(?:{_ENDS})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_GAP = r"(?:[-/ ]|,\ ?|\ de\ |\ of\ )"
_TIME = (
    r"(?:(?:[T ]|,\ |\ at\ )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:\.\d+)?"
    r"\ ?(?P<half>[ap])?(?:(?<=[ap])\.?m\.?)?"
    r"(?:\ ?(?:Z|UTC|GMT|(?:GMT|UTC)?[-+]\d\d?(?::?\d\d)?))?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\ )?"
SPELLINGS = [
    re.compile(_WEEKDAY + each + _TIME, re.IGNORECASE | re.ASCII)
    for each in (
        r"(?P<year>\d{4})(?:[-/.年]\ ?)(?P<month>\d\d?)(?:[-/.月]\ ?)(?P<day>\d\d?)[.日]?",
        r"(?P<first>\d\d?)(?P<gap>[-/]|\.\ ?)(?P<next>\d\d?)(?P=gap)(?P<year>\d{4})",
        r"(?P<first>\d\d?(?=/)|\d\d)(?P<gap>[-/.])(?P<next>\d\d?)(?P=gap)(?P<year>\d\d)",
        rf"{_DAY}{_GAP}?{_MONTH}{_GAP}?(?P<year>\d{{4}}|\d\d)",
        rf"{_MONTH}{_GAP}{_DAY}{_GAP}(?P<year>\d{{4}})",
    )
]
LAST_SHORT_YEAR = 49  # 49 is 2049, and 50 is 1950


def read_date(cell: str) -> dict[str, datetime]:
    """Each moment that it may be, by the order of day and month. Empty if it is no date.

    A time is taken as it is written, whatever zone follows it.
    """
    text = " ".join(cell.split())
    if not (found := next(filter(None, (each.fullmatch(text) for each in SPELLINGS)), None)):
        return {}
    parts = found.groupdict()
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["next"])
        orders = {DAY_FIRST: (second, first), MONTH_FIRST: (first, second)}
    else:
        orders = {EITHER: (int(parts.get("month") or _month(parts["name"])), int(parts["day"]))}
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year <= LAST_SHORT_YEAR else 1900
    hour, minute, second = (int(parts[each] or 0) for each in ("hour", "minute", "second"))
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "p")
    moments = {}
    for order, (month, day) in orders.items():
        with suppress(ValueError):
            moments[order] = datetime(year, month, day, hour, minute, second)
    return moments


def _month(start: str) -> int:
    return next(n for n, starts in enumerate(MONTHS, 1) if start.lower() in starts.split("|"))
