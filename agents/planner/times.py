"""Works out and checks times. It is given the clock, and raises CallFailed for the person."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import islice, pairwise
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from parley.errors import CallFailed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day after tomorrow": 2}
FURTHEST = timedelta(days=5 * 366)
LEAST_INTERVAL = timedelta(minutes=15)
OCCURRENCES_CHECKED = 200
WHOLE_HOURS_FROM_UTC = re.compile(r"(?:utc|gmt) ?([+-]) ?(\d\d?)(?::00)?")


def after(delay: timedelta, now: float) -> int:
    if delay <= timedelta():
        raise CallFailed("I could not tell when that should be. Give a time, such as in 2 hours.")
    if delay > FURTHEST:
        raise CallFailed("I plan up to five years ahead.")
    return round(now + delay.total_seconds())


def next_time(day: str, at: time, zone: str, now: float) -> int:
    """The first such time after now. `day` is empty, a day's name, MM-DD or YYYY-MM-DD.

    A time that the clocks skip comes as much later as they jump, and one that they repeat comes
    the first time.
    """
    today = datetime.fromtimestamp(now, ZoneInfo(zone)).date()
    times = [datetime.combine(each, at, ZoneInfo(zone)).timestamp() for each in _dates(day, today)]
    if not times:
        raise CallFailed(f"There is no date {day}.")
    if times[-1] <= now:
        raise CallFailed(f"{stamp(times[-1])} has already passed.")
    return after(timedelta(seconds=min(each for each in times if each > now) - now), now)


def next_occurrence(rule: str, zone: str, now: float) -> int | None:
    """A time that the clocks skip comes when they jump, and one that they repeat comes once."""
    times = CronSim(rule, datetime.fromtimestamp(now, ZoneInfo(zone)))
    # During a repeated hour, cronsim can give a time from that hour's first pass.
    return next((int(each.timestamp()) for each in times if each.timestamp() > now), None)


def first_occurrence(rule: str, zone: str, now: float) -> int:
    try:
        if len(rule.split()) != 5:
            raise CronSimError("it needs five fields")
        times = list(islice(CronSim(rule, datetime.fromtimestamp(now)), OCCURRENCES_CHECKED))
    except CronSimError as error:
        raise CallFailed(f"That is not a rule that I can follow: {str(error).lower()}.") from None
    if any(later - earlier < LEAST_INTERVAL for earlier, later in pairwise(times)):
        raise CallFailed(f"I repeat things at most every {LEAST_INTERVAL.seconds // 60} minutes.")
    if not (first := next_occurrence(rule, zone, now)):
        raise CallFailed("That rule names no day that will ever come.")
    return first


def explain(rule: str, zone: str) -> str:
    words = CronSim(rule, datetime(2000, 1, 1)).explain()
    return f"{words[0].lower()}{words[1:]} ({zone_name(zone)})"


def stamp(seconds: float, style: str = "F") -> str:
    """Discord shows this to each reader in their own time zone."""
    return f"<t:{int(seconds)}:{style}>"


def find_zone(name: str) -> str | None:
    """The zone with that name, or at that many whole hours from UTC."""
    name = " ".join(name.casefold().replace("_", " ").split())
    if offset := WHOLE_HOURS_FROM_UTC.fullmatch(name):  # the database has the signs reversed
        name = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    return _zones().get(name)


def zone_name(zone: str) -> str:
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(offset[1]):+}" if offset else zone.replace("_", " ")


@cache
def _zones() -> dict[str, str]:
    """Names such as EST are left out: they have no summer time, and those who say them do."""
    zones = (zone for zone in available_timezones() if "/" in zone)
    named = {"UTC": "UTC"} | {zone: zone for zone in zones}
    return {name.casefold().replace("_", " "): zone for name, zone in named.items()}


def _dates(day: str, today: date) -> list[date]:
    """The dates that it may mean, the earliest first."""
    if not day:
        return [today, today + timedelta(1)]
    if day in DAYS_AHEAD:
        return [today + timedelta(DAYS_AHEAD[day])]
    if day in WEEKDAYS:
        ahead = (WEEKDAYS.index(day) - today.weekday()) % 7
        return [today + timedelta(ahead), today + timedelta(ahead + 7)]
    years = [""] if day.count("-") == 2 else [f"{today.year + n}-" for n in range(5)]
    return [found for year in years if (found := _date(year + day))]


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None
