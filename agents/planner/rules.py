"""The rule by which something repeats, as it is stored.

It is a cron expression, or an iCalendar rule (RFC 5545) for what cron cannot say, such as
"DTSTART:20270101T090000 RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=FR". Both are in the plan's zone.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import count, islice, pairwise
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from dateutil.relativedelta import weekday
from dateutil.rrule import rrulestr

from agents.planner.days import LAST_DAY, MONTHS, ORDINALS, WEEKDAYS
from agents.planner.times import FURTHEST, local, within_reach, zone_name
from parley.errors import CallFailed

LEAST_INTERVAL = 15 * 60  # seconds
OCCURRENCES_CHECKED = 200
SHORTEST_MONTH = 28
START = "DTSTART:%Y%m%dT%H%M%S"
UNITS = {
    "MINUTELY": "minute",
    "HOURLY": "hour",
    "DAILY": "day",
    "WEEKLY": "week",
    "MONTHLY": "month",
    "YEARLY": "year",
}
FREQUENCIES = {f"{unit}s": frequency for frequency, unit in UNITS.items()}
ELAPSED = {"MINUTELY": 60, "HOURLY": 3600}  # seconds, whatever the clocks do


def every(amount: int, unit: str, start: datetime, on: int | Sequence[weekday] = ()) -> str:
    """`on` is a day of the month or some weekdays. By default it is that of the start."""
    parts = {"FREQ": FREQUENCIES[unit], "INTERVAL": str(amount)}
    if unit == "years":
        parts["BYMONTH"] = str(start.month)
    if unit == "weeks":
        on = on or [weekday(start.weekday())]
    elif unit in ("months", "years"):
        on = on or start.day
    if isinstance(on, int):  # the last of these that a month has, so that none is skipped
        numbers = range(min(on, SHORTEST_MONTH), on + 1)
        parts |= {"BYMONTHDAY": ",".join(map(str, numbers)), "BYSETPOS": "-1"}
    elif on:
        parts["BYDAY"] = ",".join(f"{day.n or ''}{weekday(day.weekday)}" for day in on)
    return f"{start:{START}} RRULE:{';'.join(map('='.join, parts.items()))}"


def next_occurrence(rule: str, zone: str, now: float) -> int | None:
    """A time that the clocks skip comes later that day, and one that they repeat comes once."""
    # During a repeated hour, either library can give a time from that hour's first pass.
    return next((int(each) for each in _occurrences(rule, zone, now) if each > now), None)


def first_occurrence(rule: str, zone: str, now: float) -> int:
    """Raises CallFailed for a rule that must not be stored."""
    if _is_cron(rule):
        interval = _least_interval(rule, now)
    else:
        start, parts = _parts(rule)
        interval = int(parts["INTERVAL"]) * ELAPSED.get(parts["FREQ"], 86_400)
        if parts["FREQ"] != "YEARLY" and start < datetime.fromtimestamp(now) - FURTHEST:
            raise CallFailed("I count from a day at most five years ago.")
    if interval < LEAST_INTERVAL:
        raise CallFailed(f"I repeat things at most every {LEAST_INTERVAL // 60} minutes.")
    if not (first := next_occurrence(rule, zone, now)):
        raise CallFailed("That rule names no day that will ever come.")
    return within_reach(first, now)


def explain(rule: str, zone: str) -> str:
    words = CronSim(rule, datetime(2000, 1, 1)).explain() if _is_cron(rule) else _in_words(rule)
    return f"{words[0].lower()}{words[1:]} ({zone_name(zone)})"


def _is_cron(rule: str) -> bool:
    return not rule.startswith("DTSTART:")


def _parts(rule: str) -> tuple[datetime, dict[str, str]]:
    start, _, parts = rule.partition(" RRULE:")
    return datetime.strptime(start, START), dict(part.split("=") for part in parts.split(";"))


def _occurrences(rule: str, zone: str, now: float) -> Iterator[float]:
    """From now, or from a little earlier."""
    if _is_cron(rule):
        return (each.timestamp() for each in CronSim(rule, local(now, zone)))
    start, parts = _parts(rule)
    if parts["FREQ"] in ELAPSED:
        first = start.replace(tzinfo=ZoneInfo(zone)).timestamp()
        step = int(parts["INTERVAL"]) * ELAPSED[parts["FREQ"]]
        return count(first + max((now - first) // step, 0) * step, step)
    yesterday = local(now, zone).replace(tzinfo=None) - timedelta(1)
    later = rrulestr(rule).xafter(yesterday)
    return (each.replace(tzinfo=ZoneInfo(zone)).timestamp() for each in later)


def _least_interval(cron: str, now: float) -> float:
    try:
        if len(cron.split()) != 5:
            raise CronSimError("it needs five fields")
        times = list(islice(CronSim(cron, datetime.fromtimestamp(now)), OCCURRENCES_CHECKED))
    except CronSimError as error:
        raise CallFailed(f"That is not a rule that I can follow: {str(error).lower()}.") from None
    gaps = ((later - earlier).total_seconds() for earlier, later in pairwise(times))
    return min(gaps, default=LEAST_INTERVAL)


def _in_words(rule: str) -> str:
    start, parts = _parts(rule)
    amount, unit = parts["INTERVAL"], UNITS[parts["FREQ"]]
    often = f"every {unit}" if amount == "1" else f"every {amount} {unit}s"
    if parts["FREQ"] in ELAPSED:
        return often
    words = f"at {start:%H:%M} {often}"
    if days := parts.get("BYDAY"):
        words += f" on {', '.join(map(_weekday_in_words, days.split(',')))}"
    elif days := parts.get("BYMONTHDAY"):
        number = int(days.split(",")[-1])
        words += " on the last day" if number == LAST_DAY else f" on day {number}"
    return words + f" of {MONTHS[start.month - 1].title()}" * ("BYMONTH" in parts)


def _weekday_in_words(code: str) -> str:
    [name] = (name.title() for name in WEEKDAYS if name[:2].upper() == code[-2:])
    ordinal = {str(n): f"the {word} " for word, n in ORDINALS.items()}.get(code[:-2], "")
    return ordinal + name
