"""The first page: the agents' health, today's spending, and what `doctor` found."""

from aiohttp import web

from parley.store import Store
from parley.store.activity import Scope
from parley.store.usage import DEPLOYMENT, Account
from parley_cli.console.checks import CHECKS
from parley_cli.console.health import read_roster, team_health
from parley_cli.console.pages import SETTINGS, STORE, render
from parley_cli.console.world import world_servers

routes = web.RouteTableDef()

BUSIEST = 2  # servers, and as many people


@routes.get("/")
async def page(request: web.Request) -> web.Response:
    store, (roster, mistakes) = request.app[STORE], await read_roster()
    accounts = await store.usage.busiest(BUSIEST)
    return render(
        request,
        "overview",
        mistakes=mistakes,
        team=await team_health(roster, request.app[SETTINGS], store),
        accounts=[(await _holder(store, account), account) for account in accounts],
        checks=request.app[CHECKS],
        worlds=await world_servers(store, roster),
        chat="Discord" if store.backend == "discord" else "the playground",
    )


@routes.post("/doctor")
async def doctor(request: web.Request) -> web.Response:
    """Only when it is asked for, since it makes real model calls."""
    request.app[CHECKS].start_doctor()
    raise web.HTTPSeeOther("/#set-up")


async def _holder(store: Store, account: Account) -> str:
    if account.key == DEPLOYMENT:
        return "The whole team"
    kind, id = account.key.split()
    if kind == "server":
        return "The playground" if store.backend == "playground" else f"Server {id}"
    names = await store.activity.names(Scope(store.backend, person_id=int(id) or -1))
    return names.get(int(id)) or "Someone who was forgotten"
