"""`parley runs`: what was asked, and what came of it."""

import json
from datetime import UTC, datetime
from typing import Any

from bots.outbound.splitting import shorten
from parley.settings import Settings
from parley.store import Store
from parley.store.history import Record
from parley.store.run_filter import RunFilter, status_of
from parley.store.usage import MILLION

LONGEST_CHAIN = 1000


async def show_runs(
    settings: Settings, id: int | None, wanted: RunFilter, limit: int, as_json: bool
) -> bool:
    """False if there was nothing to show."""
    async with Store(settings) as store:
        history = store.history
        records = await (
            history.records(LONGEST_CHAIN, id) if id else history.requests(wanted, limit)
        )
    for run in map(_described, records):
        if as_json:
            print(json.dumps(run))
        else:
            print(_printable(_in_full(run) if id else _in_brief(run)))
    if not (records or id or as_json):
        print("Nothing has been asked yet." if wanted == RunFilter() else "No request matches.")
    return bool(records)


def _described(record: Record) -> dict[str, Any]:
    return {
        "id": str(record.message_id),
        "chat": record.backend,
        "bot": record.bot,
        "person": record.person["name"],
        "started": datetime.fromtimestamp(record.started_at, UTC).isoformat(timespec="seconds"),
        "seconds": record.finished_at and round(record.finished_at - record.started_at, 2),
        "status": status_of(record),
        "tokens": record.tokens,
        "cost": record.cost / MILLION,
        "question": record.question or "",
        "answer": record.answer or "",
        "transcript": record.transcript,
    }


def _in_brief(run: dict[str, Any]) -> str:
    question = shorten(" ".join(run["question"].split()), 50)
    form = "{id}  {started:.16}  {bot:<10} {status:<8} {tokens:>6} tokens  {person}: "
    return form.format(**run) + question


def _in_full(run: dict[str, Any]) -> str:
    if run["transcript"]:
        run["transcript"] = json.dumps(run["transcript"], indent=2, ensure_ascii=False)
    return "".join(f"{key}: {value}\n" for key, value in run.items() if value is not None)


def _printable(text: str) -> str:
    """Replaces control characters, so that what people wrote cannot affect the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "\ufffd" for c in text)
