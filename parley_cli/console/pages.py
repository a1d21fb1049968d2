"""What all pages share: the settings and the store, reading a request, and writing HTML."""

import time
import zlib
from contextvars import ContextVar
from datetime import UTC, date, datetime
from typing import Any

import jinja2
from aiohttp import web
from yarl import URL

from parley.reports.period import Period, read_period
from parley.reports.text import duration, money
from parley.settings import Settings
from parley.store import Store
from parley.store.usage import today
from parley.text import clean
from react.tools import title

SETTINGS = web.AppKey("settings", Settings)
STORE = web.AppKey("store", Store)
NEWS = ContextVar("news", default="")  # the change that led to this request, in words
ID = "[0-9]{1,19}"  # in a route
COLOURS = 8  # that console.css has for agents
STATUSES = {
    "running": "Running",
    "answered": "Answered",
    "gave_up": "Gave up",
    "failed": "Failed",
    "stopped": "Stopped",
}


def render(request: web.Request, template: str, status: int = 200, **values: Any) -> web.Response:
    shared = {"url": request.rel_url, "news": NEWS.get(), "problem": None}
    html = _TEMPLATES.get_template(f"{template}.html").render(shared | values)
    return web.Response(text=clean(html), status=status, content_type="text/html")


async def posted_in(request: web.Request) -> Any:
    try:
        return await request.post()
    except (ValueError, LookupError):  # it is cut off, or is not in the encoding that it names
        raise web.HTTPBadRequest from None


async def form_of(request: web.Request) -> dict[str, str]:
    """The texts that were posted. Those with the same name are on a line each."""
    posted = await posted_in(request)
    texts = {name: [t for t in posted.getall(name) if isinstance(t, str)] for name in set(posted)}
    return {name: typed("\n".join(each)) for name, each in texts.items()}


def typed(text: str) -> str:
    return clean(text).replace("\0", "").replace("\r\n", "\n").strip()


def number(text: str) -> int:
    """An id from an address."""
    if not (text.isdecimal() and len(text) < 20 and 0 < int(text) < 2**63):
        raise web.HTTPNotFound
    return int(text)


def page_number(request: web.Request) -> int:
    return min(number(request.query.get("page", "1")), 10**6)


def period_of(text: str) -> Period:
    """Raises BadPeriod."""
    return read_period(text, date.fromisoformat(today()))


def message_link(request: web.Request, run: Any) -> str:
    """The playground is at the host by which the owner came, which Compose's bots do not know."""
    if run.backend == "playground":
        return f"{request.url.origin().with_port(URL(run.chat).port)}/#{run.channel_id}"
    server = run.server_id or "@me"
    return f"https://discord.com/channels/{server}/{run.channel_id}/{run.message_id}"


def _ago(moment: float) -> str:
    seconds = time.time() - moment
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= length:
            return f"{seconds // length:.0f} {unit} ago"
    return "just now"


def _brief(count: float) -> str:
    for unit, size in (("M", 10**6), ("k", 1000)):
        if count >= size:
            return f"{count / size:g}{unit}"
    return f"{count:g}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["statuses"] = STATUSES
_TEMPLATES.filters |= {
    "agent": title,
    "ago": _ago,
    "brief": _brief,
    "colour": lambda name: zlib.crc32(name.lower().encode(errors="replace")) % COLOURS,
    "counted": lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
    "duration": duration,
    "money": money,
    "thousands": lambda count: f"{count:,.0f}",
    "utc": lambda moment: datetime.fromtimestamp(moment, UTC),
}
