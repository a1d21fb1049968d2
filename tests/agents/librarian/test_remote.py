"""Sites on loopback and repositories on disk, as the library keeps up with them."""

import asyncio
import gzip
import random
import subprocess
import time
import zlib
from itertools import pairwise
from types import SimpleNamespace

import pytest
from aiohttp import web
from pydantic import ValidationError
from sqlalchemy import select, update
from yarl import URL

from agents.librarian.library import Library
from agents.librarian.remote import records, sites, visitor
from agents.librarian.remote.repository import Repository
from agents.librarian.remote.schedule import RemoteSources
from agents.librarian.remote.scope import Scope
from agents.librarian.remote.sitemaps import read_sitemap
from agents.librarian.tables import TABLES, pages, passages, remotes, sources
from agents.scout.guard import Guard
from parley.documents.document import SitePage
from parley.documents.reader import Reader
from parley.documents.site_page import read_site_page
from parley.errors import CallFailed
from parley.store.directory import DAY
from tests.support.scripted_model import quote_first_passage
from tests.support.unit_chat import UnitVenue
from tests.support.waiting import until
from tests.support.website import Website

SERVER = 10


class Docs(Website):
    """Its pages have ETags, and it notes which it sent whole."""

    def __init__(self):
        super().__init__()
        self.sent = []

    def page(self, path, text, *links):
        menu = "".join(f'<a href="{link}">next</a>' for link in links)
        html = f'<nav>{menu}</nav><main><h1>Guide</h1><h2 id="part">Part</h2><p>{text}</p></main>'
        tag = f'"{zlib.crc32(html.encode())}"'

        async def handler(request):
            if request.headers.get("If-None-Match") == tag:
                return web.Response(status=304)
            self.sent.append(path)
            return web.Response(text=html, content_type="text/html", headers={"ETag": tag})

        self.pages[path] = handler

    def asked(self):
        return [request.path for request in self.requests]


class Shelf:
    def __init__(self, settings, store, site):
        self.database, self.library = store.database, Library(store.backend, "librarian")
        self.venue = UnitVenue(settings, store)
        self.venue.servers = SimpleNamespace(joined=lambda: [SERVER])
        self.guard = Guard([site.host], public_web=False)
        self.start()

    def start(self, *repositories):
        self.remote = RemoteSources(self.library, self.database, Reader(), self.guard, repositories)

    async def add(self, address):
        name = await self.remote.sites.add(SERVER, address)
        await self.check()
        return name

    async def check(self):
        await self.database.execute(update(remotes).values(due_at=0))
        await self.remote.sync(self.venue)
        await asyncio.gather(*self.remote._checks.values())

    async def texts(self):
        rows = await self.database.rows(select(passages.c.text))
        return sorted(row.text.splitlines()[-1] for row in rows)

    async def state(self):
        [source] = await self.database.read(self.library.sources)
        progress = await self.database.read(lambda c: records.progress(c, [source.id]))
        return f"{progress[source.id]} {source.problem}"

    async def mark_embedded(self):
        await self.database.execute(update(passages).values(embedded_by="model", vector=b"v"))

    async def unembedded(self):
        rows = await self.database.rows(select(passages.c.text).filter_by(vector=None))
        return [row.text.splitlines()[-1] for row in rows]


@pytest.fixture
async def site(monkeypatch):
    monkeypatch.setattr(visitor, "PAUSE", 0)
    async with Docs() as site:
        site.page("/docs/", "Home.", "a.html", "b.html#top", "c.html?from=home", "/shop.html")
        for name in "abc":
            site.page(f"/docs/{name}.html", f"About {name}.", "./")
        site.page("/shop.html", "Mugs.")
        yield site


@pytest.fixture
async def shelf(settings, store, site, monkeypatch):
    async def parse_here(self, html, link):  # a worker takes a second to start
        return read_site_page(html, link)

    monkeypatch.setattr("agents.librarian.remote.page_text.PageReader._parse", parse_here)
    await store.database.transact(TABLES.install)
    shelf = Shelf(settings, store, site)
    yield shelf
    await shelf.remote.close()


ALL = ["About a.", "About b.", "About c.", "Home."]


