"""The console's routes, behind its door."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from agents.librarian.tables import TABLES as LIBRARY_TABLES
from agents.planner.tables import TABLES as PLANNER_TABLES
from parley.documents.document import LARGEST_FILE
from parley.errors import SetupError, StoreError
from parley.settings import Settings
from parley.store import Store
from parley_cli.console import (
    changes,
    door,
    help_desk,
    library,
    overview,
    reminders,
    requests,
    team,
    usage,
    world,
)
from parley_cli.console.checks import CHECKS, Checks
from parley_cli.console.keys import Keys
from parley_cli.console.pages import SETTINGS, STORE, render

log = logging.getLogger(__name__)

PAGES = (door, overview, requests, help_desk, library, usage, reminders, team, changes, world)
STATIC = Path(__file__).with_name("static")
ASSETS = {"console.css": "text/css", "console.js": "text/javascript", "icon.svg": "image/svg+xml"}
HOW_TO_REACH = (
    "Open the console with http:// at the address in CONSOLE_HOST, or at 127.0.0.1 through a "
    "tunnel. See Signing in, in docs/console.md."
)


def create_app(settings: Settings, store: Store) -> web.Application:
    app = web.Application(
        middlewares=[_explain_errors, door.guard, changes.with_news],
        client_max_size=LARGEST_FILE + 2**16,
    )
    app[SETTINGS], app[STORE], app[door.KEYS] = settings, store, Keys(store)
    app[CHECKS], app[world.VIEWS] = Checks(settings), {}
    for tables in (LIBRARY_TABLES, PLANNER_TABLES):
        store.add_tables(tables)
    for page in PAGES:
        app.add_routes(page.routes)
    app.router.add_get("/static/{name}", _asset, name="asset")
    app.on_response_prepare.append(door.add_headers)
    app.on_cleanup.append(lambda app: app[CHECKS].close())
    return app


@asynccontextmanager
async def serving(app: web.Application, host: str, port: int) -> AsyncIterator[int]:
    """Yields the port."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise SetupError(
                f"The console cannot listen on {host}, port {port}: {error.strerror}. "
                "Check CONSOLE_HOST and CONSOLE_PORT."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _asset(request: web.Request) -> web.FileResponse:
    if (name := request.match_info["name"]) not in ASSETS:
        raise web.HTTPNotFound
    return web.FileResponse(STATIC / name, headers={"Content-Type": ASSETS[name]})


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The cause of an outage may name an address, so only the log has it."""
    try:
        return await handler(request)
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed):
        status, text = 404, "There is nothing here. It may have expired, or been removed."
    except (web.HTTPBadRequest, web.HTTPUnsupportedMediaType):
        status, text = 400, "That form could not be read. Go back, and send it again."
    except web.HTTPForbidden as refusal:  # as plain text, since its style would be refused too
        raise web.HTTPForbidden(text=f"{refusal.text} {HOW_TO_REACH}") from None
    except web.HTTPRequestEntityTooLarge:
        status, text = 413, f"That is too large. A file may have {LARGEST_FILE // 10**6} MB."
    except StoreError as outage:
        log.error("%s", outage)
        status, text = 503, "The store cannot be reached just now. The log says why."
    except web.HTTPException:
        raise
    except Exception:
        log.exception("%s %s failed", request.method, request.rel_url.raw_path)
        status, text = 500, "The console has a fault. Its log says more. The bots are not affected."
    return render(request, "error", status, text=text)
