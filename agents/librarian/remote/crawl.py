"""One round of checking a site: each page is asked for once, and read only if it has changed."""

import asyncio
import hashlib
import re
import time
from collections.abc import Iterable, Sequence
from functools import partial
from http import HTTPStatus

from sqlalchemy import Connection
from yarl import URL

from agents.librarian.library import Entry, Library
from agents.librarian.reading import EDITION
from agents.librarian.remote import records
from agents.librarian.remote.page_text import PageReader
from agents.librarian.remote.records import MOST_PAGES, Page, Remote
from agents.librarian.remote.scope import Scope
from agents.librarian.remote.sitemaps import pages_in_sitemaps
from agents.librarian.remote.visitor import Disallowed, Visitor, is_outage
from agents.librarian.tables import LOCK
from agents.scout.fetching import BadStatus, Download
from parley.documents.document import Unreadable
from parley.errors import CallFailed
from parley.store.database import Database
from parley.store.directory import DAY

CHECK_EVERY = DAY
MOST_FAILURES = 3  # in a row, after which the site is taken to be down
KEPT_DAYS = 7  # for which pages stay, if most of a site's went at once
ASKED_DAYS = 30  # for which an address that has no page is asked for, in case it gets one
GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
WITH_A_DIGIT = re.compile(r"\b[^\W\d]*\d\w*")  # such as the time, or the id of a request


class Crawl:
    def __init__(
        self,
        site: Remote,
        library: Library,
        database: Database,
        visitor: Visitor,
        reader: PageReader,
    ) -> None:
        self._site = site
        self._start = URL(site.address)
        self._scope = Scope.around(self._start)
        self._library = library
        self._database = database
        self._write = partial(database.transact, lock=LOCK)
        self._visitor = visitor
        self._reader = reader
        self._error_pages: set[str] = set()  # the wordings of those that came with status 200

    async def run(self) -> None:
        """Raises CallFailed if the site is down. A later run carries on with the same round."""
        site, failures = self._site, 0
        await self._add([site.address, *await pages_in_sitemaps(self._visitor, self._start)])
        while page := await self._database.read(partial(records.next_page, remote=site)):
            try:
                await self._visit(page)
                failures = 0
            except (CallFailed, Unreadable) as failure:
                await self._note(page, problem=str(failure), missing_since=page.missing_since)
                failures += isinstance(failure, CallFailed) and is_outage(failure)
                if failures == MOST_FAILURES or _has_status(failure, HTTPStatus.TOO_MANY_REQUESTS):
                    raise
        await self._write(self._finish)

    async def _visit(self, page: Page) -> None:
        try:
            got = await self._get_if_changed(page)
        except CallFailed as failure:
            if _has_status(failure, HTTPStatus.NOT_MODIFIED):
                await self._note(page)
            elif _has_status(failure, *GONE) or isinstance(failure, Disallowed):
                await self._note_missing(page)
            else:
                raise
            return
        if isinstance(got, Download):
            await self._read(page, got)
        else:  # a redirect is like a link, so the scope, robots.txt and the rate hold for it too
            await self._add([got])
            await self._note_missing(page)

    async def _get_if_changed(self, page: Page) -> Download | str:
        is_same_edition = page.digest.startswith(f"{EDITION} ")
        return await self._visitor.get(page.address, page.validators if is_same_edition else {})

    async def _read(self, page: Page, download: Download) -> None:
        entries, links = await self._reader.read(download)
        await self._add(links)
        digest = _digest(entries)
        is_twin = await self._database.read(lambda c: records.has_twin(c, page, digest))
        is_news = self._site.checked_at and digest != page.digest
        if not entries or is_twin or (is_news and await self._is_error_page(page, entries)):
            await self._note_missing(page)
            return
        state = {"digest": digest, "validators": download.validators}
        await self._write(
            lambda c: records.keep(c, self._library, self._site, page, entries, **state)
        )

    async def _is_error_page(self, page: Page, entries: Sequence[Entry]) -> bool:
        """Whether a second page has changed to the same words, as it does during maintenance."""
        wording = await asyncio.to_thread(_wording, entries)
        if wording not in self._error_pages:
            control = await self._database.read(partial(records.control_for, page=page))
            changed = await self._changed_text(control) if control else []
            if changed and await asyncio.to_thread(_wording, changed) == wording:
                self._error_pages.add(wording)
        return wording in self._error_pages

    async def _changed_text(self, page: Page) -> list[Entry]:
        """Empty unless it has new text. Raises CallFailed if the site is down."""
        try:
            got = await self._get_if_changed(page)
            entries = (await self._reader.read(got))[0] if isinstance(got, Download) else []
        except (CallFailed, Unreadable) as failure:
            if isinstance(failure, CallFailed) and is_outage(failure):
                raise
            return []
        return [] if _digest(entries) == page.digest else entries

    async def _add(self, links: Iterable[str]) -> None:
        addresses = await asyncio.to_thread(
            lambda: [*filter(None, map(self._scope.page_at, links))]
        )
        await self._write(lambda c: records.add_pages(c, self._site, addresses))

    async def _note(self, page: Page, **changes: object) -> None:
        await self._write(lambda c: records.note(c, self._site, page, **changes))

    async def _note_missing(self, page: Page) -> None:
        """Its text stays until the next round's end, since an outage may last part of a round."""
        await self._note(page, missing_since=page.missing_since or time.time())

    def _finish(self, connection: Connection) -> None:
        pages = records.pages_of(connection, self._site)

        def days_missing(page: Page) -> float:
            return (time.time() - page.missing_since) / DAY if page.missing_since else 0

        with_text = [page for page in pages if page.digest]
        gone = [page for page in with_text if page.missing_since]
        is_mostly_gone = 2 * len(gone) > len(with_text)
        due = time.time() - KEPT_DAYS * DAY if is_mostly_gone else self._site.checked_at or 0
        dropped = [page for page in gone if page.missing_since and page.missing_since < due]
        records.empty_pages(connection, [page.id for page in dropped])
        records.remove_pages(connection, [p.id for p in pages if days_missing(p) > ASKED_DAYS])
        remark = ""
        if is_mostly_gone and len(dropped) < len(gone):
            remark = f"Most of its pages are gone. I keep them for {KEPT_DAYS} days, in case."
        elif len(dropped) == len(with_text):
            remark = "I found no text that I may read. Its pages may need JavaScript, or a log-in."
        elif len(pages) >= MOST_PAGES:
            remark = f"I read up to {MOST_PAGES:,} pages. For the rest, add a longer path."
        records.finish(connection, self._site, CHECK_EVERY, remark)


def _has_status(failure: Exception, *statuses: int) -> bool:
    return isinstance(failure, BadStatus) and failure.status in statuses


def _wording(entries: Iterable[Entry]) -> str:
    return WITH_A_DIGIT.sub("", "\n".join(entry.text for entry in entries))


def _digest(entries: Iterable[Entry]) -> str:
    text = "\n".join(entry.text for entry in entries)
    return f"{EDITION} {hashlib.sha256(text.encode()).hexdigest()}"
