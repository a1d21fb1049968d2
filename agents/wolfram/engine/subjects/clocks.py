"""Times of day: the time between two, adding to one, and time zones."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import sympy

from agents.wolfram.answer import Answer
from agents.wolfram.engine import display
from agents.wolfram.engine.forms import Forms
from agents.wolfram.engine.notation.parser import parse
from agents.wolfram.engine.readings import Ambiguity, reads, state
from agents.wolfram.engine.refusals import Refusal, Unreadable
from agents.wolfram.engine.subjects.dates import read_date

forms = Forms()
CLOCK = r"\d\d?(?::\d\d){1,2}(?: ?[ap]\.?m\.?)?|\d\d?(?:\.\d\d)? ?[ap]\.?m\.?|noon|midnight"
WHAT = r"(?:what time is(?: it)? |time )?"
ZONE_EXAMPLE = "3pm New York in London on 2027-01-10"
# People say EST for New York's time in summer too, when it is really EDT.
ABBREVIATIONS: dict[str, dict[str, int | None]] = {
    "America/New_York": {"et": None, "eastern": None, "est": -5, "edt": -4},
    "America/Chicago": {"ct": None, "central": None, "cst": -6, "cdt": -5},
    "America/Denver": {"mt": None, "mountain": None, "mst": -7, "mdt": -6},
    "America/Los_Angeles": {"pt": None, "pacific": None, "pst": -8, "pdt": -7},
    "Europe/London": {"uk": None, "bst": 1},
    "Europe/Berlin": {"cet": 1, "cest": 2},
    "Asia/Kolkata": {"ist": None},
    "Asia/Tokyo": {"jst": None},
    "Asia/Seoul": {"kst": None},
    "Australia/Sydney": {"aest": 10, "aedt": 11},
}


@forms.handles(
    r"(?:how many |number of )?(?:(?P<U>hour|minute|second)s|time|how long)"
    r"(?: are(?: there)?| is it)? "
    rf"(?:between|from) (?P<A>{CLOCK}) (?:and|to|until) (?P<B>{CLOCK})",
    rf"(?:from )?(?P<A>{CLOCK}) (?:to|until) (?P<B>{CLOCK})(?: in (?P<U>hour|minute|second)s)?",
    rf"(?P<B>{CLOCK}) - (?P<A>{CLOCK})(?: in (?P<U>hour|minute|second)s)?",
)
def duration(u: str, a: str, b: str, today: date) -> Answer:
    start, end = (datetime.combine(today, _read(each)) for each in (a, b))
    if end < start:
        state("The second time is taken to be on the next day.")
    seconds = (end - start).seconds
    read = f"{u.lower() + 's' if u else 'time'} from {_written(start, a)} to {_written(end, b)}"
    sizes = {"hour": 3600, "minute": 60, "second": 1}
    if u:
        count = sympy.Rational(seconds, sizes[u.lower()])
        return Answer(read, f"{display.in_decimals(count)} {u.lower()}{'s' * (count != 1)}")
    counts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    parts = [f"{n} {unit}{'s' * (n != 1)}" for unit, n in counts.items() if n]
    return Answer(read, " ".join(parts) or "0 minutes")


@forms.handles(
    rf"{WHAT}(?P<A>{CLOCK}) ?(?P<W>[+-]) ?{{S}}",
    rf"{WHAT}{{S}} (?P<W>after|before|from) (?P<A>{CLOCK})",
    example="14:30 + 2 hours 45 min",
)
def shift(a: str, w: str, s: str, today: date) -> Answer:
    text = re.sub(r"(?<=\d) ?m\b", " min", s.replace(" and ", " "))
    signed = {"-": f"-{text}", "before": f"-({text})"}.get(w.lower(), text)
    span, start = parse(signed, has_units=True), datetime.combine(today, _read(a))
    end = start + timedelta(seconds=float(span.value.to({"second": 1}).amount))
    read = f"{_written(start, a)} + {span.shown}".replace("+ -", "- ")
    days = (end.date() - start.date()).days
    later = f", {abs(days)} day{'s' * (abs(days) > 1)} {'later' if days > 0 else 'earlier'}"
    return Answer(read, _written(end, a) + (later if days else ""))


@forms.handles(
    rf"{WHAT}(?P<A>{CLOCK})(?: on {{D}})? (?:in )?(?P<F>[^\W\d].*?)(?: on {{E}})? "
    r"(?:in|to|into) {T}(?: on {G})?",
    example=ZONE_EXAMPLE,
)
def convert(a: str, f: str, t: str, d: str, e: str, g: str, today: date) -> Answer:
    if not (day := read_date(d or e or g or "today", today)):
        raise Unreadable("I cannot read that date.")
    source = _zone(f)
    start = datetime.combine(day, _read(a), source)
    if start.utcoffset() != start.replace(fold=1).utcoffset():
        raise Refusal("The clocks change then, so that time comes twice or not at all. Use UTC.")
    end = start.astimezone(_zone(t))
    read = f"{_written(start, a)} in {_named(start)} on {start:%Y-%m-%d}, in {_named(end)}"
    return Answer(read, f"{_written(end, a)} on {end:%A}, {end.day} {end:%B %Y}")


@forms.handles(r"(?:what time is it|(?:current )?time)(?: now)? in (?P<T>[^\W\d].*?)(?: now)?")
def time_now(t: str, today: date) -> Answer | None:
    if not isinstance(today, datetime):
        return None
    now = today.astimezone(_zone(t)).replace(second=0)
    return Answer(f"the time in {_named(now)}", f"{now:%H:%M on %A}, {now.day} {now:%B %Y}")


def _read(text: str) -> time:
    text = {"noon": "12:00", "midnight": "0:00"}.get(text.lower(), text.lower())
    hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0, 0][:3]
    half = re.search("[ap]", text)
    if hour > (12 if half else 24) or minute > 59 or second > 59:
        raise Refusal(f"There is no such time as {text}.")
    return time(hour % 12 + 12 * (half[0] == "p") if half else hour % 24, minute, second)


def _written(moment: datetime, like: str) -> str:
    """On the clock, of 12 or 24 hours, that the query used."""
    rest = f"{moment:%M:%S}".removesuffix(":00")
    if re.search("[a-zA-Z]", like):
        return f"{moment.hour % 12 or 12}:{rest} {'pm' if moment.hour >= 12 else 'am'}"
    return f"{moment:%H}:{rest}"


def _named(moment: datetime) -> str:
    offset = f"UTC{moment:%z}"
    offset = f"{offset[:6]}:{offset[6:8]}"
    return f"{moment.tzinfo.key} ({offset})" if isinstance(moment.tzinfo, ZoneInfo) else offset


def _zone(text: str) -> tzinfo:
    name = re.sub(r" ?/ ?", "/", text.lower().replace("_", " ")).removesuffix(" time")
    if found := re.fullmatch(r"(?:utc|gmt)(?: ?([+-]) ?(1[0-4]|0?\d)(?::?([0-5]\d))?)?", name):
        offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    for key, offsets in ABBREVIATIONS.items():
        if name in offsets:
            hours = offsets[name]
            doubt = Ambiguity(text, f"the time in {key}", f"UTC{hours or 0:+} all year")
            return (
                ZoneInfo(key) if hours is None or reads(doubt) else timezone(timedelta(hours=hours))
            )
    zones = _places().get(name, [])
    seasons = [datetime(datetime.now().year, month, 15) for month in (1, 4, 7, 10)]
    if len({tuple(map(ZoneInfo(zone).utcoffset, seasons)) for zone in zones}) != 1:
        problem = "has several time zones" if zones else "is no time zone that I know"
        raise Unreadable(f'"{text[:40]}" {problem}. Name a zone, such as Europe/Paris or UTC+1.')
    return ZoneInfo(zones[0])


@cache
def _places() -> dict[str, list[str]]:
    """The zones of each zone name, city and country in the time zone database."""

    def table(name: str) -> list[list[str]]:
        lines = (files("tzdata.zoneinfo") / name).read_text("utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    countries = {row[0]: row[1] for row in table("iso3166.tab")}
    places: dict[str, list[str]] = {}
    for code, _, zone, *_ in table("zone.tab"):
        for name in {zone, zone.rpartition("/")[2], countries[code]}:
            places.setdefault(name.lower().replace("_", " "), []).append(zone)
    return places