async def test_a_moderator_adds_a_site_and_answers_link_to_its_headings(stage, site, monkeypatch):
    monkeypatch.setattr("agents.librarian.CHECK_EVERY", 0.05)
    stage.configure(embedding_model="missing/model", public_web=False)
    stage.model.brain = quote_first_passage
    site.page("/docs/b.html", "Lockers cost 4 euros.")
    mod = stage.playground.add_person("mod", moderator=True)
    await stage.start("librarian", allow_hosts=[site.host])

    async def use(verb, **arguments):
        return (await mod.command(stage.channel, f"library {verb}", **arguments))[0].content

    assert f"under `{site.host}/docs`" in await use("site", address=f"<{site.url}/docs/a.html>")
    await until(lambda: stage.store.database.rows(select(remotes).where(remotes.c.checked_at > 0)))
    assert f"{site.host}/docs (site): 4 pages. Checked 2" in await use("list")
    answer = await stage.ask("@Librarian what do lockers cost?", "librarian")
    assert f'section "Part" of "Guide" <{site.url}/docs/b.html#part>' in answer.content
    assert "Removed" in await use("remove", name=f"{site.url}/docs/")
    for table in (pages, passages, remotes, sources):
        assert not await stage.store.database.rows(select(table))


async def test_only_what_changed_is_sent_and_embedded_again(shelf, site):
    await shelf.add(f"{site.url}/docs/")
    assert await shelf.texts() == ALL and "/shop.html" not in site.asked()
    await shelf.mark_embedded()
    site.sent.clear()
    site.page("/docs/b.html", "New b.", "d.html")
    site.page("/docs/d.html", "About d.")
    site.page("/docs/c.html", "About c.", "a.html")  # only its menu is new
    del site.pages["/docs/a.html"]
    await shelf.check()
    assert site.sent == ["/docs/b.html", "/docs/c.html", "/docs/d.html"]
    assert await shelf.unembedded() == ["New b.", "About d."]
    await shelf.check()  # a page goes once it is missing twice
    assert await shelf.texts() == ["About c.", "About d.", "Home.", "New b."]
    site.page("/docs/a.html", "About a.", "./")
    await shelf.check()
    assert "About a." in await shelf.texts()


@pytest.mark.parametrize("status", [302, 403, 404, 429, 503])
async def test_an_outage_deletes_nothing(shelf, site, status):
    await shelf.add(f"{site.url}/docs/")
    await shelf.mark_embedded()
    working = dict(site.pages)
    for path in working:
        site.add(path, status=status, headers={"Location": "/status"})
    await shelf.check()
    assert await shelf.texts() == ALL
    assert ("are gone" if status in (302, 404) else str(status)) in await shelf.state()
    site.pages = working
    for _ in range(2):  # the first may end the round that was cut short
        await shelf.check()
    assert await shelf.texts() == ALL and not await shelf.unembedded()
    assert (await shelf.state()).endswith("UTC. ")


@pytest.mark.parametrize("paths", [["", "a.html", "b.html", "c.html"], ["", "c.html"]])
@pytest.mark.parametrize("notice", ["Back soon.", "Back soon. Request {id:x}7"])
async def test_a_maintenance_page_with_status_200_replaces_nothing(shelf, site, paths, notice):
    await shelf.add(f"{site.url}/docs/")
    await shelf.mark_embedded()
    working = dict(site.pages)
    for id, path in enumerate(paths, 9):
        site.page(f"/docs/{path}", notice.format(id=id))
    if len(paths) == 2:  # the others are down in another way
        for path in ("a.html", "b.html"):
            site.add(f"/docs/{path}", status=503)
    await shelf.check()
    assert await shelf.texts() == ALL
    site.pages = working
    for _ in range(2):
        await shelf.check()
    assert await shelf.texts() == ALL and not await shelf.unembedded()


async def test_pages_that_all_change_at_once_are_all_read(shelf, site):
    await shelf.add(f"{site.url}/docs/")
    for name in "abc":
        site.page(f"/docs/{name}.html", f"New {name}.")
    site.page("/docs/", "New home.")
    await shelf.check()
    assert await shelf.texts() == ["New a.", "New b.", "New c.", "New home."]


async def test_an_outage_during_part_of_a_check_deletes_nothing(shelf, site):
    await shelf.add(f"{site.url}/docs/")
    await shelf.mark_embedded()
    working = dict(site.pages)
    site.redirect("/docs/c.html", "/status")
    await shelf.check()
    assert await shelf.texts() == ALL
    site.pages = working
    await shelf.check()
    assert await shelf.texts() == ALL and not await shelf.unembedded()


async def test_a_site_that_stays_gone_is_dropped_after_a_week(shelf, site):
    await shelf.add(f"{site.url}/docs/")
    site.pages.clear()
    await shelf.check()
    await shelf.database.execute(update(pages).values(missing_since=time.time() - 8 * DAY))
    await shelf.check()
    assert not await shelf.texts() and "no text" in await shelf.state()


