"""Each server's world view, at the console's own port and behind its door."""

from aiohttp import web

from parley_cli.console.pages import ID, STORE, number
from parley_cli.console.servers import servers_of
from parley_cli.world_view import WorldView

routes = web.RouteTableDef()

VIEWS = web.AppKey("views", dict[int, WorldView])  # by server


@routes.get(f"/world/{{server:{ID}}}/{{name:[a-z.]*}}")
async def view(request: web.Request) -> web.StreamResponse:
    views, store = request.app[VIEWS], request.app[STORE]
    if (server_id := number(request.match_info["server"])) not in views:
        if server_id not in await servers_of(store):
            raise web.HTTPNotFound
        views.setdefault(server_id, WorldView(store, server_id))
    return await views[server_id].respond(request)
