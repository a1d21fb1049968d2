"""Decides what kind of file it is, and has a worker parse it within a time limit."""

import asyncio
import re
from pathlib import PurePath

from parley.agent import Attachment
from parley.documents.document import (
    LARGEST_FILE,
    MOST_CHARACTERS,
    MOST_SECONDS,
    Document,
    Section,
    Unreadable,
    decoded,
)
from parley.errors import CallFailed
from parley.workers import Worker, ask_once

FORMATS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".pptx": "slides",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".html": "html",
    ".htm": "html",
}
SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], ".docx"),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], ".xlsx"),
    **dict.fromkeys([".ppt", ".odp"], ".pptx"),
}
# Source code has too many content types to list, so this lists the types that are not text.
NOT_TEXT = re.compile(r"^(audio|font|video/(?!mp2t))|zip|tar$|compressed")
TABLE_ENDINGS, TABLE_TYPES = (".csv", ".tsv"), ("text/csv", "text/tab-separated-values")
MOST_WORKERS = 2  # for small files, and as many for large ones
LARGEST_SMALL_FILE = 500_000  # bytes
# numpy's threads and malloc's arenas would take much of the worker's limited address space.
SMALL_ADDRESS_SPACE = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


class Reader:
    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        self._seconds = seconds
        self._for_small = asyncio.Semaphore(MOST_WORKERS)
        self._for_large = asyncio.Semaphore(MOST_WORKERS)

    async def read(self, file: Attachment, content_type: str, most_scans: int = 0) -> Document:
        """Raises Unreadable, or CallFailed if the download fails."""
        ending = PurePath(file.name).suffix.lower()
        format = FORMATS.get(ending) or ("pdf" if content_type == "application/pdf" else None)
        if ending in SAVE_AS:
            raise Unreadable(f"I do not read {ending} files. Save it as {SAVE_AS[ending]} or PDF")
        if not format and NOT_TEXT.search(content_type):
            raise Unreadable("it is not text, a picture, a PDF or an Office file")
        if file.size > LARGEST_FILE:
            raise Unreadable(f"it is over {LARGEST_FILE // 10**6} MB")
        if not format:
            is_table = ending in TABLE_ENDINGS or content_type.startswith(TABLE_TYPES)
            return await asyncio.to_thread(_plain_text, await file.read(), is_table)
        async with self._workers(file.size):
            return await self._parse(format, await file.read(), most_scans)

    async def read_article(self, html: bytes) -> Document:
        """Only the main text of a page from the web. Raises Unreadable."""
        async with self._workers(len(html)):
            return await self._parse("article", html, 0)

    def _workers(self, size: int) -> asyncio.Semaphore:
        """A small file never waits behind a large one."""
        return self._for_small if size <= LARGEST_SMALL_FILE else self._for_large

    async def _parse(self, format: str, data: bytes, most_scans: int) -> Document:
        worker = Worker("parley.documents.worker", Document, SMALL_ADDRESS_SPACE)
        try:
            return await ask_once(worker, format, data, most_scans, seconds=self._seconds)
        except TimeoutError:
            raise Unreadable(f"it takes over {self._seconds:g} seconds to open") from None
        except ChildProcessError:
            raise Unreadable("it is damaged, or needs too much memory") from None
        except CallFailed as refusal:
            raise Unreadable(str(refusal)) from None


def _plain_text(data: bytes, is_table: bool) -> Document:
    if len(text := decoded(data).rstrip()) > MOST_CHARACTERS:
        raise Unreadable(f"it has over {MOST_CHARACTERS:,} characters")
    document = Document()
    document.add(Section("", text, is_table))
    return document
