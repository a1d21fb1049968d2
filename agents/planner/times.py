"""Works out and checks single times. It is given the clock, and raises CallFailed."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil.relativedelta import relativedelta

from agents.planner.days import dates
from parley.errors import CallFailed

FURTHEST = timedelta(days=5 * 366)
TOO_FAR = "I plan up to five years ahead."
SECONDS_IN = {"seconds": 1, "minutes": 60, "hours": 3600}
ONE_ZONE_FOR_EACH_DATE = [timezone(timedelta(hours=hours)) for hours in (-12, 0, 14)]
WHOLE_HOURS_FROM_UTC = re.compile(r"(?:utc|gmt) ?([+-]) ?(\d\d?)(?::00)?")

Delay = Mapping[str, float]  # amounts by their units, from "seconds" to "years"


def after(delay: Delay, zone: str, now: float) -> int:
    """Days and longer units keep the time of day. `zone` may be empty unless it `needs_zone`."""
    due = _later(delay, ZoneInfo(zone) if zone else UTC, now)
    if due <= now:
        raise CallFailed("I could not tell when that should be. Give a time, such as in 2 hours.")
    return within_reach(due, now)


def needs_zone(delay: Delay, now: float) -> bool:
    """Around the end of a month, the length of "a month" depends on where the person is."""
    return len({round(_later(delay, zone, now) - now) for zone in ONE_ZONE_FOR_EACH_DATE}) > 1


def next_time(day: str, at: time, zone: str, now: float) -> int:
    """The first such time after now.

    A time that the clocks skip comes as much later as they jump, and one that they repeat comes
    the first time.
    """
    return still_ahead(datetime.combine(next_date(day, at, zone, now), at, ZoneInfo(zone)), now)


def next_date(day: str, at: time, zone: str, now: float) -> date:
    """The first date that the day may mean on which that time is still to come, or the last."""
    meant = dates(day, local(now, zone).date())
    ahead = (each for each in meant if datetime.combine(each, at, ZoneInfo(zone)).timestamp() > now)
    return next(ahead, meant[-1])


def still_ahead(moment: datetime, now: float) -> int:
    if (due := moment.timestamp()) <= now:
        raise CallFailed(f"{stamp(due)} has already passed.")
    return within_reach(due, now)


def within_reach(due: float, now: float) -> int:
    if due - now > FURTHEST.total_seconds():
        raise CallFailed(TOO_FAR)
    return round(due)


def local(seconds: float, zone: str) -> datetime:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone or "UTC"))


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


def _later(delay: Delay, zone: tzinfo, now: float) -> float:
    months, part = divmod(delay.get("months", 0) + 12 * delay.get("years", 0), 1)
    days = delay.get("days", 0) + 7 * delay.get("weeks", 0)
    moment = datetime.fromtimestamp(now, zone)
    if months or part or days:  # even adding nothing forgets which pass of a repeated hour it is
        try:
            this, following = (moment + relativedelta(months=int(months) + n) for n in (0, 1))
            moment = this + timedelta(round((following - this).days * part) + days)
        except (OverflowError, ValueError):
            raise CallFailed(TOO_FAR) from None
    return moment.timestamp() + sum(delay.get(unit, 0) * n for unit, n in SECONDS_IN.items())
