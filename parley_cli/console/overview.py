"""The first page: the agents' health, today's spending, and what `doctor` found."""

from aiohttp import web

from agents.kinds import manifest_of
from parley.store import Store
from parley.store.activity import Scope
from parley.store.usage import DEPLOYMENT, Account
from parley_cli.console import changes
from parley_cli.console.checks import CHECKS
from parley_cli.console.health import read_roster, team_health
from parley_cli.console.pages import SETTINGS, STORE, render
from parley_cli.console.servers import server_names

routes = web.RouteTableDef()

BUSIEST = 2  # servers, and as many people


@routes.get("/")
async def page(request: web.Request) -> web.Response:
    store, (roster, mistakes) = request.app[STORE], await read_roster()
    accounts, servers = await store.usage.busiest(BUSIEST), await server_names(store)
    return render(
        request,
        "overview",
        mistakes=mistakes,
        team=await team_health(roster, request.app[SETTINGS], store),
        accounts=[(await _holder(store, each, servers), each) for each in accounts],
        checks=request.app[CHECKS],
        worlds=servers if any(manifest_of(entry.kind).uses_world for entry in roster) else {},
        chat="Discord" if store.backend == "discord" else "the playground",
    )


@routes.post("/doctor")
async def doctor(request: web.Request) -> web.Response:
    """Only when it is asked for, since it makes real model calls."""
    if not request.app[CHECKS].has_keys:
        raise web.HTTPNotFound
    request.app[CHECKS].start_doctor()
    await changes.record(request, "Started a check of the set-up.")
    raise web.HTTPSeeOther("/#set-up")


async def _holder(store: Store, account: Account, servers: dict[int, str]) -> str:
    if account.key == DEPLOYMENT:
        return "The whole team"
    kind, id = account.key.split()
    if kind == "server":
        return servers.get(int(id), f"Server {id}")
    names = await store.activity.names(Scope(store.backend, person_id=int(id) or -1))
    return names.get(int(id)) or "Someone who was forgotten"
