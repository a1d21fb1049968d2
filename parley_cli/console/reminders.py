"""Planner's reminders and jobs, which the owner can cancel."""

from aiohttp import web
from sqlalchemy import Connection

from agents.planner.diary import LOCK, Diary, Plan
from agents.planner.rules import explain
from agents.planner.tables import TABLES
from parley.store.activity import Scope
from parley_cli.console import changes
from parley_cli.console.pages import ID, STORE, number, page_number, render

routes = web.RouteTableDef()

PAGE = 50


@routes.get("/reminders")
async def page(request: web.Request) -> web.Response:
    store, page = request.app[STORE], page_number(request)

    def read(connection: Connection) -> list[tuple[str, Plan]]:
        return [
            (agent, plan)
            for agent in TABLES.agents(connection, store.backend)
            for plan in Diary(store.backend, agent).soonest(connection, page * PAGE + 1)
        ]

    plans = sorted(await store.database.read(read), key=lambda each: each[1].due_at)
    return render(
        request,
        "reminders",
        plans=plans[(page - 1) * PAGE : page * PAGE],
        next_page=len(plans) > page * PAGE and page + 1,
        names=await store.activity.names(Scope(store.backend)) if plans else {},
        explain=explain,
    )


@routes.post(f"/reminders/{{agent:[a-z0-9_-]+}}/{{id:{ID}}}/cancel")
async def cancel(request: web.Request) -> web.Response:
    store, id = request.app[STORE], number(request.match_info["id"])
    diary = Diary(store.backend, request.match_info["agent"])
    if not await store.database.transact(lambda connection: diary.remove(connection, id), LOCK):
        raise web.HTTPNotFound
    raise await changes.done(request, f"Cancelled reminder or job {id}.", "/reminders")
