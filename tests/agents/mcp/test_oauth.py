import asyncio
import json
import logging
from pathlib import Path

import aiohttp
import pytest
from mcp.shared.auth import OAuthClientInformationFull

from agents.mcp import logins, sign_in
from agents.mcp import server as connection
from agents.mcp.logins import SavedLogin
from agents.mcp.options import McpOptions, address_of
from agents.mcp.tables import TABLES
from parley.errors import Outage, SetupError
from parley.logs import redacted
from parley.roster import Entry
from tests.support.asgi import serving
from tests.support.command import parley
from tests.support.oauth_server import Accounts
from tests.support.postgres import free_port
from tests.support.scripted_model import finish, use
from tests.support.waiting import until

SIGNED_IN = "You are [key]"


def address_at(url, **options):
    entry = Entry(name="aide", kind="mcp", url=url, **options)
    return address_of(entry, entry.read_options(McpOptions))


@pytest.fixture
def accounts():
    return Accounts()


@pytest.fixture
async def url(accounts):
    async with serving(accounts.app) as origin:
        yield f"{origin}/mcp"


@pytest.fixture
def log_in(store, monkeypatch):
    """With a browser on the same machine."""
    show = sign_in.Browser.show

    async def open_in_a_browser(browser, link):
        await show(browser, link)
        async with aiohttp.ClientSession() as http:
            assert (await http.get(f"{browser.callback}?code=x&state=stale")).status == 400
            assert "You can close this page" in await (await http.get(link)).text()

    async def log_in(url, port=0, **options):
        address = address_at(url, **options)
        return await sign_in.sign_in(address, SavedLogin(store, "aide", address), port)

    monkeypatch.setattr(sign_in.Browser, "show", open_in_a_browser)
    monkeypatch.setattr(sign_in, "stdin_lines", tuple)
    store.add_tables(TABLES)
    return log_in


async def test_the_owner_signs_in_with_no_browser_while_the_bot_runs(desk, url, accounts):
    ask = desk.hire("mcp", url=url)
    assert (await ask("whoami")).text.startswith("I am not signed in to my MCP server.")
    assert not accounts.clients
    roster = {"agents": [{"name": "aide", "kind": "mcp", "url": url}]}
    await asyncio.to_thread(Path("agents.yaml").write_text, json.dumps(roster))
    async with parley("login", "aide", "--port", "0") as login, aiohttp.ClientSession() as http:
        await login.stdout.readuntil(b"agree:\n\n")
        link = (await login.stdout.readline()).decode().strip()
        address = (await http.get(link, allow_redirects=False)).headers["Location"]
        out, err = await login.communicate(f'{link}\n "{address}" \r\n'.encode())
    assert (login.returncode, err.count(b"That is not the page")) == (0, 1), err
    assert b"aide is signed in" in out
    assert not any(token.encode() in out + err for token in accounts.issued)
    assert (await ask("whoami")).text == SIGNED_IN


async def test_a_token_is_renewed_once_through_restarts_and_reaches_no_log_or_model(
    desk, model, url, accounts, log_in, caplog
):
    caplog.set_level(logging.DEBUG, "mcp")
    await log_in(url)
    ask = desk.hire("mcp", url=url)
    assert (await ask("whoami")).text == SIGNED_IN
    accounts.expire()
    replies = await asyncio.gather(*(ask("whoami") for _ in range(3)))
    assert ({reply.text for reply in replies}, accounts.refreshes) == ({SIGNED_IN}, 1)

    for each in (desk.hire("mcp", url=url), ask):  # a new process, and then the old one again
        accounts.expire()
        model.replies = [use("whoami"), finish("You.")]
        assert SIGNED_IN in (await each("who am I?")).receipts[0]
    assert accounts.refreshes == 3
    seen = f"{model.requests} {redacted(caplog.text)}"  # as the log's formatter does
    assert not any(token in seen for token in accounts.issued)


async def test_replicas_share_one_renewal(desk, url, accounts, log_in, monkeypatch):
    await log_in(url)
    first, second = (desk.hire("mcp", url=url) for _ in range(2))
    turns, turn_to_renew = [], SavedLogin.turn_to_renew
    monkeypatch.setattr(
        SavedLogin, "turn_to_renew", lambda *a: turns.append(a) or turn_to_renew(*a)
    )
    accounts.expire()
    accounts.may_refresh.clear()
    asking = asyncio.gather(first("whoami"), second("whoami"))
    await until(lambda: len(turns) == 2 and accounts.refreshing.is_set())
    accounts.may_refresh.set()
    assert ([reply.text for reply in await asking], accounts.refreshes) == ([SIGNED_IN] * 2, 1)