async def test_a_round_that_was_cut_short_goes_on_after_a_restart(shelf, site):
    site.add("/docs/b.html", status=429)
    await shelf.add(f"{site.url}/docs/")
    assert "/docs/c.html" not in site.asked()
    site.requests.clear()
    shelf.start()
    await shelf.check()
    assert [path for path in site.asked() if path.endswith((".html", "/"))] == ["/docs/c.html"]


async def test_robots_txt_is_obeyed_through_redirects_and_sets_the_rate(shelf, site, monkeypatch):
    turns = []
    wait = visitor.Pace.wait_for_turn

    async def noting(pace, url, pause):
        await wait(pace, url, pause)
        turns.append((url.path, pace._asked_at[url.host]))

    monkeypatch.setattr(visitor.Pace, "wait_for_turn", noting)
    rules = "\ufeffUser-agent: *\nDisallow: /\n\nUser-agent: parley\nDisallow: /*/b.*$\n"
    site.add("/robots.txt", text=f"{rules}Crawl-delay: 0.05")
    site.redirect("/docs/c.html", "/docs/b.html")
    await shelf.add(f"{site.url}/docs/")
    assert await shelf.texts() == ["About a.", "Home."] and "/docs/b.html" not in site.asked()
    assert len(turns) == len(site.requests)
    assert all(at - before > 0.049 for (_, before), (p, at) in pairwise(turns) if "robots" not in p)
    with pytest.raises(CallFailed, match=r"robots\.txt does not allow"):
        await shelf.add(f"{site.url}/docs/b.html")
    site.add("/robots.txt", status=503)
    site.requests.clear()
    await shelf.check()
    assert site.asked() == ["/robots.txt"] and "deleted nothing" in await shelf.state()


async def test_sitemaps_give_the_pages_to_which_nothing_links(shelf, site):
    def listing(outer, inner, *links):
        items = "".join(f"<{inner}><loc> {site.url}{link} </loc></{inner}>" for link in links)
        return f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{outer}>'

    site.add("/robots.txt", text=f"Sitemap: {site.url}/all.xml")
    site.add("/all.xml", text=listing("sitemapindex", "sitemap", "/all.xml", "/some.xml.gz"))
    some = listing("urlset", "url", "/docs/lone.html", "/docs/index.html", "/shop.html")
    site.add("/some.xml.gz", body=gzip.compress(some.encode()))
    site.page("/docs/lone.html", "Lone.")
    site.pages["/docs/index.html"] = site.pages["/docs/"]
    await shelf.add(f"{site.url}/docs/")
    assert await shelf.texts() == [*ALL, "Lone."]


async def test_a_redirect_moves_the_site_only_when_it_is_added(shelf, site):
    site.redirect("/manual", "/docs/")
    assert await shelf.add(f"{site.url}/manual") == f"{site.host}/docs"
    assert await shelf.texts() == ALL


async def test_the_guard_and_the_limits_hold(shelf, site, monkeypatch):
    async with Website() as other:
        site.redirect("/away", other.url)
        for address, why in [(other.url, "only certain"), (f"{site.url}/away", "only certain")]:
            with pytest.raises(CallFailed, match=why):
                await shelf.add(address)
        with pytest.raises(CallFailed, match="not at a public address"):
            await visitor.Visitor(Guard(), visitor.Pace()).follow(other.url)
        assert not other.requests
    for address, why in [("", "http and https"), ("http://[", "valid"), (f"{site.url}/x", "404")]:
        with pytest.raises(CallFailed, match=why):
            await shelf.add(address)
    monkeypatch.setattr(records, "MOST_PAGES", 3)
    monkeypatch.setattr(records, "MOST_PASSAGES", 2)
    monkeypatch.setattr(sites, "MOST_SITES", 1)
    await shelf.add(f"{site.url}/docs/")
    assert len(await shelf.texts()) == 2 and "/docs/c.html" not in site.asked()
    assert "up to 2 passages" in await shelf.state()
    with pytest.raises(CallFailed, match="Remove one first"):
        await shelf.add(f"{site.url}/shop.html")


async def test_the_site_of_a_server_that_the_bot_has_left_is_not_fetched(shelf, site):
    await shelf.remote.sites.add(SERVER + 1, f"{site.url}/docs/")
    site.requests.clear()
    await shelf.check()
    assert not site.requests


