"""Turns a site's page, or a repository's file, into passages that link to their headings."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from yarl import URL

from agents.librarian.library import Entry
from agents.librarian.reading import MARKDOWN, read_file
from agents.scout.fetching import Download
from agents.scout.pages import HTML, in_utf8
from parley.agent import File
from parley.documents.document import MOST_SECONDS, Document, Section, SitePage, Unreadable, decoded
from parley.documents.headings import BEGINNING, by_heading
from parley.documents.reader import SMALL_ADDRESS_SPACE, Reader
from parley.errors import CallFailed
from parley.passages.attachments import held
from parley.passages.search import passages_of
from parley.workers import Worker

ENDINGS = {"application/pdf": ".pdf", "text/markdown": ".md", "text/plain": ".txt"}
LONGEST_ANCHOR = 200


class PageReader:
    """One worker parses all the pages, since to start one takes far longer than a page does."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._worker = Worker("parley.documents.site_page", SitePage, SMALL_ADDRESS_SPACE)
        self._turn = asyncio.Lock()

    async def read(self, download: Download) -> tuple[list[Entry], list[str]]:
        """Its passages, and its links. Raises Unreadable."""
        link = str(download.url)
        if download.content_type in HTML:
            page = await self._parse(await asyncio.to_thread(in_utf8, download), link)
            return await asyncio.to_thread(_entries, page.sections, page.title, link), page.links
        if not (ending := ENDINGS.get(download.content_type)):
            return [], []
        name = download.url.name if download.url.name.endswith(ending) else f"page{ending}"
        data = download.data if ending == ".pdf" else await asyncio.to_thread(in_utf8, download)
        return await self.read_file(File(name, data), link), []

    async def read_file(self, file: File, link: str) -> list[Entry]:
        """`link` may be empty. Raises Unreadable."""
        if PurePosixPath(file.name).suffix.lower() in (*MARKDOWN, ".mdx"):
            return await asyncio.to_thread(lambda: _entries(_headed(file.data), file.name, link))
        entries, _ = await read_file(held(file), self._reader)
        return [replace(each, place=_within(each.place, file.name), link=link) for each in entries]

    async def close(self) -> None:
        async with self._turn:
            await self._worker.close()

    async def _parse(self, html: bytes, link: str) -> SitePage:
        async with self._turn:
            try:
                if not self._worker.is_alive:
                    await self._worker.start()
                return await self._worker.ask(html, link, seconds=MOST_SECONDS)
            except TimeoutError:
                raise Unreadable(f"it takes over {MOST_SECONDS} seconds to open") from None
            except ChildProcessError:
                raise Unreadable("it is damaged, or needs too much memory") from None
            except CallFailed as refusal:
                raise Unreadable(str(refusal)) from None


def _entries(sections: Iterable[Section], title: str, link: str) -> list[Entry]:
    entries = []
    for section in sections:
        place, target = _within(section.place, title), link
        if link and 0 < len(section.anchor) <= LONGEST_ANCHOR:
            target = f"{link}#{URL().with_fragment(section.anchor).raw_fragment}"
        texts = (piece.text.strip() for piece in passages_of("", Document([section])))
        entries += [Entry(place, text, target) for text in texts if text]
    return entries


def _within(place: str, title: str) -> str:
    """The source is the whole site or repository, so the place names the page too."""
    return place if not title or place == f'section "{title}"' else f'{place} of "{title}"'


def _headed(markdown: bytes) -> list[Section]:
    """Each section has the anchor that GitHub and GitLab give its heading."""
    sections, seen = [], Counter[str]()
    for section in by_heading(decoded(markdown)).sections:
        heading = "" if section.place == BEGINNING else section.text.partition("\n")[0]
        words = heading.strip("# ").lower()
        slug = "".join(c for c in words if c.isalnum() or c in " -_").replace(" ", "-")
        anchor = f"{slug}-{seen[slug]}" if slug and seen[slug] else slug
        sections.append(replace(section, anchor=anchor))
        seen[slug] += 1
    return sections