async def test_the_turn_of_a_replica_that_died_lapses(desk, url, accounts, log_in, monkeypatch):
    await log_in(url)
    accounts.expire()
    dead = SavedLogin(desk.store, "aide", address_at(url))
    monkeypatch.setattr(logins, "LONGEST_RENEWAL", 0.3)
    async with dead.turn_to_renew(await dead.read()) as is_theirs:
        assert is_theirs and (await desk.hire("mcp", url=url)("whoami")).text == SIGNED_IN


async def test_a_renewal_does_not_undo_a_logout(desk, url, accounts, log_in):
    await log_in(url)
    accounts.expire()
    accounts.may_refresh.clear()
    asking = asyncio.create_task(desk.hire("mcp", url=url)("whoami"))
    await accounts.refreshing.wait()
    await (saved := SavedLogin(desk.store, "aide", address_at(url))).delete()
    accounts.may_refresh.set()
    assert ("not signed in" in (await asking).text, await saved.read()) == (True, None)


async def test_a_failed_renewal_says_why_and_loses_nothing(
    desk, url, accounts, log_in, monkeypatch
):
    await log_in(url)
    ask = desk.hire("mcp", url=url)
    accounts.expire()
    accounts.token_fault = 503
    assert "sign-in service is not answering" in (await ask("whoami")).text
    accounts.token_fault = "hang"
    with monkeypatch.context() as hasty:
        hasty.setattr(connection, "START_TIMEOUT", 1)
        assert "could not be reached" in (await ask("whoami")).text
    accounts.token_fault = None
    assert (await ask("whoami")).text == SIGNED_IN
    for token in accounts.access.values():
        token.scopes = []
    assert (await ask("whoami")).text.startswith("My sign-in does not allow that.")


async def test_when_a_sign_in_expires_the_owner_is_told_once(stage, url, accounts, log_in, caplog):
    await log_in(url)
    await stage.start("aide", kind="mcp", url=url)
    assert (await stage.ask("@Aide whoami", "aide")).content.startswith(SIGNED_IN)
    accounts.expire()
    accounts.refresh.clear()
    for _ in range(2):
        answer = await stage.ask("@Aide whoami", "aide")
        assert answer.content.startswith("My sign-in to my MCP server has expired. My owner")
    assert caplog.text.count("Run: parley login aide") == 1
    assert "Traceback" not in caplog.text
    await log_in(url)
    assert (await stage.ask("@Aide whoami", "aide")).content.startswith(SIGNED_IN)


async def test_a_refused_or_late_sign_in_leaves_the_earlier_one(
    desk, url, accounts, log_in, monkeypatch
):
    await log_in(url)
    accounts.agrees = False
    with pytest.raises(SetupError, match="refused: 'The user said no'"):
        await log_in(url)
    with pytest.raises(Outage, match="The sign-in failed"):
        await log_in(f"http://127.0.0.1:{free_port()}/mcp")
    monkeypatch.setattr(sign_in, "PATIENCE", 0.5)
    monkeypatch.setattr(sign_in.Browser, "show", lambda *_: asyncio.sleep(0))
    with pytest.raises(Outage, match="not finished within"):
        await log_in(url)
    assert (await desk.hire("mcp", url=url)("whoami")).text == SIGNED_IN
    assert "not signed in" in (await desk.hire("mcp", url=f"{url}?other")("whoami")).text


async def test_a_server_that_registers_no_clients_takes_the_owners(
    desk, accounts, log_in, monkeypatch
):
    monkeypatch.setenv("SECRET", "a-secret-of-the-client")
    accounts.registers, port = False, free_port()
    accounts.clients["ours"] = OAuthClientInformationFull(
        client_id="ours",
        client_secret="a-secret-of-the-client",
        token_endpoint_auth_method="client_secret_post",
        redirect_uris=[f"http://127.0.0.1:{port}/callback"],
        scope="read write",
    )
    options = {"client_id": "ours", "client_secret": "${SECRET}", "scopes": ["read", "write"]}
    async with serving(accounts.app) as origin:
        with pytest.raises(SetupError, match='add "client_id"'):
            await log_in(url := f"{origin}/mcp")
        await log_in(url, port, **options)
        accounts.expire()
        assert (await desk.hire("mcp", url=url, **options)("whoami")).text == SIGNED_IN
    assert [token.scopes for token in accounts.refresh.values()] == [["read", "write"]]
