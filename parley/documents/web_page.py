"""An HTML file as Markdown, in sections."""

import re
from copy import deepcopy

from bs4 import BeautifulSoup, UnicodeDammit
from lxml import etree, html
from lxml.html import HtmlElement
from markdownify import ATX, MarkdownConverter

from parley.documents.document import MOST_HTML_ELEMENTS, Document, Unreadable, check_elements
from parley.documents.headings import by_heading
from parley.documents.markup import LOWERED, PICTURES, RAISED, one_line, shifted

SHIFTS = {"sup": RAISED, "super": RAISED, "sub": LOWERED}
SHIFTING_STYLE = re.compile(r"vertical-align\s*:\s*(super|sub)\b", re.IGNORECASE)
MATHML = {
    "msup": "{{{}}}^{{{}}}",
    "msub": "{{{}}}_{{{}}}",
    "msubsup": "{{{}}}_{{{}}}^{{{}}}",
    "munderover": "{{{}}}_{{{}}}^{{{}}}",
    "munder": r"\underset{{{1}}}{{{0}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}
MATHML_LISTS = {
    "msqrt": (r"\sqrt{", "", "}"),
    "mfenced": ("(", ",", ")"),
    "mtable": (r"\begin{matrix}", r" \\ ", r"\end{matrix}"),
    "mtr": ("", " & ", ""),
}
MOST_SPANNED = 1000  # columns, as in a browser


def read_html(data: bytes) -> Document:
    if (page := as_seen(data)) is None:
        return Document()
    document = by_heading(as_markdown(page))
    if page.xpath("//img | //svg | //canvas"):
        document.leave_out(PICTURES)
    return document


def as_markdown(page: HtmlElement) -> str:
    converter = MarkdownConverter(
        heading_style=ATX,
        strip=["img"],
        table_infer_header=True,
        escape_asterisks=False,
        escape_underscores=False,
    )
    for cell in page.xpath(".//td//text() | .//th//text()"):
        if "|" in cell:
            setattr(cell.getparent(), "text" if cell.is_text else "tail", cell.replace("|", r"\|"))
    etree.strip_tags(page, "a", "span", "font")  # most of a page's elements, and each takes time
    soup = BeautifulSoup(html.tostring(page, encoding="unicode"), "lxml")
    return converter.convert_soup(soup)


def as_seen(data: bytes) -> HtmlElement | None:
    """The page's tree, with what only its layout shows written into its text."""
    check_elements([data], MOST_HTML_ELEMENTS)
    text = UnicodeDammit(data, user_encodings=["utf-8"], is_html=True).unicode_markup or ""
    page = etree.fromstring(text.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
    if page is None:
        return None
    for copy in page.find_class("katex-html"):  # of an equation that is there as MathML too
        copy.drop_tree()
    for math in page.xpath("//math"):
        source = math.get("alttext") or math.findtext(".//*[@encoding='application/x-tex']")
        _replace(math, f"${one_line(source or _latex(math))}$")
    for each in reversed(page.xpath("//sup | //sub | //span[@style]")):
        styled = SHIFTING_STYLE.search(each.get("style", ""))
        if shift := SHIFTS.get(styled[1].lower() if styled else each.tag):
            text = each.text_content()
            _replace(each, text if text.startswith("[") else shifted(text, shift))
    for each in page.xpath("//strike | //*[contains(@style, 'line-through')]"):
        if each.tag not in ("s", "del") and not each.xpath(".//p | .//li | .//td"):
            _strike_out(each)
    room = MOST_HTML_ELEMENTS
    for table in reversed(page.xpath("//table")):
        room = _unmerge(table, room)
    return page


def _replace(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.text = text
    element.drop_tag()


def _strike_out(element: HtmlElement) -> None:
    struck = html.Element("del")
    struck.text, struck[:] = element.text, [*element]
    element.text, element[:] = None, [struck]
    if element.tag == "strike":
        element.drop_tag()


def _latex(math: HtmlElement) -> str:
    parts = [_latex(child) for child in math.iterchildren("*") if "annotation" not in child.tag]
    if (layout := MATHML.get(math.tag)) and len(parts) >= 2 + ("_{{{}}}^" in layout):
        return layout.format(*parts)
    opening, between, closing = MATHML_LISTS.get(math.tag, ("", "", ""))
    return f"{opening}{(math.text or '').strip()}{between.join(parts)}{closing}"


def _unmerge(table: HtmlElement, room: int) -> int:
    """Copies a merged cell to each place that it covers. Gives the room left for more copies."""
    if not table.xpath("(tr | */tr)/*[@rowspan or @colspan]"):
        return room
    for group in (table, *table.iterchildren("thead", "tbody", "tfoot")):
        rows = group.findall("tr")
        above: dict[int, tuple[HtmlElement, int]] = {}  # by column, a cell and its last row
        for number, row in enumerate(rows):
            cells = {column: cell for column, (cell, last) in above.items() if last >= number}
            own, column = [*row.iterchildren("td", "th")], 0
            is_alone = len(own) == 1 and not cells  # as a title is, or a page that is laid out
            for cell in own:
                height = _span(cell, "rowspan") or len(rows)
                for _ in range(min(_span(cell, "colspan"), MOST_SPANNED) or 1):
                    while column in cells:
                        column += 1
                    cells[column], above[column] = cell, (cell, number + height - 1)
            row[:], unplaced = [], set(own)
            for column in range(max(cells, default=-1) + 1):
                cell = cells.get(column)
                if cell in unplaced:
                    unplaced.remove(cell)
                    row.append(cell)
                    continue
                if cell is None or is_alone or cell.find(".//table") is not None:
                    cell = html.Element("td")
                else:
                    cell = deepcopy(cell)
                row.append(cell)
                if (room := room - sum(1 for _ in cell.iter())) < 0:
                    raise Unreadable("its merged cells cover too many places")
    return room


def _span(cell: HtmlElement, name: str) -> int:
    """Takes it off the cell."""
    found = re.match(r"\s*(\d{1,6})", cell.attrib.pop(name, ""))
    return int(found[1]) if found else 1
