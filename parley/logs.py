"""Logging to stderr, with every key taken out."""

import logging
import re
import sys
from collections.abc import Iterable
from contextvars import ContextVar
from urllib.parse import quote

from parley.settings import Settings

# At debug level these print whole requests, which hold what people wrote.
TALKATIVE = ("discord", "openai", "httpx", "httpx2", "httpcore", "httpcore2", "asyncio", "filelock")

SHORTEST_KEY = 8  # characters. A shorter one may be a part of ordinary words
SHORTEST_WORD = 4  # and one shorter than this, such as "x", may be an ordinary word

request_id = ContextVar("request_id", default="-")  # the same in every bot that works on it
_patterns: dict[str, re.Pattern[str]] = {}  # for each key that this process has read


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.request = request_id.get()
        return redacted(super().format(record))


def hide(secrets: Iterable[str | None]) -> None:
    """Keeps these out of the log from now on."""
    forms = [form for each in secrets if each for form in (each, quote(each, safe=""))]
    _patterns.update({form: _pattern(form) for form in forms})


def redacted(text: str) -> str:
    for secret in sorted(_patterns, key=len, reverse=True):
        text = _patterns[secret].sub("[key]", text)
    return text


def _pattern(secret: str) -> re.Pattern[str]:
    """A short key, such as a stand-in for a server that needs none, must not garble the log."""
    text = re.escape(secret)
    if len(secret) >= SHORTEST_KEY:
        return re.compile(text)
    if len(secret) >= SHORTEST_WORD:
        return re.compile(rf"(?<![^\W_]){text}(?![^\W_])")
    return re.compile(rf"(?<=:){text}(?=@)|(?<=Bearer ){text}(?!\w)")


def start_logging(name: str, settings: Settings) -> None:
    handler = logging.StreamHandler()
    hide(settings.secrets)
    line = f"%(asctime)s {name} %(levelname)s [%(request)s] %(message)s"
    handler.setFormatter(_Redacting(line, "%Y-%m-%d %H:%M:%S"))
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    for library in TALKATIVE:
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.root.level))
    # An uncaught error's text may quote a key too.
    sys.excepthook = lambda _, error, __: logging.critical("Stopped by an error", exc_info=error)


def tell(news: str) -> None:
    """Progress goes to stderr, which leaves stdout to results."""
    if news:
        print(news, file=sys.stderr, flush=True)
