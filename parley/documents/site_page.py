"""The process that parses the pages of a documentation site: their sections, anchors and links.

Unlike article.py it guesses at nothing, so that no definition or example is taken for a menu.
"""

import re
import secrets
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from lxml.html import Element, HtmlElement

from parley.documents.document import Document, Section, SitePage
from parley.documents.headings import BEGINNING, LONGEST_HEADING, place_under
from parley.documents.markup import one_line
from parley.documents.web_page import as_markdown, as_seen
from parley.documents.worker import guarded
from parley.worker_loop import serve

MAIN = ("//main//article[count(//main//article) = 1]", "//main | //*[@role='main']", "//body")
AROUND_THE_TEXT = (
    ".//nav | .//footer | .//script | .//style | .//template | .//noscript | .//button"
    " | self::body/header"
    " | .//*[@role='navigation' or @role='search' or @role='banner' or @role='contentinfo']"
)
# A term with an id is an entry of a reference, such as a function.
HEADINGS = "(.//h1 | .//h2 | .//h3 | .//h4 | .//dt[@id])[not(ancestor::table)]"


def read_site_page(data: bytes, address: str) -> SitePage:
    if (page := as_seen(data)) is None:
        return SitePage()
    robots = page.xpath("//meta[translate(@name, 'ROBTS', 'robts') = 'robots']/@content")
    orders = set(re.findall(r"\w+", " ".join(robots).lower()))
    links = [] if orders & {"nofollow", "none"} else _links(page, address)
    main = next((found[0] for path in MAIN if (found := page.xpath(path))), None)
    if main is None or orders & {"noindex", "none"}:
        return SitePage(links=links)
    _drop_menus(main)
    heading = main.find(".//h1")
    title = page.findtext(".//title") or "" if heading is None else heading.text_content()
    return SitePage(one_line(title)[:LONGEST_HEADING], _sections(main), links)


def _links(page: HtmlElement, address: str) -> list[str]:
    refreshes = page.xpath("//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh']/@content")
    targets = [each.partition("=")[2].strip("'\" ") for each in refreshes]
    targets += page.xpath("//a[not(contains(@rel, 'nofollow'))]/@href")
    base, links = page.xpath("string(//base/@href)"), []
    for target in targets:
        with suppress(ValueError):
            links.append(urldefrag(urljoin(urljoin(address, base), target.strip())).url)
    return [*dict.fromkeys(links)]


def _drop_menus(main: HtmlElement) -> None:
    """That includes a list of nothing but links, such as the contents, and a heading's ¶."""
    lists = main.xpath("(.//ul | .//ol)[not(.//text()[normalize-space()][not(ancestor::a)])]")
    marks = [
        link
        for link in main.xpath(".//a[starts-with(@href, '#')][not(@id or @name)]")
        if not any(map(str.isalnum, link.text_content()))
    ]
    for each in [*main.xpath(AROUND_THE_TEXT), *lists, *marks]:
        if each.getparent() is not None:
            each.drop_tree()


def _sections(main: HtmlElement) -> list[Section]:
    """Markdown has no anchors, so a mark before each heading shows where to cut it."""
    mark, starts = secrets.token_hex(16), [(BEGINNING, "")]
    for heading in main.xpath(HEADINGS):
        starts.append((place_under(heading.text_content()), _anchor(heading)))
        heading.addprevious(paragraph := Element("p"))
        paragraph.text = f"{mark}{len(starts) - 1}."
    main.tail, document = None, Document()
    parts = ["0", *re.split(rf"{mark}(\d+)\.", as_markdown(main))]
    for number, text in zip(parts[::2], parts[1::2], strict=True):
        (place, anchor), text = starts[int(number)], text.strip()
        if "\n" in text or not text.startswith("#"):  # more than a heading
            document.add(Section(place, text, anchor=anchor))
    return document.sections


def _anchor(heading: HtmlElement) -> str:
    """Its own id, that of the section that it opens, or that of a link in it or just before it."""
    for path in (
        "@id",
        "self::*[not(preceding-sibling::*[normalize-space()])]/../@id",
        ".//@id | .//a/@name",
        "preceding-sibling::*[1][not(normalize-space())]/@*[name() = 'id' or name() = 'name']",
    ):
        if found := heading.xpath(path):
            return str(found[0])
    return ""


if __name__ == "__main__":
    serve(lambda: guarded(read_site_page))
