"""Indexes a built documentation site that is served on loopback, and then changes one page.

python -m benchmarks.library_site HTML_FOLDER PATH "A QUESTION" ...

With Debian's python3-doc, HTML_FOLDER is /usr/share/doc/python3/html, and PATH may be tutorial.
It uses the real embedder and the real rate, and no model: it shows each question's best passage.
"""

import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from aiohttp import web
from lxml import html
from sqlalchemy import select, update
from yarl import URL

from agents.librarian.library import Library
from agents.librarian.remote import records
from agents.librarian.remote.schedule import RemoteSources
from agents.librarian.searcher import Searcher
from agents.librarian.tables import TABLES, passages, remotes
from agents.scout.guard import Guard
from parley.documents.reader import Reader
from parley.memory.embedder import Embedder
from parley.passages.citations import Excerpt
from parley.settings import Settings
from parley.store import Store
from parley.store.database import connect, url_of
from tests.support.unit_chat import UnitVenue

SERVER = 1


class CountingEmbedder(Embedder):
    count = 0

    def embed(self, texts):
        self.count += len(texts)
        return super().embed(texts)


@asynccontextmanager
async def serving(root, statuses):
    async def count(request, response):
        statuses[response.status] += 1

    app = web.Application()
    app.router.add_static("/", root)
    app.on_response_prepare.append(count)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


def works(link, root):
    page = html.parse(root / URL(link).path.lstrip("/"))
    return bool(page.xpath("//*[@id = $id or @name = $id]", id=URL(link).fragment))


async def measure(settings, store, root, path, questions):
    database, library, statuses = store.database, Library(store.backend, "librarian"), Counter()
    await database.transact(TABLES.install)
    embedder = CountingEmbedder(settings.embedding_model)
    searcher = Searcher(connect(url_of(settings)), library, embedder)
    venue = UnitVenue(settings, store)
    venue.servers = SimpleNamespace(joined=lambda: [SERVER])

    async def check(name):
        began, embedder.count = time.monotonic(), 0
        statuses.clear()
        await database.execute(update(remotes).values(due_at=0))
        while await database.read(lambda c: records.listed(c, library, only_due=True)):
            await remote.sync(venue)
            await asyncio.sleep(0.5)
        seconds = time.monotonic() - began
        new = await database.rows(select(passages.c.link).filter_by(vector=None))
        while searcher.work():
            pass
        pages = {row.link.partition("#")[0] for row in new}
        print(f"{name}: {seconds:.0f} s, statuses {dict(statuses)}.", end=" ")
        print(f"Embedded {embedder.count} passages of {len(pages)} pages.")

    async with serving(root, statuses) as host:
        remote = RemoteSources(library, database, Reader(), Guard([host], public_web=False), [])
        await remote.sites.add(SERVER, f"http://{host}/{path}/index.html")
        await check("First check")
        links = {link for (link,) in await database.rows(select(passages.c.link))}
        print(f"Links that lead to a heading: {sum(works(e, root) for e in links)} of {len(links)}")
        for question in questions:
            print(question, "->", Excerpt(**searcher.search(question, [SERVER], [], 1)[0]).source)
        page = root / path / "index.html"
        page.write_bytes(page.read_bytes().replace(b"</h1>", b"</h1><p>Now with news.</p>", 1))
        await check("After one page changed")
        await remote.close()


async def main(folder, path, *questions):
    with tempfile.TemporaryDirectory() as scratch:
        root, settings = Path(scratch, "site"), Settings(data_dir=Path(scratch, "data"))
        shutil.copytree(Path(folder, path), root / path, ignore_dangling_symlinks=True)
        async with Store(settings) as store:
            await measure(settings, store, root, path, questions)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
