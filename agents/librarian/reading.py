"""Turns a file, or a channel's messages, into the passages that the library stores."""

import asyncio
import mimetypes
from collections.abc import Sequence
from pathlib import PurePath

from agents.librarian.library import Entry
from parley.agent import Attachment, Quote
from parley.documents.document import Document, Section, Unreadable
from parley.documents.headings import BEGINNING, by_heading
from parley.documents.reader import Reader
from parley.passages.search import passages_of

MARKDOWN = (".md", ".markdown")
# It is part of each file's stamp. Raise it when files come to be read or cut differently, and the
# folder is read again.
EDITION = 2


async def read_file(file: Attachment, reader: Reader) -> tuple[list[Entry], str]:
    """Its passages, and what was left out. Raises Unreadable, or CallFailed."""
    content_type = file.content_type or mimetypes.guess_type(file.name)[0] or ""
    if content_type.startswith("image/"):
        raise Unreadable("it is a picture")
    document = await reader.read(file, content_type)
    if not document.sections:
        raise Unreadable("it has no text")
    entries = await asyncio.to_thread(_entries, file.name, document)
    return entries, f"I did not read {' or '.join(document.gaps)}." if document.gaps else ""


def read_messages(quotes: Sequence[Quote]) -> list[Entry]:
    entries = []
    for quote in quotes:
        place = f"a message by {quote.author} on {quote.sent_at:%Y-%m-%d}"
        written = quote.link, quote.author_id, quote.sent_at.timestamp()
        pieces = passages_of("", Document([Section(place, quote.text)]))
        entries += [Entry(place, each.text, *written) for each in pieces if each.text.strip()]
    return entries


def _entries(name: str, document: Document) -> list[Entry]:
    if PurePath(name).suffix.lower() in MARKDOWN:
        parts = by_heading(document.sections[0].text)
        document = parts if parts.sections[-1].place != BEGINNING else document
    pieces = passages_of(name, document)
    texts = ((piece.place, piece.text.replace("\0", "\ufffd").strip()) for piece in pieces)
    return [Entry(place, text) for place, text in texts if text]
