"""Nothing is shown to a visitor who has not signed in, and nothing is done for another site."""

from aiohttp import web
from aiohttp.typedefs import Handler

from parley_cli.console import changes
from parley_cli.console.keys import LIFETIMES, Keys
from parley_cli.console.pages import SETTINGS, form_of, render
from playground.origin_check import check_caller

routes = web.RouteTableDef()

KEYS = web.AppKey("keys", Keys)
PUBLIC = ("entrance", "asset")  # the names of the routes that need no session
LONGEST_SIGN_IN = 1000  # bytes
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    check_caller(request, {"localhost", request.app[SETTINGS].console_host.lower()})
    # A browser names the origin of every change, and check_caller has seen that it is this one.
    if request.method not in ("GET", "HEAD") and "Origin" not in request.headers:
        raise web.HTTPForbidden(text="This server takes changes only from its own pages.")
    if request.match_info.route.name in PUBLIC or await _is_signed_in(request):
        return await handler(request)
    return render(request, "sign_in", 401)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


@routes.get("/sign-in", name="entrance")
async def page(request: web.Request) -> web.Response:
    return render(request, "sign_in")


@routes.post("/sign-in", name="entrance")
async def sign_in(request: web.Request) -> web.Response:
    """It takes the whole link too. Whoever is signed in already may follow a used one."""
    keys, form = request.app[KEYS], await form_of(request.clone(client_max_size=LONGEST_SIGN_IN))
    onward = web.HTTPSeeOther("/")
    if await keys.spend_link(form.get("token", "").rpartition("#")[2]):
        session, seconds = await keys.new("session"), LIFETIMES["session"]
        onward.set_cookie(
            _cookie(request), session, max_age=seconds, httponly=True, samesite="Strict"
        )
        await changes.record(request, f"Signed in from {request.remote}.")
    elif not await _is_signed_in(request):
        return render(request, "sign_in", 401, problem="That link has been used, or has expired.")
    raise onward


@routes.post("/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    await request.app[KEYS].end_sessions()
    await changes.record(request, "Signed out, in every browser.")
    raise web.HTTPSeeOther("/sign-in")


async def _is_signed_in(request: web.Request) -> bool:
    token = request.cookies.get(_cookie(request), "")
    return bool(token) and await request.app[KEYS].is_session(token)


def _cookie(request: web.Request) -> str:
    """Cookies know no ports, and two teams on one machine must not sign each other out."""
    return f"parley_console_{request.url.port}"
