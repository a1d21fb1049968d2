"""What Planner can be asked to do, and how a message is read as one of those orders."""

import asyncio
import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

from agents.planner.times import DAYS_AHEAD, WEEKDAYS, find_zone
from parley.agent import Request
from parley.completions import strict_object, turn
from parley.errors import CallFailed
from parley.model import Model
from parley.model.json_objects import object_with
from parley.prompts import load_prompt
from react.orders import Call, Toolbox
from react.tools import describe

PROMPT = load_prompt(__file__, "orders.jinja")
ZONE_PROMPT = load_prompt(__file__, "zone.jinja")
LONGEST_MESSAGE = 1500
OPTIONAL = ("ask", "channel", "zone")
SECONDS_IN = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
SECONDS_IN |= {"months": 30 * 86_400, "years": 365 * 86_400}
CRON_DAYS = {"all": "*", "weekdays": "MON-FRI", "weekends": "SAT,SUN"}
DAY = "|".join([*DAYS_AHEAD, *WEEKDAYS, "([0-9]{4}-)?[0-9]{2}-[0-9]{2}"])

Text = Annotated[str, Field(min_length=1, max_length=1000)]
TimeOfDay = Annotated[str, Field(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$", description="24-hour")]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
Days = Literal[Weekday, "weekdays", "weekends", "all"]


class Length(BaseModel):
    amount: float = Field(allow_inf_nan=False, ge=0, le=10**6)
    unit: Literal["seconds", "minutes", "hours", "days", "weeks", "months", "years"]


class RemindIn(Call):
    """Once, when they give a length of time, such as 2 hours."""

    text: Text
    delay: list[Length] = Field(min_length=1, max_length=3)
    ask: str = ""
    channel: str = ""

    @property
    def length(self) -> timedelta:
        seconds = sum(part.amount * SECONDS_IN[part.unit] for part in self.delay)
        return timedelta(seconds=min(seconds, 10**10))


class RemindAt(Call):
    """Once, when they give a time of day, or a day such as tomorrow."""

    text: Text
    day: str = Field(
        pattern=f"^({DAY})?$", description="today, tomorrow, a weekday, MM-DD, YYYY-MM-DD or empty"
    )
    time: TimeOfDay
    ask: str = ""
    channel: str = ""
    zone: str = ""


class RepeatOnDays(Call):
    """Every day, or on the same days of every week."""

    text: Text
    days: list[Days] = Field(min_length=1, max_length=7, description="weekdays is Monday to Friday")
    time: TimeOfDay
    ask: str = ""
    channel: str = ""
    zone: str = ""

    @property
    def cron(self) -> str:
        days = ",".join(dict.fromkeys(CRON_DAYS.get(day, day[:3].upper()) for day in self.days))
        return f"{_cron_time(self.time)} * * {'*' if '*' in days else days}"


class RepeatMonthly(Call):
    """On the same day of every month."""

    text: Text
    day: int = Field(ge=1, le=31)
    time: TimeOfDay
    ask: str = ""
    channel: str = ""
    zone: str = ""

    @property
    def cron(self) -> str:
        return f"{_cron_time(self.time)} {'L' if self.day == 31 else self.day} * *"


class RepeatEvery(Call):
    """Every so many minutes or hours."""

    text: Text
    amount: int = Field(ge=1)
    unit: Literal["minutes", "hours"]
    ask: str = ""
    channel: str = ""
    zone: str = ""

    @property
    def cron(self) -> str:
        minutes = self.amount * SECONDS_IN[self.unit] // 60
        if minutes < 60 and not 60 % minutes:
            return f"*/{minutes} * * * *"
        if not minutes % 60 and not 1440 % minutes:
            return f"0 */{minutes // 60} * * *"
        raise CallFailed("I repeat every 15, 20 or 30 minutes, or 1, 2, 3, 4, 6, 8 or 12 hours.")


class RepeatByCron(Call):
    """Only for a repeat that no other tool can express."""

    text: Text
    cron: str = Field(max_length=100, description="minute, hour, day of month, month, weekday")
    ask: str = ""
    channel: str = ""
    zone: str = ""


class SetZone(Call):
    """The person says where they are, or what their time zone is."""

    place: str = Field(min_length=1, max_length=100)


class Show(Call):
    """Lists their reminders. Also for cancelling or changing one, which they do from the list."""


class Unclear(Call):
    """For a reminder with no time, and for anything else."""


class Cancel(Call):
    """Never proposed by a model, whose misreading would lose a reminder."""

    number: int


class RunJob(Call):
    """What a job that falls due says in its author's name."""

    callee: str
    text: str

    def written_out(self) -> str:
        return f"Job for {self.callee}: {self.text}"


# A small model seldom writes a cron expression rightly, so the usual repeats have their own tools.
Repeat = RepeatOnDays | RepeatMonthly | RepeatEvery | RepeatByCron
Timed = RemindIn | RemindAt | Repeat
ORDERS: Toolbox[Call] = Toolbox(*get_args(Timed), SetZone, Show, Unclear)


def written_out(text: str) -> Call | None:
    """The order, if the whole message is a button's text, a call or a zone. Raises CallFailed."""
    if cancel := re.fullmatch(r"cancel #?(\d{1,15})", text.strip(), re.IGNORECASE):
        return Cancel(number=int(cancel[1]))
    if job := re.fullmatch(r"Job for ([\w-]+): (.+)", text, re.DOTALL):
        return RunJob(callee=job[1], text=job[2])
    if text.strip().lower() in ("list", "reminders"):
        return Show()
    return SetZone(place=text) if len(text) <= 100 and find_zone(text) else ORDERS.read(text)


def instructions(agents: Sequence[str] = ()) -> str:
    return PROMPT.render(tools=describe(ORDERS.tools), agents=agents)


async def interpret(request: Request, model: Model, question: str) -> Call:
    """`question` is what Planner last asked of the person, if that is open. Raises CallFailed."""
    if len(request.text) > LONGEST_MESSAGE:
        raise CallFailed(f"I read requests of up to {LONGEST_MESSAGE:,} characters.")
    if order := await asyncio.to_thread(written_out, request.text):
        return order
    agents = [peer.name for peer in await request.chat.peers()]
    messages = [turn("system", instructions(agents))]
    messages.append(turn("user", f"{question}\n{request.text}".strip()))
    order = await ORDERS.propose(model, messages, request.budget, thinks=True)
    # A small model fills in optional arguments from its examples, or with any word at hand.
    given = messages[-1]["content"].casefold()
    ask, channel, zone = (getattr(order, key, "").lstrip("#@") for key in OPTIONAL)
    is_agent = ask.lower() in agents
    checked = {
        "ask": ask if is_agent and ask.casefold() in given else "",
        "channel": channel if f"#{channel.casefold()}" in given else "",
        "zone": zone if zone.casefold() in given else "",
    }
    return order.model_copy(update={key: checked[key] for key in OPTIONAL if hasattr(order, key)})


async def zone_of(place: str, request: Request, model: Model) -> str:
    """The model names the zone, and the time zone database must have it. Raises CallFailed."""
    if zone := await asyncio.to_thread(find_zone, place):
        return zone
    messages = [turn("system", ZONE_PROMPT.render()), turn("user", place)]
    name = {"type": "string", "maxLength": 50}
    schema = strict_object({"country": name, "zone": name})
    text = (await model.complete(messages, request.budget, max_tokens=80, schema=schema)).text
    named = object_with(text, "zone").get("zone")
    if not (isinstance(named, str) and (zone := await asyncio.to_thread(find_zone, named))):
        raise CallFailed("I could not find that time zone. Give its name, such as Europe/Paris.")
    return zone


def _cron_time(time: str) -> str:
    hour, minute = map(int, time.split(":"))
    return f"{minute} {hour}"
