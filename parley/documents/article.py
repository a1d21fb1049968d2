"""A web page's main text, without its menus, banners and comments."""

import trafilatura

from parley.documents.document import Document
from parley.documents.headings import by_heading
from parley.documents.web_page import as_seen


def read_article(html: bytes) -> Document:
    if (page := as_seen(html)) is None:
        return Document()
    markdown = trafilatura.extract(page, output_format="markdown", include_comments=False) or ""
    return by_heading(markdown.replace(r"\_", "_"))  # or a subscript would be H\_2O
