"""Keeps other sites and machines out of a web server that has no login."""

import ipaddress
from collections.abc import Collection

from aiohttp import web


def check_caller(request: web.Request, host_names: Collection[str]) -> str:
    """Refuses a request with a foreign Host or Origin, and returns the host name that was used.

    Checking Host stops DNS rebinding. Checking Origin stops other sites that are open in the
    browser.
    """
    name = request.host.rpartition(":")[0] if request.host[-1:].isdigit() else ""
    name = (name or request.host).lower()
    if name.strip("[]") not in host_names and not _is_own_address(name.strip("[]"), request):
        raise web.HTTPForbidden(text="This server does not answer to that host name.")
    if request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}":
        raise web.HTTPForbidden(text="This server takes no requests from other sites.")
    return name


def _is_own_address(name: str, request: web.Request) -> bool:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return False
    return address.is_loopback or name == request.get_extra_info("sockname", ("",))[0]
