"""Each server's world view, at the console's own port and behind its door."""

from collections.abc import Sequence

from aiohttp import web

from agents.kinds import manifest_of
from parley.roster import Entry
from parley.store import Store
from parley_cli.console.pages import ID, STORE, number
from parley_cli.console.servers import servers_of
from parley_cli.world_view import WorldView

routes = web.RouteTableDef()

VIEWS = web.AppKey("views", dict[int, WorldView])  # by server


async def world_servers(store: Store, roster: Sequence[Entry]) -> list[int]:
    is_used = any(manifest_of(entry.kind).uses_world for entry in roster)
    return await servers_of(store) if is_used else []


@routes.get(f"/world/{{server:{ID}}}/{{name:[a-z.]*}}")
async def view(request: web.Request) -> web.StreamResponse:
    views, store = request.app[VIEWS], request.app[STORE]
    if (server_id := number(request.match_info["server"])) not in views:
        if server_id not in await servers_of(store):
            raise web.HTTPNotFound
        views.setdefault(server_id, WorldView(store, server_id))
    return await views[server_id].respond(request)
