"""`parley eval --saved`: what a new model or new documents would change about the saved questions.

A librarian of its own works on a scratch copy of the library, so a running team is not disturbed.
"""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from sqlalchemy import Connection, insert, select

from agents import create_agent
from agents.librarian import Librarian, tables
from agents.librarian.audience import GENERAL
from agents.librarian.desk_text import counted
from agents.librarian.saved_answers import OWNER, SavedAnswer, SavedAnswers
from parley.agent import Chat, Request
from parley.budget import Budget
from parley.errors import SetupError
from parley.local import with_a_model
from parley.logs import tell
from parley.people import Place
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley.store.database import begin, connect, upsert, url_of
from parley.text import digest
from parley_cli.help_desk import for_server, library_store, printable

COPIED_AT_ONCE = 1000  # rows
DAILY_TOKENS = {name for name in Settings.model_fields if name.startswith("daily_tokens")}


@dataclass(frozen=True)
class Outcome:
    question: str
    saved: str  # the answer that it is saved with
    chosen: str | None  # the saved answer that the model chose, if any
    quotes: list[str]  # with which the documents alone answer it
    earlier_quotes: list[str] | None  # None if it has not been asked before

    @property
    def have_documents_changed(self) -> bool:
        return self.earlier_quotes not in (None, self.quotes)

    @property
    def has_changed(self) -> bool:
        return self.chosen != self.saved or self.have_documents_changed


async def evaluate_saved(
    entry: Entry, settings: Settings, server: int | None, limit: int | None, is_fresh: bool
) -> list[Outcome]:
    settings, id = await for_server(settings, server)
    path = settings.data_dir / "evals" / f"saved-{id}.json"
    earlier = {} if is_fresh else await asyncio.to_thread(_read, path)
    outcomes = []
    async with _scratch_store(settings, id) as (scratch, store):
        saved = SavedAnswers(store, id)
        answers = sorted(await saved.listed(), key=lambda answer: answer.id)
        asked = [(q, a) for a in answers if not a.private_to for q in a.questions][:limit]
        if not asked:
            raise SetupError("No question is saved yet. Try `parley answers import FILE`.")
        async with with_a_model(scratch) as scratch, AsyncExitStack() as stack:
            librarian = cast(Librarian, create_agent(entry, scratch, store))
            stack.push_async_callback(librarian.close)
            await librarian.catch_up()
            place = Place(id, 0)
            for number, (question, answer) in enumerate(asked, 1):
                budget = await Budget.fresh(scratch, store, OWNER, place, librarian.time_limit)
                request = Request(number, question, OWNER, place, cast(Chat, None), budget)
                before = earlier.get(str(digest(question)))
                outcomes.append(await _ask(librarian, saved, answer, request, before))
                tell(f"{number}/{len(asked)} {'changed' if outcomes[-1].has_changed else 'same'}")
    now = {str(digest(each.question)): each.quotes for each in outcomes}
    await asyncio.to_thread(_write, path, earlier | now)
    return outcomes


def report(outcomes: list[Outcome], as_json: bool) -> str:
    changed = [each for each in outcomes if each.has_changed]
    if as_json:
        figures = {"questions": len(outcomes), "changed": len(changed)}
        return json.dumps(figures | {"changes": list(map(asdict, changed))})
    lines = []
    for each in changed:
        lines += [each.question, f"  Saved answer: {each.saved}"]
        if each.chosen != each.saved:
            lines += [f"  The model now chooses: {each.chosen or '(no saved answer)'}"]
        if each.have_documents_changed:
            lines += [f"  The documents said: {' '.join(each.earlier_quotes or ['(nothing)'])}"]
        if each.have_documents_changed or not each.chosen:
            lines += [f"  The documents now say: {' '.join(each.quotes or ['(nothing)'])}"]
        lines += [""]
    lines += [f"{len(changed)} of {counted(len(outcomes), 'saved question')} changed."]
    if new := sum(each.earlier_quotes is None for each in outcomes):
        lines += [f"What the documents say to {new:,} of them is now noted, for the next run."]
    return "\n".join(map(printable, lines))


async def _ask(
    librarian: Librarian,
    saved: SavedAnswers,
    answer: SavedAnswer,
    request: Request,
    earlier_quotes: list[str] | None,
) -> Outcome:
    """A question's own wording is left out if it has others, so that it is new to the model."""
    question = request.text
    without = question if len(answer.questions) > 1 else None
    chosen = await librarian.chooser.by_model(saved, question, request.budget, without)
    lines = (await librarian.from_documents(request, question)).text.split("\n")
    quotes = sorted(line.removeprefix("> ") for line in lines if line.startswith("> "))
    return Outcome(question, answer.text, chosen.text if chosen else None, quotes, earlier_quotes)


@asynccontextmanager
async def _scratch_store(settings: Settings, id: int) -> AsyncIterator[tuple[Settings, Store]]:
    with TemporaryDirectory() as folder:
        changes: dict[str, object] = {"data_dir": Path(folder), "database_url": None}
        changes |= dict.fromkeys(DAILY_TOKENS - settings.model_fields_set)
        scratch = settings.model_copy(update=changes)
        async with library_store(settings) as real, library_store(scratch) as store:
            await store.missing_parts()  # which creates the tables
            await real.database.read(partial(_copy, scratch, id))
            yield scratch, store


def _copy(scratch: Settings, server_id: int, real: Connection) -> None:
    """With the vectors, so that only what has changed is embedded."""
    sources, answers, backend = tables.sources, tables.answers, scratch.backend
    is_source = (sources.c.backend == backend) & sources.c.server_id.in_([server_id, GENERAL])
    is_answer = (answers.c.backend == backend) & (answers.c.server_id == server_id)
    wanted = {
        tables.homes: tables.homes.c.backend == backend,
        sources: is_source,
        tables.passages: tables.passages.c.source_id.in_(select(sources.c.id).where(is_source)),
        answers: is_answer,
        tables.wordings: tables.wordings.c.answer_id.in_(select(answers.c.id).where(is_answer)),
    }
    engine = connect(url_of(scratch))
    with engine.begin() as copy:
        begin(copy, None)
        for table, which in wanted.items():
            query = select(table).where(which).execution_options(yield_per=COPIED_AT_ONCE)
            for rows in real.execute(query).partitions():
                copy.execute(insert(table), [row._asdict() for row in rows])
        upsert(copy, tables.homes, {"backend": backend, "server_id": server_id})  # if it has none
    engine.dispose()


def _read(path: Path) -> dict[str, list[str]]:
    """The quotes by the question's digest, since its words may be a member's."""
    with suppress(FileNotFoundError, ValueError):
        return dict(json.loads(path.read_bytes()))
    return {}


def _write(path: Path, quotes: dict[str, list[str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(quotes))
