"""Finds a site's pages in its sitemaps."""

import asyncio
import zlib

from lxml import etree
from yarl import URL

from agents.librarian.remote.records import MOST_PAGES
from agents.librarian.remote.scope import SITEMAP_ENDINGS, Scope
from agents.librarian.remote.visitor import Visitor
from agents.scout.fetching import LARGEST_PAGE, Download
from parley.errors import CallFailed

MOST_SITEMAPS = 20
GZIP = b"\x1f\x8b"


async def pages_in_sitemaps(visitor: Visitor, start: URL) -> list[str]:
    """A sitemap that is missing or broken is passed over, since links lead to pages too."""
    scope = Scope.around(start)
    usual = [str(scope.origin.with_path(f"{path}/sitemap.xml")) for path in (scope.path, "")]
    named = [*(await visitor.rules(start)).sitemaps]
    queue = [str(start)] if start.path.lower().endswith(SITEMAP_ENDINGS) else [*named, *usual]
    tried: set[str] = set()
    found: dict[str, None] = {}
    for link in queue:
        if len(tried) == MOST_SITEMAPS or len(found) >= MOST_PAGES:
            break
        try:
            if link in tried or not scope.is_at_origin(URL(link)):
                continue
            tried.add(link)
            got = await visitor.get(link)
        except (CallFailed, ValueError):
            continue
        if isinstance(got, Download):
            pages, sitemaps = await asyncio.to_thread(read_sitemap, got.data, scope)
            found |= dict.fromkeys(pages)
            queue += sitemaps
        else:
            queue.append(got)
    return [*found]


def read_sitemap(data: bytes, scope: Scope) -> tuple[list[str], list[str]]:
    """The pages that it lists within the scope, and the further sitemaps."""
    try:
        if data.startswith(GZIP):
            data = zlib.decompressobj(wbits=31).decompress(data, LARGEST_PAGE)
        root = etree.fromstring(
            data.lstrip(), etree.XMLParser(recover=True, resolve_entities=False)
        )
    except (zlib.error, etree.XMLSyntaxError):
        root = None
    if root is None:
        return [], []
    pages = (scope.page_at(each.text or "") for each in root.iterfind("{*}url/{*}loc"))
    sitemaps = [(each.text or "").strip() for each in root.iterfind("{*}sitemap/{*}loc")]
    return [*filter(None, pages)], sitemaps
