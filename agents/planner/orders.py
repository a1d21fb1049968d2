"""What Planner can be asked to do, and the time that each order names."""

import re
from abc import abstractmethod
from collections import defaultdict
from datetime import datetime, time
from typing import Annotated, Any, Literal, Self

from dateutil.relativedelta import weekday
from pydantic import BaseModel, ConfigDict, Field, model_validator

from agents.planner import rules, times
from agents.planner.days import DAY, NTH_WEEKDAY, WEEKDAYS, dates, in_a_month
from react.orders import Call, Toolbox

DAY_WITH_NO_TIME = time(9)
CRON_DAYS = {"all": "*", "weekdays": "MON-FRI", "weekends": "SAT,SUN"}
SEVERAL_DAYS = {"all": WEEKDAYS, "weekdays": WEEKDAYS[:5], "weekends": WEEKDAYS[5:]}
CLOCK = "([01][0-9]|2[0-3]):[0-5][0-9]"

Text = Annotated[str, Field(min_length=1, max_length=1000)]
TimeOfDay = Annotated[str, Field(pattern=f"^{CLOCK}$")]
TimeIfAny = Annotated[str, Field(pattern=f"^({CLOCK})?$")]
Day = Annotated[str, Field(pattern=f"^({DAY})?$")]
NamedDayOfMonth = Annotated[str, Field(pattern=f"^({NTH_WEEKDAY}|last day)$")]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Days = Literal[Weekday, "weekdays", "weekends", "all"]


class Length(BaseModel):
    amount: float = Field(allow_inf_nan=False, ge=0, le=10**6)
    unit: Literal["seconds", "minutes", "hours", "days", "weeks", "months", "years"]


def _for_a_model(schema: dict[str, Any]) -> None:
    """It must give `when`. A local one must also keep to the order, so the rarest come last."""
    schema["required"].insert(1, "when")
    for name in ("ask", "channel", "zone"):
        if name in schema["properties"]:
            schema["properties"][name] = schema["properties"].pop(name)


class Timed(Call):
    model_config = ConfigDict(json_schema_extra=_for_a_model)

    text: Text
    when: str = ""  # the words that a model read. A written-out call has none
    ask: str = ""
    channel: str = ""

    def needs_zone(self, now: float) -> bool:
        return True

    @abstractmethod
    def schedule(self, zone: str, now: float) -> tuple[str, int]:
        """Its rule, which is empty if it happens once, and its first time. Raises CallFailed."""


class RemindIn(Timed):
    """Once, when they give a length of time, such as 2 hours or 6 months. No "time" unless said."""

    delay: list[Length] = Field(min_length=1, max_length=3)
    time: TimeIfAny = ""

    @model_validator(mode="after")
    def _has_one_time_of_day(self) -> Self:
        if self.time and any(self._amounts.get(unit) for unit in times.SECONDS_IN):
            raise ValueError('with hours or minutes in the delay, "time" must be empty')
        return self

    def needs_zone(self, now: float) -> bool:
        return bool(self.time) or times.needs_zone(self._amounts, now)

    def schedule(self, zone: str, now: float) -> tuple[str, int]:
        due = times.after(self._amounts, zone, now)
        if self.time:
            day = times.local(due, zone).date().isoformat()
            due = times.next_time(day, _clock(self.time), zone, now)
        return "", due

    @property
    def _amounts(self) -> times.Delay:
        amounts: dict[str, float] = defaultdict(float)
        for part in self.delay:
            amounts[part.unit] += part.amount
        return amounts


class Zoned(Timed):
    zone: str = ""


class RemindAt(Zoned):
    """Once, when they give a time of day or a day."""

    day: Day
    time: TimeOfDay

    def schedule(self, zone: str, now: float) -> tuple[str, int]:
        return "", times.next_time(self.day, _clock(self.time), zone, now)


class Repeat(Zoned):
    """A small model seldom writes a rule rightly, so the usual repeats have their own tools."""

    @abstractmethod
    def rule(self, zone: str, now: float) -> str: ...

    def schedule(self, zone: str, now: float) -> tuple[str, int]:
        rule = self.rule(zone, now)
        return rule, rules.first_occurrence(rule, zone, now)


class RepeatOnDays(Repeat):
    """Every day, or on the same days of every week. For every other week, "weeks" is 2."""

    days: list[Days] = Field(min_length=1, max_length=7)
    time: TimeOfDay
    weeks: int = Field(1, ge=1, le=52)
    start: Day = ""

    def rule(self, zone: str, now: float) -> str:
        at = _clock(self.time)
        if self.weeks == 1 and not self.start:
            days = ",".join(dict.fromkeys(CRON_DAYS.get(day, day[:3].upper()) for day in self.days))
            return f"{at.minute} {at.hour} * * {'*' if '*' in days else days}"
        names = {name for day in self.days for name in SEVERAL_DAYS.get(day, [day])}
        since = times.next_date(self.start, at, zone, now)
        first = datetime.combine(min(dates(name, since)[0] for name in names), at)
        on = [weekday(number) for number, name in enumerate(WEEKDAYS) if name in names]
        return rules.every(self.weeks, "weeks", first, on)


