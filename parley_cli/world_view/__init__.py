"""A live, read-only view of one server's world: a small web app on loopback."""

import asyncio
import importlib
import ipaddress
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from parley.errors import SetupError
from parley.settings import Settings
from parley.store import Store
from playground.origin_check import check_caller

if TYPE_CHECKING:
    from parley_cli.world_view.view_data import ViewData

STATIC = Path(__file__).with_name("static")
ASSETS = ("index.html", "view.css", "view.js", "labels.js")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
USUAL_PORT = 8766  # the same at each start, so that a page that was left open finds it again


@asynccontextmanager
async def serving_world_view(
    settings: Settings, store: Store, server_id: int
) -> AsyncIterator[str]:
    """Serves the view and yields its URL. The world's code is imported when it is first needed."""
    host = settings.playground_host
    app = web.Application(middlewares=[_guard({"localhost", host.lower()})])
    app.router.add_get("/{name:[a-z.]*}", WorldView(store, server_id).respond)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await _listen(runner, host, settings.world_view_port)
        address, port = runner.addresses[0][:2]
        if ipaddress.ip_address(address).is_unspecified:
            address = "::1" if ":" in address else "127.0.0.1"
        yield f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int | None) -> None:
    problem = None
    for attempt in [USUAL_PORT, 0] if port is None else [port]:
        site = web.TCPSite(runner, host, attempt)
        try:
            return await site.start()
        except OSError as error:
            problem = error.strerror
            await site.stop()
    raise SetupError(
        f"The world view cannot listen on {host}, port {port or USUAL_PORT}: {problem}. "
        "Check PLAYGROUND_HOST and WORLD_VIEW_PORT."
    )


def _guard(host_names: set[str]) -> Middleware:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        name = check_caller(request, host_names)
        response = await handler(request)
        framers = " ".join(f"http://{n}:*" for n in sorted({"127.0.0.1", "localhost", name}))
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {framers}"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-cache"
        if response.content_type != "text/html":  # the page itself is framed from another port
            response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        return response

    return guard


class WorldView:
    """It guards nothing: whoever serves it does. Its pages refer to each other by name alone."""

    def __init__(self, store: Store, server_id: int) -> None:
        self._source = store, server_id
        self._data: ViewData | None = None
        self._loading = asyncio.Lock()

    async def respond(self, request: web.Request) -> web.StreamResponse:
        """For a route that ends in {name}."""
        name = request.match_info["name"] or "index.html"
        if name in ASSETS:
            headers = {"Content-Type": TYPES[Path(name).suffix]}
            return web.FileResponse(STATIC / name, headers=headers)
        live = {"state.json": self._state, "map.png": self._map, "figure.png": self._figure}
        if name not in live:
            raise web.HTTPNotFound
        return await live[name](request)

    async def _state(self, request: web.Request) -> web.Response:
        """The chat page says whose tab it is, and that person's holdings are added."""
        data, person = await self._loaded_data(), request.query.get("person", "")
        is_id = re.fullmatch(r"[0-9]{1,19}", person)
        own = {"holdings": await data.holdings(int(person))} if is_id else {}
        return web.json_response(await data.state() | own)

    async def _map(self, request: web.Request) -> web.Response:
        return web.Response(body=await (await self._loaded_data()).map(), content_type="image/png")

    async def _figure(self, request: web.Request) -> web.Response:
        picture = await (await self._loaded_data()).figure(request.query.get("name", ""))
        if not picture:
            raise web.HTTPNotFound
        return web.Response(body=picture, content_type="image/png")

    async def _loaded_data(self) -> "ViewData":
        def load() -> "ViewData":
            module = importlib.import_module(f"{__name__}.view_data")
            data: ViewData = module.ViewData(*self._source)
            return data

        async with self._loading:
            self._data = self._data or await asyncio.to_thread(load)
        return self._data
