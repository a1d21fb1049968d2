"""`parley gaps` and `parley answers`: one server's help desk. No bot needs to be running."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict

from agents.librarian import tables
from agents.librarian.answers_csv import as_csv
from agents.librarian.desk_text import counted, other_wordings, tally
from agents.librarian.saved_answers import OWNER, Draft, SavedAnswers
from parley.errors import SetupError
from parley.logs import tell
from parley.settings import DISCORD_API, Settings
from parley.store import Store
from parley.store.database import connect, url_of
from parley.store.gaps import Gap
from parley_cli.known_servers import known_servers
from parley_cli.stand_ins import SOME_PLAYGROUND
from playground.guild import Guild


async def for_server(settings: Settings, wanted: int | None) -> tuple[Settings, int]:
    """The server that is meant, with settings for its chat. Raises SetupError."""
    async with library_store(settings) as store:
        known = await known_servers(store)
    if settings.has_tokens:
        known = {id: backend for id, backend in known.items() if backend == settings.backend}
        known |= {wanted: settings.backend} if wanted else {}
    elif not known or wanted == Guild.id:
        known[Guild.id] = "playground"
    listed = ", ".join(f"{id} (the playground)" if id == Guild.id else str(id) for id in known)
    if wanted and wanted not in known:
        raise SetupError(f"--server: the store knows no server {wanted}. It knows {listed}.")
    if not (wanted or len(known) == 1):
        raise SetupError(f"Give --server ID. The store knows {listed or 'no server yet'}.")
    id = wanted or next(iter(known))
    api_base = DISCORD_API if known[id] == "discord" else SOME_PLAYGROUND
    return settings.model_copy(update={"discord_api_base": api_base}), id


@asynccontextmanager
async def library_store(settings: Settings) -> AsyncIterator[Store]:
    async with Store(settings) as store:
        store.add_tables(tables.TABLES)
        yield store


async def show_gaps(settings: Settings, server: int | None, limit: int, as_json: bool) -> None:
    settings, id = await for_server(settings, server)
    async with library_store(settings) as store:
        if await store.gaps.has_ungrouped():
            await asyncio.to_thread(_group, settings)
        found, total = await store.gaps.listed(id, limit)
    if as_json:
        for gap in found:
            print(json.dumps(_record(gap)))
        return
    print(f"{counted(total, 'gap')}, the most asked first." if total else "There are no gaps.")
    for number, gap in enumerate(found, 1):
        lines = [f"{number}. {gap.question}", tally(gap)]
        lines += [f"Also asked as: {each}" for each in other_wordings(gap)]
        lines += [f"A voter's reason: {each}" for each in gap.reasons]
        lines += [each.link for each in gap.askings[:3]]
        print("\n" + "\n   ".join(map(printable, lines)))


async def import_answers(settings: Settings, server: int | None, drafts: list[Draft]) -> None:
    settings, id = await for_server(settings, server)
    async with library_store(settings) as store:
        await SavedAnswers(store, id).save_all(drafts, OWNER)
    questions = counted(sum(len(draft.checked().questions) for draft in drafts), "question")
    where = "the playground" if id == Guild.id else f"server {id}"
    print(f"Saved {counted(len(drafts), 'answer')} with {questions}, for {where}.")


async def exported_answers(settings: Settings, server: int | None) -> str:
    settings, id = await for_server(settings, server)
    async with library_store(settings) as store:
        answers = await SavedAnswers(store, id).listed()
    for_all = [each for each in answers if each.questions and not each.private_to]
    if left_out := len(answers) - len(for_all):  # an import would give them to everyone
        tell(f"Left out, since they are for a private channel or have no question: {left_out}.")
    return as_csv(for_all)


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in text)


def _group(settings: Settings) -> None:
    """What a running Librarian would have done by now."""
    from agents.librarian.desk_index import DeskIndex  # numpy is slow to import
    from parley.memory.embedder import Embedder

    try:
        embedder = Embedder(settings.embedding_model)
    except Exception as error:  # the hub, the tokenizer and the runtime share no narrower class
        tell(f"EMBEDDING_MODEL: new gaps are grouped by their exact words. {str(error)[:300]}")
        return
    index = DeskIndex(engine := connect(url_of(settings)), settings.backend)
    while index.group_gaps(embedder):
        pass
    engine.dispose()


def _record(gap: Gap) -> dict[str, object]:
    askings = [{"question": each.question, "link": each.link} for each in gap.askings]
    return asdict(gap) | {"askings": askings}
