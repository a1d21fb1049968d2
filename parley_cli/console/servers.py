"""Which server a page is about."""

from collections import Counter
from typing import Any

from aiohttp import web

from parley.reports.report import printable
from parley.store import Store
from parley_cli.console.pages import STORE, number, render
from parley_cli.known_servers import known_servers
from playground.guild import Guild


async def servers_of(store: Store) -> list[int]:
    """Those of its chat, with the owner's first."""
    ids = {id for id, backend in (await known_servers(store)).items() if backend == store.backend}
    owners = await store.servers.owners()
    ids |= {Guild.id} if store.backend == "playground" and not ids else set()
    return sorted(ids, key=lambda id: (id not in owners, id))


async def server_names(store: Store) -> dict[int, str]:
    """For those of `servers_of`, in that order. Anyone can give a server another's name."""
    ids, stored = await servers_of(store), await store.servers.names()
    names = {id: printable(stored.get(id, "")) for id in ids}
    uses = Counter(names.values())
    return {
        id: name if name and uses[name] == 1 else f"{name or 'Server'} {id}"
        for id, name in names.items()
    }


async def chosen_server(request: web.Request) -> int:
    """The one in the address, or else the first. With none, a page says so."""
    if given := request.query.get("server"):
        return number(given)
    if known := await servers_of(request.app[STORE]):
        return known[0]
    raise web.HTTPOk(text=render(request, "no_server").text, content_type="text/html")


async def render_for(
    request: web.Request, server_id: int, name: str, status: int = 200, **values: Any
) -> web.Response:
    known = await server_names(request.app[STORE])
    return render(request, name, status, server=server_id, servers=known, **values)