class RepeatMonthly(Repeat):
    """Every month. "day" is 1 to 31, or such as "last friday"."""

    day: Annotated[int, Field(ge=1, le=31)] | NamedDayOfMonth
    time: TimeOfDay

    def rule(self, zone: str, now: float) -> str:
        day = f"day {self.day}" if isinstance(self.day, int) else self.day
        every = RepeatEvery(text=self.text, amount=1, unit="months", day=day, time=self.time)
        return every.rule(zone, now)


class RepeatEvery(Repeat):
    """Every so many minutes, hours, days, weeks, months or years. "day" is the first one."""

    amount: int = Field(ge=1, le=10_000)
    unit: Literal["minutes", "hours", "days", "weeks", "months", "years"]
    day: Day = ""
    time: TimeIfAny = ""

    def rule(self, zone: str, now: float) -> str:
        if not (self.day or self.time) and (cron := self._on_the_hour()):
            return cron
        start = times.local(now, zone).replace(second=0)
        if self.day or self.time:
            at = _clock(self.time) if self.time else DAY_WITH_NO_TIME
            day = times.next_date(self.day, at, zone, now) if self.day else start.date()
            start = datetime.combine(day, at)
        on = in_a_month(self.day) if self.unit in ("months", "years") else None
        return rules.every(
            self.amount, self.unit, start, [on] if isinstance(on, weekday) else on or ()
        )

    def _on_the_hour(self) -> str:
        """An interval that divides an hour or a day keeps to round times."""
        minutes = self.amount * times.SECONDS_IN.get(self.unit, 0) // 60
        if 0 < minutes < 60 and not 60 % minutes:
            return f"*/{minutes} * * * *"
        if 0 < minutes < 1440 and not minutes % 60 and not 1440 % minutes:
            return f"0 */{minutes // 60} * * *"
        return ""


class RepeatByCron(Repeat):
    """Only for a repeat that no other tool can express. It has five fields."""

    cron: str = Field(max_length=100, pattern="^[-A-Za-z0-9*/,# ]+$")

    def rule(self, zone: str, now: float) -> str:
        return self.cron


class Several(Call):
    """For more than one reminder. "messages" has each in their words, whole, with its time."""

    messages: list[Text] = Field(min_length=2, max_length=10)


class SetZone(Call):
    """The person gives their city or their time zone."""

    place: str = Field(min_length=1, max_length=100)


class Show(Call):
    """Lists their reminders. Also for cancelling or changing one, which they do from the list."""


class Unclear(Call):
    """For a reminder with no time, and for anything else."""


class Cancel(Call):
    """Never proposed by a model, whose misreading would lose a reminder."""

    number: int


class Change(Call):
    """Never proposed by a model. `how` is one of AMENDMENTS or a date, or empty to be asked."""

    number: int
    how: str = ""

    def written_out(self) -> str:
        return f"change {self.number} {self.how}".strip()


class RunJob(Call):
    """What a job that falls due says in its author's name."""

    callee: str
    text: str

    def written_out(self) -> str:
        return f"Job for {self.callee}: {self.text}"


AMENDMENTS = HERE, NO_AGENT, MY_ZONE = "here", "no agent", "my zone"
CHANGE = rf"change #?(\d{{1,15}})(?: ({'|'.join(AMENDMENTS)}|2[0-9]{{3}}-[0-9]{{2}}-[0-9]{{2}}))?"
TIMED = RemindIn, RemindAt, RepeatOnDays, RepeatMonthly, RepeatEvery, RepeatByCron
ORDERS: Toolbox[Call] = Toolbox(*TIMED, SetZone, Show, Unclear)
WITH_SEVERAL: Toolbox[Call] = Toolbox(*TIMED, SetZone, Show, Unclear, Several)


def written_out(text: str) -> Call | None:
    """The order, if the whole message is a button's text, a call or a zone. Raises CallFailed."""
    if cancel := re.fullmatch(r"cancel #?(\d{1,15})", text.strip(), re.IGNORECASE):
        return Cancel(number=int(cancel[1]))
    if change := re.fullmatch(CHANGE, text.strip().lower()):
        return Change(number=int(change[1]), how=change[2] or "")
    if job := re.fullmatch(r"Job for ([\w-]+): (.+)", text, re.DOTALL):
        return RunJob(callee=job[1], text=job[2])
    if text.strip().lower() in ("list", "reminders"):
        return Show()
    return SetZone(place=text) if len(text) <= 100 and times.find_zone(text) else ORDERS.read(text)


def _clock(text: str) -> time:
    return time.fromisoformat(text)
