"""Word files and web pages, as Markdown in sections. Neither has pages."""

import zipfile
from io import BytesIO

import mammoth
from bs4 import BeautifulSoup
from markdownify import ATX, MarkdownConverter

from parley.documents.document import Document
from parley.documents.headings import by_heading

# What mammoth leaves out of a Word file, by its tag.
SKIPPED = {b"<m:oMath": "its equations", b"<w:drawing": "its pictures and charts"}


def read_word(data: bytes) -> Document:
    no_pictures = mammoth.images.img_element(lambda image: {})
    html = mammoth.convert_to_html(BytesIO(data), convert_image=no_pictures).value
    document = _in_sections(BeautifulSoup(html, "lxml"))
    with zipfile.ZipFile(BytesIO(data)) as archive:
        bodies = [name for name in archive.namelist() if name.startswith("word/document")]
        body = b"".join(map(archive.read, bodies))
    document.gaps += [what for tag, what in SKIPPED.items() if tag in body]
    return document


def read_html(data: bytes) -> Document:
    return _in_sections(BeautifulSoup(data, "lxml"))


def _in_sections(html: BeautifulSoup) -> Document:
    converter = MarkdownConverter(
        heading_style=ATX,
        strip=["img", "a"],
        table_infer_header=True,
        escape_asterisks=False,
        escape_underscores=False,
    )
    return by_heading(converter.convert_soup(html))
