"""The servers that the store knows of, and which of them a page is about."""

from typing import Any

from aiohttp import web
from sqlalchemy import select, union

from agents.librarian.tables import answers, homes, sources
from parley.store import Store
from parley.store.schema.core import chains, servers
from parley_cli.console.pages import STORE, number, render
from playground.guild import Guild


async def known_servers(store: Store) -> list[int]:
    """The owner's come first. The store has their ids, and not their names."""
    tables = (chains, answers, homes, sources)
    each = [select(table.c.server_id).filter_by(backend=store.backend) for table in tables]
    rows = await store.database.rows(
        union(*each, select(servers.c.id).filter_by(backend=store.backend))
    )
    ids, owners = {id for (id,) in rows if id}, await store.servers.owners()
    ids |= {Guild.id} if store.backend == "playground" and not ids else set()
    return sorted(ids, key=lambda id: (id not in owners, id))


async def chosen_server(request: web.Request) -> int:
    """The one in the address, or else the first. With none, a page says so."""
    if given := request.query.get("server"):
        return number(given)
    if known := await known_servers(request.app[STORE]):
        return known[0]
    raise web.HTTPOk(text=render(request, "no_server").text, content_type="text/html")


async def render_for(
    request: web.Request, server_id: int, name: str, status: int = 200, **values: Any
) -> web.Response:
    known = await known_servers(request.app[STORE])
    return render(request, name, status, server=server_id, servers=known, **values)
