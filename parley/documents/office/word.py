"""A Word file as Markdown, in sections, since it has no pages. Tracked changes are accepted."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from parley.documents.document import Document, Section
from parley.documents.headings import BEGINNING, SPLITTING, place_under
from parley.documents.markup import (
    LOWERED,
    RAISED,
    SHIFTS,
    STRUCK,
    Run,
    comment,
    joined,
    one_line,
    table,
)
from parley.documents.office.drawings import LEFT_OUT, drawn
from parley.documents.office.equations import equation
from parley.documents.office.package import OFF, Package, attribute
from parley.documents.office.symbols import FONTS, UNKNOWN, in_font
from parley.documents.office.word_styles import Numbering, Settings, Styles

SMALLEST_SHIFT, LONGEST_SHIFTED = 4, 6  # half points and characters, of text that is merely moved
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "tcPr", "trPr", "tblPr", "sectPr", "rt"}
# What a run takes from its paragraph's style. Not bold, or every heading would have stars.
INHERITED = ("vanish", "strike", "dstrike", "rFonts")
NOTES = ("footnote", "endnote")
BODY_TEXT = 9  # the outline level of what is no heading
MOST_COLUMNS = 1000


def read_word(data: bytes) -> Document:
    package = Package(data)
    body, word, document = package.root("document"), _Word(package), package.document
    place, blocks = BEGINNING, list[str]()
    for text, level in word.blocks(body):
        if level < len(SPLITTING):
            document.add(Section(place, "\n\n".join(blocks)))
            place, blocks = place_under(text.lstrip("#")), []
        blocks.append(text)
    document.add(Section(place, "\n\n".join(blocks)))
    margins = [*package.related(package.main, "header"), *package.related(package.main, "footer")]
    texts = dict.fromkeys(word.text(package.xml(part), part) for part in margins)
    document.add(Section("the headers and footers", "\n\n".join(filter(None, texts))))
    return document


class _Word:
    def __init__(self, package: Package) -> None:
        self._package, self._part = package, package.main
        self._styles, self._numbering = Styles(package), Numbering(package)
        self._notes = {
            (tag, attribute(note, "id")): (note, part)
            for tag in (*NOTES, "comment")
            for part in package.related(package.main, f"{tag}s")
            for note in package.xml(part).findall(tag)
        }
        self._counts = dict.fromkeys(NOTES, 0)
        self._asides: list[str] = []  # notes and drawings, which follow the block that has them

    def blocks(self, parent: Element) -> Iterator[tuple[str, int]]:
        """Each paragraph, table and aside, with its level in the outline."""
        for element in self._within(parent, "p", "tbl"):
            is_table = element.tag == "tbl"
            text, level = (self._table(element), BODY_TEXT) if is_table else self._line(element)
            if text:
                yield text, level
            asides, self._asides = self._asides, []
            yield from ((aside.strip(), BODY_TEXT) for aside in asides if aside.strip())

    def text(self, parent: Element, part: str) -> str:
        """Of what stands apart from the body: a header, a note or a text box."""
        outer = self._part, self._asides
        self._part, self._asides = part, []
        text = "\n\n".join(text for text, _ in self.blocks(parent))
        self._part, self._asides = outer
        return text

    def _within(self, parent: Element, *tags: str) -> Iterator[Element]:
        """Looks through wrappers, such as a form's fields."""
        for child in parent:
            if child.tag in tags:
                yield child
            elif child.tag in LEFT_OUT:
                self._package.document.leave_out(LEFT_OUT[child.tag])
            elif child.tag not in UNSEEN:
                yield from self._within(child, *tags)

    def _line(self, paragraph: Element) -> tuple[str, int]:
        properties = paragraph.find("pPr")
        settings = self._styles.settings(properties)
        inherited = {name: settings[name] for name in INHERITED if name in settings}
        text = joined(self._runs(paragraph, inherited)).strip()
        if properties is None or (not text and properties.find("rPr/del") is not None):
            return text, BODY_TEXT
        label, level = self._numbering.label(settings), int(settings.get("outlineLvl", BODY_TEXT))
        if text and level < BODY_TEXT:
            return f"{'#' * (level + 1)} {one_line(label + text)}", level
        return (label + text if text or label.strip(" -") else ""), BODY_TEXT

    def _table(self, grid: Element) -> str:
        rows: list[list[str]] = []
        for row in self._within(grid, "tr"):
            if row.find("trPr/del") is not None:
                continue
            settings = self._styles.settings(row.find("trPr"))
            cells = [""] * min(int(settings.get("gridBefore", 0)), MOST_COLUMNS)
            for cell in self._within(row, "tc"):
                settings, text = self._styles.settings(cell.find("tcPr")), self._cell(cell)
                if settings.get("vMerge", "restart") != "restart" and rows:
                    text = "".join(rows[-1][len(cells) : len(cells) + 1])
                elif settings.get("hMerge", "restart") != "restart" and cells:
                    text = cells[-1]
                cells += [text] * min(int(settings.get("gridSpan", 1)), MOST_COLUMNS)
            rows.append(cells)
        return table(rows)

    def _cell(self, cell: Element) -> str:
        """A table within it cannot be written there, so it follows the outer one."""
        texts = []
        for each in self._within(cell, "p", "tbl"):
            if each.tag == "p":
                texts.append(self._line(each)[0])
            elif inner := self._table(each):
                name = f"inner table {len(self._asides) + 1}"
                self._asides.append(f"{name.capitalize()}:\n\n{inner}")
                texts.append(f"({name})")
        return " ".join(texts)

    def _runs(self, parent: Element, style: Settings) -> Iterator[Run]:
        for child in parent:
            tag = child.tag
            if tag == "t":
                yield _styled(child.text or "", style)
            elif tag == "r":
                own = style | self._styles.settings(child.find("rPr"))
                if own.get("vanish", "0") in OFF:
                    yield from self._runs(child, own)
                elif child.findtext("t", "").strip():
                    self._package.document.leave_out("its hidden text")
            elif tag not in UNSEEN:
                yield from self._special(child, style)

    def _special(self, element: Element, style: Settings) -> Iterator[Run]:
        match element.tag:
            case tag if tag in CHARACTERS:
                yield Run(CHARACTERS[tag])
            case "oMath":
                yield Run(equation(element))
            case "oMathPara":
                yield Run("\n".join(f"${equation(each)}$" for each in element.iter("oMath")))
            case "hyperlink" if link := self._package.target(self._part, element):
                text = joined(self._runs(element, style))
                yield Run(f"[{text}]({link})" if text and text not in link else text)
            case "sym" | "symEx":
                yield _styled(self._symbol(element), style)
            case "checkBox":
                states = [*element.findall("checked"), *element.findall("default")]
                yield Run("☒" if states and attribute(states[0]) not in OFF else "☐")
            case "ddList":
                chosen = int(attribute(element.find("result"), default="0"))
                yield Run("".join(map(attribute, element.findall("listEntry")[chosen:][:1])))
            case "footnoteReference" | "endnoteReference" | "commentReference":
                yield Run(self._note(element))
            case "drawing" | "pict" | "object":
                boxes = self._within(element, "txbxContent")
                self._asides += [self.text(box, self._part) for box in boxes]
                for each in self._within(element, "chart", "relIds", "txbxContent"):
                    if each.tag != "txbxContent":
                        self._asides += drawn(self._package, self._part, each)
            case _:
                yield from self._runs(element, style)

    def _symbol(self, symbol: Element) -> str:
        text, font = chr(int(attribute(symbol, "char"), 16)), attribute(symbol, "font")
        if symbol.tag == "sym":
            text = in_font(text, font) if font in FONTS else UNKNOWN
        if text == UNKNOWN:
            self._package.document.leave_out(f"some symbols, which I show as {UNKNOWN}")
        return text

    def _note(self, reference: Element) -> str:
        """Gives its mark, and sets its text aside."""
        kind = reference.tag.removesuffix("Reference")
        if not (found := self._notes.pop((kind, attribute(reference, "id")), None)):
            return ""
        note, text = found[0], self.text(*found)
        if kind == "comment":
            self._asides.append(comment(text, attribute(note, "author"), attribute(note, "date")))
            return ""
        self._counts[kind] += 1
        mark = f"[{kind} {self._counts[kind]}]"
        self._asides.append(f"{mark}: {text}")
        return mark


def _styled(text: str, style: Settings) -> Run:
    if not style:
        return Run(text)
    shift, position = SHIFTS.get(style.get("vertAlign", ""), ""), style.get("position", "")
    is_moved = position.lstrip("-").isdigit() and abs(int(position)) >= SMALLEST_SHIFT
    if is_moved and not shift and len(text) <= LONGEST_SHIFTED:
        shift = RAISED if int(position) > 0 else LOWERED
    is_struck = style.get("strike", "0") not in OFF or style.get("dstrike", "0") not in OFF
    stars = 2 * (style.get("b", "0") not in OFF) + (style.get("i", "0") not in OFF)
    return Run(in_font(text, style.get("rFonts", "")), shift, STRUCK * is_struck + "*" * stars)
