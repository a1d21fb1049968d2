"""Librarian's sources, with upload and removal, and the box that tries a question."""

import asyncio
from pathlib import PureWindowsPath
from typing import Any

from aiohttp import web

from agents.librarian import LibrarianOptions
from agents.librarian.audience import Audience
from agents.librarian.library import Library
from agents.librarian.shelves import OWNERS, Shelves
from parley.agent import Attachment
from parley.documents.reader import Reader
from parley.errors import CallFailed, SetupError
from parley.people import Place
from parley.roster import Entry
from parley_cli.console import changes
from parley_cli.console.checks import CHECKS
from parley_cli.console.health import read_roster
from parley_cli.console.pages import (
    ID,
    SETTINGS,
    STORE,
    form_of,
    number,
    page_number,
    posted_in,
    typed,
)
from parley_cli.console.servers import chosen_server, render_for

routes = web.RouteTableDef()

PAGE = 100


@routes.get("/desk/library")
async def page(request: web.Request) -> web.Response:
    return await _show(request)


@routes.post("/desk/library/search")
async def search(request: web.Request) -> web.Response:
    server, entry = await chosen_server(request), await _librarian(request)
    if not (question := (await form_of(request)).get("question", "")):
        return await _show(request, 400, problem="Type a question to try.")
    try:
        found = await request.app[CHECKS].search(entry.name, server, question)
    except CallFailed as failure:
        return await _show(request, 400, problem=str(failure), question=question)
    return await _show(request, question=question, found=found)


@routes.post("/desk/library/upload")
async def upload(request: web.Request) -> web.Response:
    server, entry = await chosen_server(request), await _librarian(request)
    if not isinstance(field := (await posted_in(request)).get("file"), web.FileField):
        return await _show(request, 400, problem="Choose a file first.")
    data = await asyncio.to_thread(field.file.read)

    async def read() -> bytes:
        return data

    file = Attachment(PureWindowsPath(typed(field.filename)).name, len(data), read)
    try:
        news = await _shelves(request, entry).add_file(server, file)
    except CallFailed as refusal:
        return await _show(request, 400, problem=str(refusal))
    raise await changes.done(request, news, _address(server, entry))


@routes.post(f"/desk/library/{{id:{ID}}}/remove")
async def remove(request: web.Request) -> web.Response:
    server, entry = await chosen_server(request), await _librarian(request)
    if not (
        source := await _shelves(request, entry).remove(server, number(request.match_info["id"]))
    ):
        raise web.HTTPNotFound
    news = f"Removed {source.name} from the library."
    raise await changes.done(request, news, _address(server, entry))


async def _show(request: web.Request, status: int = 200, **values: Any) -> web.Response:
    server, store, page = await chosen_server(request), request.app[STORE], page_number(request)
    if not (librarians := await _librarians()):
        return await render_for(request, server, "library", librarian=None)
    entry, values = await _librarian(request), {"question": "", "found": None} | values
    try:
        named = entry.read_options(LibrarianOptions).audience
    except SetupError:  # its message may quote a repository's address
        named, values["problem"] = (
            None,
            f"The entry of {entry.name} has a mistake. Check the set-up.",
        )
    ids = await Audience(named, store.backend, store.database).shelves(Place(server, 0), 0)
    summary, sources = await _shelves(request, entry).described(ids)
    return await render_for(
        request,
        server,
        "library",
        status,
        librarian=entry.name,
        librarians=[each.name for each in librarians],
        summary=summary,
        sources=sources[::-1][(page - 1) * PAGE : page * PAGE],
        next_page=page * PAGE < len(sources) and page + 1,
        owners_kinds=OWNERS,
        **values,
    )


async def _librarians() -> list[Entry]:
    roster, _ = await read_roster()
    return [entry for entry in roster if entry.kind == "librarian"]


async def _librarian(request: web.Request) -> Entry:
    """The one in the address, or else the first."""
    for entry in await _librarians():
        if request.query.get("agent", entry.name) == entry.name:
            return entry
    raise web.HTTPNotFound


def _shelves(request: web.Request, entry: Entry) -> Shelves:
    store, model = request.app[STORE], request.app[SETTINGS].embedding_model
    return Shelves(Library(store.backend, entry.name), store.database, Reader(), model)


def _address(server: int, entry: Entry) -> str:
    return f"/desk/library?server={server}&agent={entry.name}"
