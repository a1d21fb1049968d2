"""The rule is tested on its own. Every connection that is tried is to a server on loopback."""

import asyncio
import gzip
import socket
from ipaddress import IPv4Address

import pytest
from aiohttp import web
from aiohttp.abc import AbstractResolver
from hypothesis import given
from hypothesis import strategies as st

from agents.scout import fetching
from agents.scout.fetching import Fetcher
from agents.scout.guard import Guard, is_public
from parley.errors import CallFailed
from tests.support.website import Website

PRIVATE = """0.0.0.0 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
    192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff0e::1
    ::127.0.0.1 2002:7f00:1:: 2001::1 2001:db8::1 64:ff9b:1::1""".split()  # noqa: SIM905


class FakeResolver(AbstractResolver):
    """Every name is on loopback, except one that does not exist."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        if host == "nowhere.test":
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        found = {"hostname": host, "host": "127.0.0.1", "port": port}
        return [found | {"family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self):
        pass


async def fetch(link, *allowed, **options):
    try:
        return (await Fetcher(Guard(allowed), FakeResolver(), **options).fetch(link)).data.decode()
    except CallFailed as why:
        return str(why)


def test_only_addresses_of_the_internet_are_public():
    assert [address for address in PRIVATE if is_public(address)] == []
    assert is_public("93.184.215.14") and is_public("2606:2800:21f::1")


@given(st.integers(0, 2**32 - 1).map(IPv4Address))
def test_an_ipv4_address_is_judged_the_same_inside_an_ipv6_one(address):
    assert (
        is_public(f"::ffff:{address}")
        == is_public(f"64:ff9b::{address}")
        == is_public(str(address))
    )


@pytest.mark.parametrize(
    "link", ["file:///notes.txt", "ftp://a.test/", "http://", "http://a:b@a.test/", "http://[", "x"]
)
def test_only_plain_web_links_pass(link):
    with pytest.raises(CallFailed):
        Guard().check(link)


def test_with_the_public_web_off_only_allowed_hosts_pass():
    guard = Guard(["Wiki.test", "[::1]:81"], public_web=False)
    assert guard.check("https://WIKI.test./a") and guard.check("http://[::1]:81/")
    for link in ("http://wiki.test.evil.test/", "http://[::1]:82/"):
        with pytest.raises(CallFailed, match="only certain sites"):
            guard.check(link)


@pytest.mark.parametrize("host", ["127.0.0.1", "inside.test", "2130706433", "0x7f.1", "127.1"])
async def test_a_private_address_gets_no_request_however_it_is_written(site, host):
    site.pages["/"] = "secret"
    why = await fetch(f"http://{host}:{site.port}/")
    assert "not at a public address" in why or "not a valid link" in why
    assert not site.requests


async def test_an_allowed_host_is_read_but_cannot_redirect_to_another(site):
    async with Website() as inner:
        inner.pages["/"], site.pages["/here"] = "secret", "fine"
        site.redirect("/near", "here")
        site.redirect("/far", f"http://inside.test:{inner.port}/")
        site.redirect("/port", f"http://wiki.test:{inner.port}/")
        site.redirect("/file", "file:///notes.txt")
        site.redirect("/loop", "/loop")
        host = f"wiki.test:{site.port}"
        assert await fetch(f"http://{host}/near", host) == "fine"
        assert "not at a public address" in await fetch(f"http://{host}/far", host)
        assert "not at a public address" in await fetch(f"http://{host}/port", host)
        assert "only ordinary http" in await fetch(f"http://{host}/file", host)
        assert "redirects more than 5" in await fetch(f"http://{host}/loop", host)
        assert not inner.requests


async def test_a_page_that_is_endless_or_unpacks_hugely_is_cut_off(site, monkeypatch):
    async def endless(request):
        await (response := web.StreamResponse()).prepare(request)
        while True:
            await response.write(b"x" * 2**16)

    monkeypatch.setattr(fetching, "LARGEST_PAGE", 10**6)
    site.pages["/endless"] = endless
    site.add("/packed", body=gzip.compress(bytes(10**7)), headers={"Content-Encoding": "gzip"})
    for path in ("/endless", "/packed"):
        assert await fetch(site.url + path, site.host) == "it is over 1 MB"


async def test_each_failure_has_its_own_cause(site):
    site.pages["/slow"] = lambda request: asyncio.Event().wait()
    assert "over 0.2 seconds" in await fetch(f"{site.url}/slow", site.host, seconds=0.2)
    assert "status 404" in await fetch(f"{site.url}/gone", site.host)
    assert "no network" in await fetch("http://nowhere.test/")
    assert "encryption" in await fetch(f"https://{site.host}/", site.host)