@pytest.mark.parametrize(
    "html",
    [
        '<h2 id="x">Fees</h2><p>Four.</p>',
        '<section id="x"><span id="y"></span><h2>Fees<a href="#x">¶</a></h2><p>Four.</p></section>',
        '<p>Hi.</p><h2><a name="x"></a>Fees</h2><p>Four.</p><ul><li><a href="a">A</a></li></ul>',
        '<header>Shop</header><p>Hi.</p><a id="x"></a><h3>Fees</h3><p>Four.</p><footer>c</footer>',
        '<p>Ad</p><main><article><header><h1 id="x">Fees</h1></header>Four.</article>Ad</main>',
        '<dl><dt id="x">Fees</dt><dd>Four.</dd></dl>',
    ],
)
def test_a_section_has_the_anchor_of_its_heading(html):
    last = read_site_page(html.encode(), "http://docs.test/").sections[-1]
    assert (last.place, last.anchor, last.text[-5:]) == ('section "Fees"', "x", "Four.")


def test_a_page_may_ask_not_to_be_indexed_or_followed():
    def read(orders):
        links = '<base href="/v2/"><a href="a#b">A</a> <a rel="nofollow" href="b">B</a>'
        return read_site_page(
            f'<meta name="ROBOTS" content="{orders}">{links}'.encode(), "http://d/"
        )

    assert read("NoIndex") == SitePage(links=["http://d/v2/a"])
    assert read("index, nofollow").sections and not read("index, nofollow").links


def test_no_link_leads_out_of_the_scope():
    scope, chance = Scope.around(URL("https://docs.test/v1/index.html")), random.Random(1)
    starts = ["https://docs.test/v1", "https://docs.test", "http://docs.test/v1", "https://"]
    parts = ["/", "/", "..", "%2e%2e", "%2f", "v1", "v10", "@", ":", "?q", "#", "[", "é", " ", "\0"]
    kept = 0
    for _ in range(3000):
        link = chance.choice(starts) + "".join(chance.choices(parts, k=chance.randrange(6)))
        if address := scope.page_at(link):
            kept += 1
            assert f"{address}/".startswith("https://docs.test/v1/") or "%2F" in address
            assert address.isascii() and scope.page_at(address) == address
        assert read_sitemap(link.encode(), scope) == ([], [])
    assert kept > 100


@pytest.fixture
def commit(tmp_path):
    """Takes files by their paths, with None to delete one."""

    def git(*arguments):
        who = "-c", "user.name=ada", "-c", "user.email=ada@example.org"
        subprocess.run(["git", "-C", root, *who, *arguments], check=True, capture_output=True)

    def commit(files):
        for name, text in files.items():
            (path := root / name).parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(text)
        git("add", "-A")
        git("commit", "-m", "Edit")

    (root := tmp_path / "manual").mkdir()
    git("init")
    commit.root, commit.git = root, git
    return commit


@pytest.mark.parametrize("may_filter", ["true", "false"])
async def test_a_repositorys_folder_follows_its_commits(shelf, commit, may_filter):
    commit.git("config", "uploadpack.allowFilter", may_filter)
    files = {"docs/a b.md": "# Fees\nFour.\n## Fees\nFive.", "docs/sub/b.txt": "B.", "c.md": "C."}
    commit(files | {"docs/.hidden.md": "No.", "docs/logo.png": "No.", "docs/bad.txt": "\0"})
    shelf.start(Repository(url=commit.root.as_uri(), folder="./docs/", link="https://git.test/m/"))
    await shelf.check()
    assert await shelf.texts() == ["B.", "Five.", "Four."]
    assert "`bad.txt`: it is not UTF-8" in await shelf.state()
    [row] = await shelf.database.rows(select(passages).where(passages.c.text.endswith("Five.")))
    assert row.link == "https://git.test/m/a%20b.md#fees-1"
    await shelf.mark_embedded()
    commit({"docs/a b.md": "# Fees\nFour.\n## Fees\nSix.", "docs/sub/b.txt": None})
    await shelf.check()
    assert await shelf.texts() == ["Four.", "Six."] and await shelf.unembedded() == ["Six."]
    commit.root.rename(commit.root.with_name("away"))
    await shelf.check()
    assert await shelf.texts() == ["Four.", "Six."]
    assert "deleted nothing" in (state := await shelf.state()) and str(commit.root) not in state
    shelf.start()
    await shelf.check()
    assert not await shelf.texts()


@pytest.mark.parametrize("url", ["https://github.com/ada/m.git", "git@github.com:ada/m.git"])
def test_files_on_a_known_host_get_links(url):
    repository = Repository(url=url, folder="docs")
    assert repository.name == "github.com/ada/m/docs"
    assert repository.link_to("a b.md") == "https://github.com/ada/m/blob/HEAD/docs/a%20b.md"


def test_a_key_is_refused_in_a_repositorys_address():
    with pytest.raises(ValidationError, match="leave out"):
        Repository(url="https://key@git.test/m.git")
