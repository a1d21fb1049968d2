"""The log of what was changed in the console, and its page."""

import logging
import time

from aiohttp import web
from aiohttp.typedefs import Handler
from sqlalchemy import Connection, delete, insert, select
from yarl import URL

from parley.store.directory import DAY
from parley_cli.console.pages import NEWS, STORE, page_number, render
from parley_cli.console.tables import changes

log = logging.getLogger(__name__)
routes = web.RouteTableDef()

KEPT = 365 * DAY
FRESH = 60  # seconds for which a change is news
PAGE = 200


async def record(request: web.Request, text: str) -> int:
    """`text` must not quote a member, since /forget does not reach it."""

    def add(connection: Connection) -> int:
        connection.execute(delete(changes).where(changes.c.made_at < time.time() - KEPT))
        new = insert(changes).values(made_at=time.time(), text=text).returning(changes.c.id)
        return int(connection.execute(new).scalar_one())

    log.info("%s", text)
    return await request.app[STORE].database.transact(add)


async def done(request: web.Request, text: str, then: str) -> web.HTTPSeeOther:
    """Logs a change. Raise the result, to send the owner to a page that tells them of it."""
    return web.HTTPSeeOther(URL(then).update_query(done=await record(request, text)))


@web.middleware
async def with_news(request: web.Request, handler: Handler) -> web.StreamResponse:
    rows = []
    if (id := request.query.get("done", "")).isdecimal() and len(id) < 10:
        fresh = select(changes.c.text).where(changes.c.made_at > time.time() - FRESH)
        rows = await request.app[STORE].database.rows(fresh.filter_by(id=int(id)))
    NEWS.set(rows[0].text if rows else "")
    return await handler(request)


@routes.get("/changes")
async def page(request: web.Request) -> web.Response:
    page, latest = page_number(request), select(changes).order_by(changes.c.id.desc())
    rows = await request.app[STORE].database.rows(latest.offset((page - 1) * PAGE).limit(PAGE + 1))
    return render(request, "changes", changes=rows[:PAGE], next_page=len(rows) > PAGE and page + 1)
