"""Turns a link into passages."""

import asyncio
from pathlib import PurePosixPath

import webencodings

from agents.scout.fetching import Download, Fetcher
from parley.agent import File
from parley.documents.document import Document, Unreadable
from parley.documents.reader import FORMATS, TABLE_ENDINGS, Reader
from parley.errors import CallFailed
from parley.passages.attachments import held
from parley.passages.citations import Excerpt
from parley.passages.search import passages_of

HTML = ("text/html", "application/xhtml+xml")


class Pages:
    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._reader = Reader()

    async def read(self, link: str) -> tuple[list[Excerpt], list[str]]:
        """In the page's order, and what was left out. Raises CallFailed."""
        download = await self._fetcher.fetch(link)
        try:
            document = await self._parse(download)
        except Unreadable as why:
            raise CallFailed(str(why)) from None
        if not document.sections:
            raise CallFailed("it has no text that I can read. It may need JavaScript, or a log-in")
        site, final_link = download.url.host or "", str(download.url)
        passages = await asyncio.to_thread(passages_of, site, document)
        return [
            Excerpt(site, each.place, each.text, final_link) for each in passages
        ], document.gaps

    async def _parse(self, download: Download) -> Document:
        if download.content_type in HTML:
            return await self._reader.read_article(await asyncio.to_thread(in_utf8, download))
        if download.content_type.startswith("image/"):
            raise Unreadable("it is a picture")
        # Sites often send a document as mere bytes, and then its ending says what it is.
        ending = PurePosixPath(download.url.path).suffix.lower()
        is_named = ending in FORMATS and download.content_type != "application/pdf"
        is_text = download.content_type != "application/pdf" and (
            not is_named or FORMATS[ending] == "html"
        )
        data = await asyncio.to_thread(in_utf8, download) if is_text else download.data
        file = held(File(f"page{ending * (is_named or ending in TABLE_ENDINGS)}", data))
        return await self._reader.read(file, download.content_type)


def in_utf8(download: Download) -> bytes:
    """Decoded as a browser does it. The byte-order mark overrules any charset in the text."""
    if not (encoding := webencodings.lookup(download.charset or "")):
        return download.data
    text: str = webencodings.decode(download.data, encoding)[0]
    return text.encode("utf-8-sig")
