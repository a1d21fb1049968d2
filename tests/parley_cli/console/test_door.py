import asyncio
import re
import time
from pathlib import Path

import psutil
from sqlalchemy import select, update

from parley_cli.console.tables import changes, keys
from tests.support.command import parley, run_parley
from tests.support.console import visiting
from tests.support.waiting import until

PUBLIC = {"/sign-in", "/static/{name}"}


def routes(visitor):
    """Each one's method, its pattern, and an address that fits it."""
    found = [(route.method, route.resource.canonical) for route in visitor.app.router.routes()]
    assert len(found) > 40
    fill = lambda pattern: re.sub(r"\{\w+\}", "1", pattern.replace("{name}", "admin"))  # noqa: E731
    return [(method, pattern, visitor.origin + fill(pattern)) for method, pattern in found]


async def test_every_route_refuses_a_visitor_who_has_not_signed_in(visitor, store):
    link = await visitor.new_link()
    sign_in_page = await visitor.get("/sign-in")
    for cookie in ("", "guess", link.rpartition("#")[2]):  # a link is not a session
        headers = {"Origin": visitor.origin, "Cookie": f"parley_console_{visitor.port}={cookie}"}
        for method, pattern, url in [*routes(visitor), ("GET", "", f"{visitor.origin}/nothing")]:
            if pattern not in PUBLIC:
                response = await visitor.http.request(method, url, headers=headers)
                assert response.status == 401, (method, pattern)
                assert method == "HEAD" or await response.text() == sign_in_page
    assert await store.database.rows(select(changes)) == []


async def test_every_route_refuses_other_sites_and_foreign_host_names(owner, store):
    before = await store.database.rows(select(changes))
    foreign = [
        {"Origin": "https://elsewhere.example"},
        {"Origin": f"http://127.0.0.1:{owner.port + 1}"},  # which would be sent the cookie
        {"Origin": "null"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
    ]
    for method, pattern, url in routes(owner):
        for headers in [*foreign, *[{}] * (method == "POST")]:
            response = await owner.http.request(method, url, headers=headers)
            assert response.status == 403, (method, pattern, headers)
    assert await store.database.rows(select(changes)) == before
    assert {method for method, _, _ in routes(owner)} == {"GET", "HEAD", "POST"}


async def test_no_route_fails_on_an_empty_form_or_odd_parameters(owner):
    roster = "agents: [{name: admin, kind: controller}, {name: books, kind: librarian}]"
    await asyncio.to_thread(Path("agents.yaml").write_text, roster)
    odd = dict.fromkeys(["search", "agent", "person", "period", "by", "before", "done"], "\0%²")
    for method, pattern, url in routes(owner):
        if pattern not in ("/sign-out", "/doctor") and method != "HEAD":
            for query in ({}, {"server": 5} | odd, {"server": 5, "page": 10**18}):
                headers = {"Origin": owner.origin}
                response = await owner.http.request(method, url, params=query, headers=headers)
                assert response.status < 500, (method, pattern, query)
                assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


async def test_each_error_says_what_to_do_and_gives_nothing_away(owner, store, monkeypatch, caplog):
    for kind in ("application/x-www-form-urlencoded; charset=none", "multipart/form-data"):
        headers = {"Origin": owner.origin, "Content-Type": kind}
        garbled = await owner.http.post(f"{owner.origin}/sign-in", data=b"a=b", headers=headers)
        assert (garbled.status, "send it again" in await garbled.text()) == (400, True)
    foreign = await owner.http.get(owner.origin, headers={"Host": "elsewhere.example"})
    assert "CONSOLE_HOST" in await foreign.text()

    monkeypatch.setattr(store.usage, "busiest", lambda _: {}["the cause"])
    page = await owner.get("/", 500)
    assert ("Its log says more" in page, "the cause" in page) == (True, False)
    assert "the cause" in caplog.text


async def test_a_link_works_once_and_for_a_day(visitor, settings, store):
    link, old = await visitor.new_link(), await visitor.new_link()
    assert link.rpartition("#")[2] not in str(await store.database.rows(select(keys)))
    await visitor.post("/sign-in", 401, token="")
    assert "Spent today" in await visitor.post("/sign-in", token=f" {link}\n")
    assert "Spent today" in await visitor.post("/sign-in", token=link)  # she is in already
    assert "Signed in from 127.0.0.1" in await visitor.get("/changes")

    async with visiting(settings, store) as other:
        assert "has been used" in await other.post("/sign-in", 401, token=link)
        await store.database.execute(update(keys).values(expires_at=time.time() - 1))
        await other.post("/sign-in", 401, token=old)
    await visitor.get("/", 401)


async def test_signing_out_ends_every_session_and_link(owner, settings, store):
    unused = await owner.new_link()
    async with visiting(settings, store) as other:
        await other.sign_in()
        await owner.post("/sign-out")
        await other.get("/", 401)
    await owner.post("/sign-in", 401, token=unused)


async def test_the_command_makes_another_link(visitor):
    _, link, _ = await run_parley("console", "--link", CONSOLE_PORT=str(visitor.port))
    assert link.startswith(f"{visitor.origin}/sign-in#")
    await visitor.post("/sign-in", token=link)


async def test_parley_up_prints_the_link_and_its_bots_outlive_the_console(model, settings):
    env = {"OPENAI_BASE_URL": model.url, "CONSOLE_PORT": "0"}
    async with parley("up", "--only", "planner", "--port", "0", **env) as up:
        await up.stdout.readuntil(b"Console: http://127.0.0.1:")

        def child(word):
            children = psutil.Process(up.pid).children()
            return next((each for each in children if each.cmdline()[-1:] == [word]), None)

        planner = await until(lambda: child("planner"))
        child("Console").kill()
        await up.stdout.readuntil(b"starts again")
        assert child("planner") == planner
