"""A web page's main text, without its menus, banners and comments."""

import trafilatura

from parley.documents.document import Document
from parley.documents.headings import by_heading


def read_article(html: bytes) -> Document:
    return by_heading(
        trafilatura.extract(html, output_format="markdown", include_comments=False) or ""
    )
