"""`parley eval --saved`: what a new model or new documents would change about the saved questions.

A librarian of its own works on a scratch copy of the library, so a running team is not disturbed.
Results are kept by their question's digest, since its words may be a member's.
"""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator, Mapping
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
from parley_cli.team import describe_model

COPIED_AT_ONCE = 1000  # rows
DAILY_TOKENS = {name for name in Settings.model_fields if name.startswith("daily_tokens")}


@dataclass(frozen=True)
class Result:
    """Of asking one question."""

    chosen_id: int | None  # of the saved answer that the model chose
    is_right: bool  # whether that is the question's own
    quotes: list[str]  # with which the documents alone answer it


@dataclass(frozen=True)
class Outcome:
    question: str
    saved: str  # the answer that it is saved with
    chosen: str | None  # the saved answer that the model chose, if any
    now: Result
    earlier: Result | None  # None if it has not been asked before

    @property
    def has_choice_changed(self) -> bool:
        return self.now.is_right != (self.earlier.is_right if self.earlier else True)

    @property
    def have_documents_changed(self) -> bool:
        return self.earlier is not None and self.earlier.quotes != self.now.quotes

    @property
    def has_changed(self) -> bool:
        return self.has_choice_changed or self.have_documents_changed


async def evaluate_saved(
    entry: Entry, settings: Settings, server: int | None, limit: int | None, is_fresh: bool
) -> list[Outcome]:
    """A run that was cut off resumes, unless the model, the answers or the documents differ."""
    settings, id = await for_server(settings, server)
    last_run = settings.data_dir / "evals" / f"saved-{id}" / "last.jsonl"
    if is_fresh:
        await asyncio.to_thread(_discard, last_run.parent, "*")
    earlier, outcomes = await asyncio.to_thread(_read, last_run), []
    async with _scratch_store(settings, id) as (scratch, store):
        saved = SavedAnswers(store, id)
        answers = sorted(await saved.listed(), key=lambda answer: answer.id)
        asked = [(q, a) for a in answers if not a.private_to for q in a.questions][:limit]
        if not asked:
            raise SetupError("No question is saved yet. Try `parley answers import FILE`.")
        texts: dict[int | None, str] = {answer.id: answer.text for answer in answers}
        set_up = describe_model(settings), settings.embedding_model, entry.options, answers
        async with with_a_model(scratch) as scratch, AsyncExitStack() as stack:
            librarian = cast(Librarian, create_agent(entry, scratch, store))
            stack.push_async_callback(librarian.close)
            await librarian.catch_up()
            fingerprint = await store.database.read(partial(_fingerprint, repr(set_up)))
            this_run = last_run.with_stem(f"unfinished-{fingerprint}")
            if done := await asyncio.to_thread(_read, this_run):
                tell(f"Resuming after {counted(len(done), 'question')}. --fresh starts again.")
            place = Place(id, 0)
            for number, (question, answer) in enumerate(asked, 1):
                if (key := digest(question)) not in done:
                    budget = await Budget.fresh(scratch, store, OWNER, place, librarian.time_limit)
                    request = Request(number, question, OWNER, place, cast(Chat, None), budget)
                    done[key] = await _ask(librarian, saved, answer, request)
                    await asyncio.to_thread(_append, this_run, {key: done[key]})
                chosen = texts.get(done[key].chosen_id)
                outcomes.append(Outcome(question, answer.text, chosen, done[key], earlier.get(key)))
                tell(f"{number}/{len(asked)} {'changed' if outcomes[-1].has_changed else 'same'}")
    await asyncio.to_thread(_finish, this_run, last_run, earlier)
    return outcomes


def report(outcomes: list[Outcome], as_json: bool) -> str:
    changed = [each for each in outcomes if each.has_changed]
    missed = sum(not each.now.is_right for each in outcomes)
    if as_json:
        figures = {"questions": len(outcomes), "changed": len(changed), "missed": missed}
        return json.dumps(figures | {"changes": list(map(asdict, changed))})
    lines = []
    for each in changed:
        lines += [each.question, f"  Saved answer: {each.saved}"]
        if each.has_choice_changed:
            lines += [f"  The model now chooses: {each.chosen or '(no saved answer)'}"]
        if each.earlier and each.have_documents_changed:
            lines += [f"  The documents said: {' '.join(each.earlier.quotes or ['(nothing)'])}"]
        if each.have_documents_changed or not each.chosen:
            lines += [f"  The documents now say: {' '.join(each.now.quotes or ['(nothing)'])}"]
        lines += [""]
    lines += [f"{len(changed):,} of {counted(len(outcomes), 'saved question')} changed."]
    lines += [f"The model chooses the saved answer of {len(outcomes) - missed:,}."]
    if new := sum(each.earlier is None for each in outcomes):
        lines += [f"Asked for the first time, and noted for the next run: {new:,}."]
    return "\n".join(map(printable, lines))


async def _ask(
    librarian: Librarian, saved: SavedAnswers, answer: SavedAnswer, request: Request
) -> Result:
    """A question's own wording is left out if it has others, so that it is new to the model."""
    question = request.text
    without = question if len(answer.questions) > 1 else None
    chosen = await librarian.chooser.by_model(saved, question, request.budget, without)
    lines = (await librarian.from_documents(request, question)).text.split("\n")
    quotes = sorted(line.removeprefix("> ") for line in lines if line.startswith("> "))
    chosen_id = chosen.id if chosen else None
    return Result(chosen_id, chosen_id == answer.id, quotes)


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


def _fingerprint(set_up: str, connection: Connection) -> str:
    """With the documents. Channels are left out, since they are not searched and keep changing."""
    passages, fingerprint = tables.passages, hashlib.sha256(set_up.encode())
    documents = select(tables.sources.c.id).filter_by(channel_id=0)
    texts = select(passages.c.text).where(passages.c.source_id.in_(documents))
    for text in connection.scalars(texts.order_by(passages.c.id)):
        fingerprint.update(text.encode())
    return fingerprint.hexdigest()[:16]


def _read(path: Path) -> dict[int, Result]:
    results = {}
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(ValueError, TypeError):  # a line that was cut short is asked again
            key, fields = json.loads(line)
            results[key] = Result(**fields)
    return results


def _append(path: Path, results: Mapping[int, Result]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.writelines("\n" + json.dumps([key, asdict(each)]) for key, each in results.items())


def _finish(this_run: Path, last_run: Path, earlier: Mapping[int, Result]) -> None:
    """Questions that were not asked this time keep their earlier results."""
    _append(this_run, {key: earlier[key] for key in earlier.keys() - _read(this_run).keys()})
    this_run.replace(last_run)
    _discard(last_run.parent, "unfinished-*")


def _discard(folder: Path, pattern: str) -> None:
    for path in folder.glob(pattern):
        path.unlink()
